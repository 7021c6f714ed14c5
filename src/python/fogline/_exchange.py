"""Pairs requests with their replies, and sorts out the lines that come between them."""

import contextlib
import json
import threading
import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, TypeVar

from ._connection import Connection
from ._errors import EngineError, EngineTerminatedError
from ._replies import Event, Info, Value, typed
from ._requests import command_of

T = TypeVar("T")


@dataclass
class Infos:
    """The lines of one analysis."""

    unread: deque[Info] = field(default_factory=deque)
    last: Info | None = None
    """The one with `done`."""


class Exchange:
    def __init__(
        self,
        connection: Connection,
        on_info: Callable[[Info], object] | None = None,
        timeout: float | None = None,
    ) -> None:
        self.connection = connection
        self.analysis: Infos | None = None
        self.events: deque[Event] = deque()
        self.lock = threading.RLock()
        self._on_info = on_info
        self._timeout = timeout
        self._in_step = True
        self._catch_ups = 0

    def ask(self, line: str) -> dict[str, Value]:
        """Sends a request, and gives the fields of its reply."""
        with self.lock:
            deadline = _deadline(self._timeout)
            if not self._in_step:
                self._catch_up(deadline)
            self._in_step = False
            self.connection.write(line + "\n")
            try:
                while (reply := self._read(deadline)) is None:
                    pass
            except BaseException:  # Such as Ctrl-C: nobody wants this search any more.
                with contextlib.suppress(EngineTerminatedError):
                    self.connection.write("stop\n")
                raise
            self._in_step = True
            if not reply["ok"]:
                raise EngineError(reply["error"], reply["message"])
            if command_of(line) == "analyze":
                self.analysis = Infos()
            return reply

    def until(self, found: Callable[[], T | None], timeout: float | None) -> T:
        """Reads lines until `found` gives something."""
        with self.lock:
            deadline = _deadline(timeout)
            while (value := found()) is None:
                self._read(deadline)
            return value

    def _catch_up(self, deadline: float | None) -> None:
        """Drops the replies to requests that were given up."""
        self._catch_ups += 1
        mark = f"catch-up-{self._catch_ups}"
        self.connection.write(f"@{mark} stop\n")
        while not (self._read(deadline) or {}).get("id", "").endswith(mark):
            pass

    def _read(self, deadline: float | None) -> dict[str, Any] | None:
        """Reads a line, and gives it if it is a reply."""
        line = self.connection.read(deadline).decode(errors="replace")
        try:
            message = json.loads(line)
        except ValueError:
            message = line.split(maxsplit=2)
        match message:
            case {"ok": bool()}:
                return dict(message)
            case {"info": dict(fields)}:
                self._note(typed(Info, fields))
            case {"event": dict(fields)}:
                self.events.append(typed(Event, fields))
            case ["error", code, why]:  # From a full server, before it could be asked for JSON.
                raise EngineError(code, why.strip())
            case _:
                why = f"the engine wrote {line.strip()[:200]!r}, which is not the protocol's JSON"
                self.connection.close(why)
                raise EngineTerminatedError(why)
        return None

    def _note(self, info: Info) -> None:
        if self.analysis and not self.analysis.last:
            self.analysis.unread.append(info)
            self.analysis.last = info if info.done else None
        if self._on_info:
            self._on_info(info)


def _deadline(timeout: float | None) -> float | None:
    return None if timeout is None else time.monotonic() + timeout
