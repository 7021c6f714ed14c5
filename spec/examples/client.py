"""A typed client in one file. Run it to watch the engine play itself.

The `fogline` package (spec/python.md) has the same names, and more.

with Engine() as engine:
    engine.send("new seabattle", variant="classic", seat=1)
    shot = engine.send("go", movetime=100).text("move")
"""

from __future__ import annotations

import json
import re
import subprocess
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeAlias, TypeVar

Value: TypeAlias = "bool | int | float | str | list[Value] | dict[str, Value]"
Argument: TypeAlias = "bool | int | str | Sequence[str]"
T = TypeVar("T")


class EngineError(Exception):
    """An `error` reply. The request changed nothing, and the engine is still usable."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(f"{code}: {message}")
        self.code = code


@dataclass(frozen=True)
class Reply:
    """The fields of an `ok` reply or an `info` line. The getters check their types."""

    fields: Mapping[str, Value]

    @property
    def body(self) -> list[str]:
        """The lines for people: a picture, a record, help."""
        return self.words("text") if "text" in self.fields else []

    def flag(self, name: str) -> bool:
        return self._get(name, bool)

    def number(self, name: str) -> int:
        return self._get(name, int)

    def text(self, name: str) -> str:
        return self._get(name, str)

    def words(self, name: str) -> list[str]:
        return [str(item) for item in self._get(name, list)]

    def _get(self, name: str, kind: type[T]) -> T:
        value = self.fields[name]
        if not isinstance(value, kind):
            raise TypeError(f"{name} is {value!r}, not a {kind.__name__}")
        return value


class Engine:
    """A running engine. `on_info` gets the lines of an analysis, as `send` and `wait` read them."""

    def __init__(
        self,
        command: Sequence[str] = ("fogline",),
        on_info: Callable[[Reply], None] = lambda _: None,
    ) -> None:
        self._on_info = on_info
        self._done: Reply | None = None
        self._process = subprocess.Popen(
            [*command, "--json"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8"
        )
        assert self._process.stdin and self._process.stdout
        self._input, self._output = self._process.stdin, self._process.stdout

    def __enter__(self) -> Engine:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def send(self, command: str, *words: str, **keys: Argument) -> Reply:
        """Sends a request and waits for its reply. `max_plies=9` is sent as `max-plies=9`."""
        pairs = (f"{key.replace('_', '-')}={_quote(value)}" for key, value in keys.items())
        line = " ".join([command, *map(_quote, words), *pairs])
        if "\n" in line or command.strip()[:1] in ("", "#"):
            raise ValueError(f"a request is one line with a command, not {line!r}")
        print(line, file=self._input, flush=True)
        while "ok" not in (reply := self._read()).fields:
            pass
        if not reply.flag("ok"):
            raise EngineError(reply.text("error"), reply.text("message"))
        if re.match(r"\s*(@\S+\s+)?analyze\b", command, re.IGNORECASE):
            self._done = None
        return reply

    def wait(self) -> Reply:
        """Waits for the end of an analysis that has a limit, and gives its last `info` line."""
        while self._done is None:  # `send` may have read that line already.
            self._read()
        return self._done

    def close(self) -> None:
        """Ends the engine's input, and waits for it to exit."""
        self._process.communicate()

    def _read(self) -> Reply:
        line = self._output.readline()
        if not line:
            raise EOFError("the engine has exited")
        fields = json.loads(line)
        if "info" not in fields:
            return Reply(fields)
        info = Reply(fields["info"])
        self._done = info if info.flag("done") else None
        self._on_info(info)
        return info


def _quote(value: Argument) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    text = str(value) if isinstance(value, int | str) else ",".join(value)
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'


def main() -> None:
    with Engine() as engine:
        state = engine.send("new seabattle", variant="classic", seed=7)
        engine.send("analyze", nodes=1000)
        print("The engine would open at", engine.wait().text("move"))
        try:
            engine.send("move", "K11")
        except EngineError as error:
            print("K11 is refused with", error.code)
        while state.text("state") == "playing":
            state = engine.send("move", engine.send("go", level="medium").text("move"))
        print(*engine.send("board", reveal=True).body, sep="\n")
        print(f"Seat {state.number('winner')} won after {state.number('ply')} shots")


if __name__ == "__main__":
    main()
