"""A guessing game that prompts with no newline and no flush. Its argument names a way to fail."""

import sys
import time

SECRET = 7

mode = sys.argv[1] if len(sys.argv) > 1 else ""
if mode == "readline":
    import readline  # noqa: F401  # With it, input() waits in select and does its own echo.

name = input("Name? ")
print("Hi", name)
if mode == "crash":
    raise RuntimeError("no fleet")
if mode == "hang":
    time.sleep(600)
while mode == "flood":
    print("again\n" * 100, end="")
while (guess := int(input("Guess: "))) != SECRET:
    print("Higher." if guess < SECRET else "Lower.")
print(f"Right, after {time.process_time():.6f} s.")
