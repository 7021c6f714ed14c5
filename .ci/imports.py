#!/usr/bin/env python3
"""Fails if files of src/ import each other in a circle.

A name that a mod.rs only re-exports counts as coming from the file that defines it.
Tests are left out.
"""

import re
import sys
from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

Module = tuple[str, ...]

SOURCE = Path(__file__).resolve().parent.parent / "src"
USE = re.compile(r"^\s*(pub(?:\([^)]*\))?\s+)?use\s+([^;]+);", re.MULTILINE)
PATH = re.compile(r"(?<![\w:])\w+(?:::\w+)+")


def module_of(file: Path) -> Module:
    parts = file.relative_to(SOURCE).with_suffix("").parts
    return parts[:-1] if parts[-1] in ("mod", "lib") else parts


def code_of(file: Path) -> str:
    text = re.split(r"#\[cfg\(test\)\]\nmod \w+ \{", file.read_text(encoding="utf-8"))[0]
    return re.sub(r"//.*", "", text)


def paths_of(tree: str) -> Iterator[Module]:
    """The paths of `a::{b, c::{d, e}}`."""
    prefixes: list[Module] = [()]
    for text, mark in re.findall(r"([^{},]*)([{},]|$)", re.sub(r"\s+as\s+\w+", "", tree)):
        path = prefixes[-1] + tuple(re.findall(r"\w+", text))
        if mark == "{":
            prefixes.append(path)
        elif text.strip():
            yield path
        if mark == "}":
            prefixes.pop()


FILES = {module_of(file): file for file in SOURCE.rglob("*.rs") if "tests" not in module_of(file)}
CODE = {module: code_of(file) for module, file in FILES.items()}
USED = {
    module: {path[-1]: path for _, tree in USE.findall(code) for path in paths_of(tree)}
    for module, code in CODE.items()
}


def definer(module: Module, path: Module) -> Module | None:
    """The module that defines what `path` names in `module`, or None for another crate's."""
    if path[0] not in ("crate", "super", "self") and (*module, path[0]) not in FILES:
        return None
    for name in path:
        if name in ("crate", "super", "self"):
            module = {"crate": (), "super": module[:-1], "self": module}[name]
        elif (*module, name) in FILES:
            module = (*module, name)
        else:
            onward = USED[module].get(name)
            return definer(module, onward) if onward and len(onward) > 1 else module
    return None


def imports(module: Module) -> set[Module]:
    code = CODE[module]
    paths = [path for public, tree in USE.findall(code) if not public for path in paths_of(tree)]
    paths += [tuple(path.split("::")) for path in PATH.findall(USE.sub("", code))]
    return {found for path in paths if (found := definer(module, path)) not in (None, module)}


def circles() -> Iterator[list[Module]]:
    graph = {module: imports(module) for module in sorted(FILES)}
    while True:
        try:
            TopologicalSorter(graph).prepare()
            return
        except CycleError as error:
            circle: list[Module] = error.args[1][::-1]
            graph[circle[-2]].remove(circle[-1])
            yield circle


if __name__ == "__main__":
    found = [
        " -> ".join(str(FILES[it].relative_to(SOURCE)) for it in circle) for circle in circles()
    ]
    sys.exit(
        "\n".join(["These files import each other in a circle:", *sorted(found)]) if found else 0
    )
