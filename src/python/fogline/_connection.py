"""Lines to and from an engine: a child process, or a server."""

import contextlib
import os
import queue
import signal
import socket
import subprocess
import sys
import threading
import time
from collections.abc import Sequence
from typing import IO
from urllib.parse import urlsplit

from ._errors import EngineTerminatedError

PORT = 3645
POLL_SECONDS = 0.25
EXIT_SECONDS = 2


class Connection:
    """A thread does the reading, so that a wait can have a limit on every system."""

    def __init__(self, source: IO[bytes], sink: IO[bytes]) -> None:
        self._sink = sink
        self._lines: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self._ending: str | None = None
        self._owner = os.getpid()
        self._reader = threading.Thread(target=self._read_all, args=[source], daemon=True)
        self._reader.start()

    def write(self, text: str) -> None:
        if os.getpid() != self._owner:
            raise RuntimeError("an engine belongs to the process that made it: make another here")
        if self._ending:
            raise EngineTerminatedError(self._ending)
        # If the other end has gone, `read` says so, after any last words.
        with contextlib.suppress(OSError):
            self._sink.write(text.encode(errors="surrogateescape"))
            self._sink.flush()

    def read(self, deadline: float | None = None) -> bytes:
        """The next line. `deadline` is by `time.monotonic`."""
        while not self._ending:
            left = POLL_SECONDS if deadline is None else deadline - time.monotonic()
            try:
                line = self._lines.get(timeout=min(max(left, 0), POLL_SECONDS))
            except queue.Empty:
                if left <= 0:
                    raise TimeoutError("the engine said nothing in time") from None
                self._check_alive()
                continue
            if line:
                return line
            self.close(self._why_ended())
        raise EngineTerminatedError(self._ending)

    def close(self, why: str = "the engine was closed") -> None:
        # A forked process must leave its parent's engine alone.
        if not self._ending and os.getpid() == self._owner:
            self._ending = why
            self._release()

    def _read_all(self, source: IO[bytes]) -> None:
        with contextlib.suppress(OSError), source:
            for line in source:
                if line.endswith(b"\n"):
                    self._deliver(line)
        self._lines.put(b"")

    def _deliver(self, line: bytes) -> None:
        self._lines.put(line)

    def _check_alive(self) -> None:
        """Ends the lines, if the other end has gone without closing them."""

    def _why_ended(self) -> str:
        raise NotImplementedError

    def _release(self) -> None:
        raise NotImplementedError


class Child(Connection):
    def __init__(self, command: Sequence[str | os.PathLike[str]]) -> None:
        self._process = _start(command)
        assert self._process.stdout and self._process.stdin
        super().__init__(self._process.stdout, self._process.stdin)

    def _check_alive(self) -> None:
        # A process that it started may still hold the pipe.
        if self._process.poll() is not None:
            self._reader.join(POLL_SECONDS)
            self._lines.put(b"")

    def _why_ended(self) -> str:
        try:
            status = self._process.wait(EXIT_SECONDS)
        except subprocess.TimeoutExpired:
            return "the engine has closed its output"
        if status < 0:
            return f"the engine was ended by signal {-status}"
        return f"the engine has exited with status {status}"

    def _release(self) -> None:
        # The end of input is not enough: a forked process may hold the pipe too.
        with contextlib.suppress(OSError, ValueError), self._sink:
            self._sink.write(b"quit\n")
        try:
            self._process.wait(EXIT_SECONDS)
        except subprocess.TimeoutExpired:
            self._process.kill()
            self._process.wait()


def _start(command: Sequence[str | os.PathLike[str]]) -> subprocess.Popen[bytes]:
    """Starts it deaf to Ctrl-C, which is for Python to handle."""
    pipe = subprocess.PIPE
    if sys.platform == "win32":
        flags = subprocess.CREATE_NEW_PROCESS_GROUP
        return subprocess.Popen(command, stdin=pipe, stdout=pipe, creationflags=flags)
    # Not a process group of its own, for then a match could not kill it with its bot.
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        return subprocess.Popen(command, stdin=pipe, stdout=pipe)
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)


class Remote(Connection):
    def __init__(self, address: str, timeout: float | None) -> None:
        self._socket = socket.create_connection(_host_and_port(address), timeout)
        self._socket.settimeout(None)
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        self._socket.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, True)
        super().__init__(self._socket.makefile("rb"), self._socket.makefile("wb"))

    def _why_ended(self) -> str:
        return "the server has closed the connection"

    def _release(self) -> None:
        with contextlib.suppress(OSError), self._socket, self._sink:
            self._socket.shutdown(socket.SHUT_RDWR)


def _host_and_port(address: str) -> tuple[str, int]:
    with contextlib.suppress(ValueError):
        parts = urlsplit(f"//{address.strip()}")
        if parts.hostname and not parts.path:
            return parts.hostname, PORT if parts.port is None else parts.port
    raise ValueError(f"an address is HOST, HOST:PORT or [IPV6]:PORT, not {address!r}")
