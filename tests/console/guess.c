/* A guessing game that prompts with no newline and no flush. Its argument names a way to fail. */

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum { SECRET = 7 };

int main(int argc, char **argv) {
    const char *mode = argc > 1 ? argv[1] : "";
    char name[256];
    int guess;

    printf("Name? ");
    if (scanf("%255[^\n]", name) != 1) {
        return 1;
    }
    printf("Hi %s\n", name);
    if (strcmp(mode, "crash") == 0) {
        fputs("no fleet\n", stderr);
        abort();
    }
    if (strcmp(mode, "hang") == 0) {
        sleep(600);
    }
    while (strcmp(mode, "flood") == 0) {
        puts("again");
    }
    for (;;) {
        printf("Guess: ");
        if (scanf("%d", &guess) != 1) {
            return 1;
        }
        if (guess == SECRET) {
            printf("Right, after %f s.\n", (double)clock() / CLOCKS_PER_SEC);
            return 0;
        }
        puts(guess < SECRET ? "Higher." : "Lower.");
    }
}
