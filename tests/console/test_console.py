"""Holds one game, written in Python, C and Java, to transcripts. `.ci/console` runs this."""

import os
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from junitparser import JUnitXml

HERE = Path(__file__).resolve().parent
BUILT = Path(os.environ["BUILT"])
WIN = (HERE / "transcripts" / "win.transcript").read_text(encoding="utf-8")
PYTHON = shlex.join([sys.executable, str(HERE / "guess.py")])
ENGINES = {
    "python": PYTHON,
    "c": shlex.join([str(BUILT / "guess")]),
    "java": shlex.join(["java", "-cp", str(BUILT), "Guess"]),
}

in_each_language = pytest.mark.parametrize("engine", ENGINES.values(), ids=list(ENGINES))
with_a_line_editor_too = pytest.mark.parametrize(
    "engine", [*ENGINES.values(), f"{PYTHON} readline"], ids=[*ENGINES, "readline"]
)


@pytest.fixture
def file(tmp_path: Path) -> Path:
    return tmp_path / "game.transcript"


def fogline(*arguments: str | Path, typed: str = "") -> tuple[int, str]:
    run = subprocess.run(
        ["fogline", *arguments], input=typed, stdout=subprocess.PIPE, encoding="utf-8", check=False
    )
    return run.returncode, run.stdout


def replay(engine: str, file: Path, text: str, *flags: str | Path) -> tuple[int, str]:
    file.write_text(text, encoding="utf-8")
    return fogline("test", "--engine", engine, *flags, file)


@with_a_line_editor_too
def test_a_long_game_passes(engine: str, file: Path) -> None:
    text = WIN.replace("Hi Bo\n", "Hi Bo\n" + "Guess: «1»\nHigher.\n" * 200)
    assert replay(engine, file, text) == (0, f"ok      {file}\n1 passed, 0 failed\n")


@with_a_line_editor_too
def test_blessing_fills_in_the_screen_and_keeps_the_wildcards(engine: str, file: Path) -> None:
    bare = WIN.replace("Name? ", "").replace("Guess: ", "").replace("Higher.\n", "")
    status, report = replay(engine, file, bare.replace("Right", "Yes"), "--bless")
    assert (status, file.read_text(encoding="utf-8")) == (0, WIN), report


@with_a_line_editor_too
def test_a_recording_names_the_line_that_varies(engine: str, file: Path) -> None:
    status, report = fogline("test", "--record", file, "--engine", engine, typed="Bo\n3\n7\n")
    start = "$ program\nName? «Bo»\nHi Bo\nGuess: «3»\nHigher.\nGuess: «7»\nRight, after "
    assert file.read_text(encoding="utf-8").startswith(start)
    assert status == 1 and f"{file}:7: after Guess: «7»\n- Right, after " in report, report


@in_each_language
@pytest.mark.parametrize(
    ("mode", "shown", "fault"),
    [
        ("crash", "no fleet", "exited"),
        ("hang", "", "ran out of time"),
        ("flood", "+ again\n", "wrote over 16 MiB or 200000 lines"),
    ],
)
def test_a_failure_shows_the_first_difference_and_leaves_no_process(
    engine: str, file: Path, mode: str, shown: str, fault: str
) -> None:
    # The path is there only to find the process by.
    text = WIN.replace("$ program", f"$ program {mode} {shlex.quote(str(file))}")
    # A hang costs the whole timeout, but on a loaded machine a short one ends before the greeting.
    for timeout in ["1", "5", "25", "120"] if mode == "hang" else ["120"]:
        status, report = replay(engine, file, text, "--timeout", timeout)
        if "\n  Hi Bo\n" in report:
            break
    assert status == 1 and f"{file}:5: after Name? «Bo»\n  Hi Bo\n- Guess: «3»\n" in report, report
    assert shown in report and f"the program {fault}" in report, report
    assert str(file) not in subprocess.check_output(["ps", "-eww", "-o", "args"], text=True)


def test_a_junit_parser_reads_markup_and_control_characters(file: Path, tmp_path: Path) -> None:
    output = r'</failure> ]]> &amp; "q" \1\0\33[31mred\33[0m \357\277\277 \377\n'
    engine, xml = shlex.join(["printf", output]), tmp_path / "results.xml"
    assert replay(engine, file, "$ program\n<b>\x07\x1b\n", "--junit", xml)[0] == 1
    ((case,),) = JUnitXml.fromfile(str(xml))
    (failure,) = case.result
    assert (case.name, failure.message) == (str(file), f"{file}:2: after the start")
    diff = '\n- <b>\ufffd\ufffd\n+ </failure> ]]> &amp; "q" red \ufffd \ufffd'
    assert failure.text == f"{failure.message}{diff}"


def test_a_junit_parser_reads_the_compliance_suite(tmp_path: Path) -> None:
    xml = tmp_path / "results.xml"
    options = ["--level", "bot", "--game", "seabattle size=3x3 fleet=P2", "--timeout", "120000"]
    status, report = fogline("check", *options, "--junit", xml, "fogline")
    (suite,) = JUnitXml.fromfile(str(xml))
    assert status == 0 and f"bot level: {suite.tests} passed" in report
    assert [case.is_passed for case in suite] == [True] * suite.tests
