"""An engine that answers a bot's client, and that the bot may borrow between two requests."""

import contextlib
import json
import secrets
from collections.abc import Iterator, Mapping
from typing import IO

from ._connection import Child
from ._engine import Engine, borrowed_engine
from ._errors import EngineError
from ._program import program
from ._replies import Value
from ._requests import SPACE, as_text, quote


class Relay(Child):
    """What the engine writes goes to the client, unless it has the id of the bot's own requests."""

    def __init__(self, client: IO[bytes], *, as_json: bool) -> None:
        self._client = client
        self.client_has_gone = False
        self._id = secrets.token_hex(8)
        self._as_text = False
        """Whether the client reads text, while the borrowed engine writes JSON."""
        super().__init__([program(), "--json"] if as_json else [program()])

    def forward(self, text: str) -> None:
        """Passes on what the client sent."""
        # Not after the write, for then an engine that has obeyed `quit` would seem to have died.
        while not self._reader.is_alive():
            self.read()  # It raises at the end of the lines.
        super().write(text)

    def finish(self) -> None:
        """Passes on the end of the client's input, and waits for the last replies."""
        with contextlib.suppress(OSError):
            self._sink.close()
        self._reader.join()

    @contextlib.contextmanager
    def borrow(self) -> Iterator[Engine]:
        """Waits until the client has all its replies, and lends the engine."""
        self._as_text = not self._round_trip("isready").startswith(b"{")
        if self._as_text:
            self._round_trip("set format=json")
        yield borrowed_engine(self)
        if self._as_text:
            self._round_trip("set format=text")
            self._as_text = False

    def reply(self, id: str | None, answer: Mapping[str, Value] | EngineError) -> None:
        """Answers the client, while the engine is borrowed."""
        if isinstance(answer, EngineError):
            fields: dict[str, Value] = {"error": answer.code, "message": answer.message}
            text = f"error {answer.code} {answer.message}"
        else:
            fields = {key: value for key, value in answer.items() if key not in ("id", "ok")}
            text = _text_line("ok", fields)
        if self._as_text:
            self._say(f"@{id} {text}" if id else text)
        else:
            head = {"id": id} if id else {}
            whole = {**head, "ok": not isinstance(answer, EngineError), **fields}
            self._say(json.dumps(whole, separators=(",", ":")))

    def write(self, text: str) -> None:
        super().write(f"@{self._id}" + (text[1:] if text.startswith("@") else " " + text))

    def _round_trip(self, request: str) -> bytes:
        self.write(f"@-relay {request}\n")
        while f"{self._id}-relay".encode() not in (line := self.read()):
            pass
        return line

    def _deliver(self, line: bytes) -> None:
        if self._id.encode() in line:
            super()._deliver(line)
        elif self._as_text and line.startswith(b'{"info"'):
            self._say(_text_line("info", json.loads(line)["info"]))
        else:
            self._say(line.decode().removesuffix("\n"))

    def _say(self, line: str) -> None:
        if self._ending:  # The reply to our own `quit` is not the client's.
            return
        try:
            self._client.write(line.encode() + b"\n")
            self._client.flush()
        except BrokenPipeError:
            self.client_has_gone = True
            raise


def _text_line(head: str, fields: Mapping[str, Value]) -> str:
    return " ".join([head, *(f"{key}={_text_value(value)}" for key, value in fields.items())])


def _text_value(value: Value) -> str:
    text = as_text(value)
    return quote(text) if any(mark in text for mark in SPACE + '"') else text
