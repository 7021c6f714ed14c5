"""A bot's standard streams."""

import codecs
import contextlib
import io
import os
import sys
from collections.abc import Iterator
from typing import IO


def text_stdin() -> IO[str]:
    """Bytes that are not text are kept, for the engine to refuse."""
    source = open(sys.stdin.fileno(), "rb", closefd=False)  # noqa: SIM115
    if source.peek(2)[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE):
        return io.TextIOWrapper(source, "utf-16", "replace", newline="\n")
    return io.TextIOWrapper(source, "utf-8", "surrogateescape", newline="\n")


@contextlib.contextmanager
def private_stdout() -> Iterator[IO[bytes]]:
    """Stdout, for replies alone: all else that is written there, even by C, goes to stderr."""
    private = os.dup(1)
    os.dup2(2, 1)
    try:
        sys.stdout.flush()  # What was printed earlier is no reply either.
        with contextlib.redirect_stdout(sys.stderr), open(private, "wb", closefd=False) as out:
            yield out
    finally:
        os.dup2(private, 1)
        os.close(private)
