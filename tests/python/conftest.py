"""These test the installed package: `pip install "./src/python[rl]" pytest`."""

import contextlib
import subprocess
from collections.abc import Callable, Iterator
from pathlib import Path

import fogline
import pytest


@pytest.fixture
def engine() -> Iterator[fogline.Engine]:
    with fogline.Engine() as engine:
        yield engine


@pytest.fixture
def serve(tmp_path: Path) -> Iterator[Callable[..., tuple[str, subprocess.Popen[str]]]]:
    """Starts a server with the flags given, and gives its address and its process."""
    with contextlib.ExitStack() as running:

        def start(*flags: str) -> tuple[str, subprocess.Popen[str]]:
            command = ["fogline", "serve", "--listen=127.0.0.1:0", "--log=off", *flags]
            server = subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True)
            running.enter_context(server)
            running.callback(server.kill)
            return server.stdout.readline().split()[-1], server

        yield start
