"""Python values as the words of a request."""

import os
import re
from collections.abc import Iterable, Mapping
from typing import TypeAlias, TypedDict

Argument: TypeAlias = (
    bool | int | float | str | os.PathLike[str] | Iterable[str | int] | Mapping[str, str] | None
)

SPACE = " \t\r\xa0\u2007\u202f\ufeff"
REQUEST = re.compile(
    rf"[{SPACE}]*(?:@(?P<id>[^{SPACE}]+)[{SPACE}]+)?(?P<command>[^{SPACE}]*)(?P<rest>.*)"
)


class Limits(TypedDict, total=False):
    """The keys of a search. Times are in milliseconds."""

    movetime: int | None
    time: int | None
    inc: int | None
    nodes: int | None
    level: str | None
    moves: Iterable[str] | None
    explain: bool | None
    multipv: int | None


def request_line(command: str, words: Iterable[Argument], keys: Mapping[str, Argument]) -> str:
    parts = [command, *(quote(as_text(word)) for word in words if word is not None)]
    for key, value in keys.items():
        if value is not None:
            parts.append(f"{key.rstrip('_').replace('_', '-')}={quote(as_text(value))}")
    line = " ".join(parts)
    # Anything else would get no reply, or several.
    if "\n" in line or command.lstrip(SPACE)[:1] in ("", "#"):
        raise ValueError(f"a request is one line with a command, not {line!r}")
    return line


def command_of(line: str) -> str:
    request = REQUEST.match(line)
    return request["command"].strip('"').lower() if request else ""


def as_text(value: object) -> str:
    match value:
        case str():
            return value
        case bool():
            return "yes" if value else "no"
        case os.PathLike() | bytes():
            return os.fsdecode(value)
        case Mapping():
            return ",".join(f"{key}:{as_text(item)}" for key, item in value.items())
        case Iterable():
            return ",".join(map(as_text, value))
        case _:
            return str(value)


def quote(text: str) -> str:
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'
