"""The manual's Python is true: its examples run, and it leaves out no public name."""

import re
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

import fogline
import pytest

TOP = Path(__file__).parents[2]
PAGE = (TOP / "spec/python.md").read_text(encoding="utf-8")
README = (TOP / "README.md").read_text(encoding="utf-8")
ADDRESS = "localhost:3645"


def blocks(language: str, page: str) -> list[str]:
    return re.findall(rf"^```{language}\n(.*?)^```", page, re.MULTILINE | re.DOTALL)


BOT, *EXAMPLES = blocks("python", PAGE + README)


@pytest.mark.parametrize("example", EXAMPLES, ids=range(len(EXAMPLES)))
def test_an_example_runs(example: str, serve: Callable, tmp_path: Path) -> None:
    code = example.replace(ADDRESS, serve()[0])
    assert subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path)


def test_the_bot_gets_an_elo_and_a_seat(serve: Callable, tmp_path: Path) -> None:
    address, _ = serve()
    (tmp_path / "hunter.py").write_text(BOT)
    _install, match, seat = blocks("sh", PAGE)[0].replace(ADDRESS, address).splitlines()
    assert len(BOT.splitlines()) <= 15

    report = subprocess.check_output(match, shell=True, cwd=tmp_path, text=True)
    assert re.search(r"Endings +fleet-sunk 40\n.*hunter.py v level=easy +[-+]\d", report, re.DOTALL)

    with fogline.Engine.connect(address) as person:
        person.host("seabattle", variant="classic")
        person.ready()
        with subprocess.Popen(f"exec {seat}", shell=True, cwd=tmp_path) as bot:
            try:
                while not (state := person.status()).over:
                    person.move(person.moves()[0]) if state.turn == 1 else person.event(120)
                assert (state.reason, bot.wait()) == ("fleet-sunk", 0)
            finally:
                bot.terminate()


def test_every_public_name_is_on_the_page() -> None:
    names = set(fogline.__all__)
    for item in map(vars(fogline).get, fogline.__all__):
        if isinstance(item, type) and not issubclass(item, dict | Exception):
            names |= {*dir(item), *getattr(item, "__dataclass_fields__", [])}
    in_code = set(re.findall(r"\w+", " ".join(re.findall(r"`([^`\n]+)`", PAGE))))
    assert {name for name in names if not name.startswith("_")} <= in_code
