import java.util.Scanner;

/** A guessing game that prompts with no newline and no flush. Its argument names a way to fail. */
final class Guess {
  private static final int SECRET = 7;

  public static void main(String[] arguments) throws InterruptedException {
    final long started = System.nanoTime();
    final String mode = arguments.length > 0 ? arguments[0] : "";
    final Scanner input = new Scanner(System.in);

    System.out.print("Name? ");
    System.out.println("Hi " + input.nextLine());
    if (mode.equals("crash")) {
      throw new IllegalStateException("no fleet");
    }
    if (mode.equals("hang")) {
      Thread.sleep(600_000);
    }
    while (mode.equals("flood")) {
      System.out.print("again\n".repeat(100));
    }
    while (true) {
      System.out.print("Guess: ");
      final int guess = input.nextInt();
      if (guess == SECRET) {
        System.out.println("Right, after " + (System.nanoTime() - started) / 1e9 + " s.");
        return;
      }
      System.out.println(guess < SECRET ? "Higher." : "Lower.");
    }
  }
}
