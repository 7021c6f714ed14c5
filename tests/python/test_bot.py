import json
import subprocess
import sys
from pathlib import Path

import pytest
from fogline import Engine, EngineError

AT_RANDOM = "def go(self, turn): return self.random.choice(turn.moves)"


def bot(*members: str) -> list[str]:
    body = "".join(f"    {member}\n" for member in members)
    return [
        sys.executable,
        "-c",
        f"import fogline, os\nclass Mine(fogline.Bot):\n{body}Mine().run()",
    ]


def talk(command: list[str], requests: str, encoding: str = "utf-8") -> tuple[list[str], str, int]:
    run = subprocess.run(command, input=requests.encode(encoding), capture_output=True)
    return run.stdout.decode().splitlines(), run.stderr.decode(), run.returncode


def test_one_method_passes_both_levels_of_the_check() -> None:
    check = ["fogline", "check", "--timeout=120000", *bot(AT_RANDOM)]
    report = subprocess.run(check, capture_output=True, text=True)
    assert report.returncode == 0 and "full level" in report.stdout, report.stdout


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_method_chooses_however_go_is_written(encoding: str) -> None:
    last = bot("def go(self, turn): print(turn.limits); return turn.moves[-1]")
    requests = [
        "new seabattle",
        '@a  GO\tLevel="Hard" time=9000 inc=5 # moves=A1',
        "go moves=b2,1a,A2",
        "go level=best",
        "go moves=K11",
        "set format=json",
        "@b go",
    ]
    replies, printed, status = talk(last, "\r\n".join(requests), encoding)
    assert replies[1:3] == ["@a ok move=J10", "ok move=B2"]
    assert [it.split()[:2] for it in replies[3:5]] == [
        ["error", "bad-argument"],
        ["error", "bad-square"],
    ]
    assert json.loads(replies[6]) == {"id": "b", "ok": True, "move": "J10"}
    assert (printed, status) == ("{'time': 9000, 'inc': 5, 'level': 'hard'}\n{}\n{}\n", 0)


@pytest.mark.parametrize("choice", ["turn.moves[0]", "turn.moves[: 2 - len(turn.chosen) // 4]"])
def test_a_salvo_is_asked_for_until_it_is_whole(choice: str) -> None:
    with Engine(bot(f"def go(self, turn): return {choice}")) as engine:
        engine.new("seabattle", variant="salvo")
        assert engine.go().move == "A1,B1,C1,D1,E1"


def test_hooks_are_called_and_nothing_printed_reaches_stdout() -> None:
    whole = bot(
        "name, games = 'my \"best\"', ['stratego']",
        "def new_game(self, view): print('new', view.variant, view.seat)",
        "def setup(self, view): os.write(1, b'setup\\n'); return '4B8S6/B1F5B'",
        "def go(self, turn): return turn.engine.analyze(nodes=10, moves=['D1-C1']).wait().move",
        "def game_over(self, view): print('over', view.winner)",
    )
    requests = "hello\nnew seabattle\nnew stratego variant=mini seat=1\nsetup style=strong\ngo\n"
    replies, printed, _ = talk(whole, requests + "end winner=2 reason=time\n")
    assert 'name="my \\"best\\"" ' in replies[0] and " games=stratego " in replies[0]
    assert replies[1] == "error unsupported this bot plays only stratego"
    assert replies[3:5] == ["ok seat=1 layout=4B8S6/B1F5B", "ok move=D1-C1"]
    assert (len(replies), printed) == (6, "new mini 1\nsetup\nover 2\n")


def test_a_bad_layout_is_an_error_reply() -> None:
    with Engine(bot(AT_RANDOM, "def setup(self, view): return 'A:A1-B1'")) as engine:
        engine.new("seabattle", seat=1)
        with pytest.raises(EngineError, match=r"^bad-layout: "):
            engine.setup(style="random")


@pytest.mark.parametrize("choice", ["None", "'K11'", "['A1', 'A2']", "[]", "1 / 0"])
def test_a_fault_in_the_method_ends_the_bot_with_its_cause_and_no_reply(choice: str) -> None:
    faulty = bot(f"def go(self, turn): return {choice}")
    replies, printed, status = talk(faulty, "new seabattle\ngo\n")
    cause = "division by zero" if "/" in choice else f"go returned {choice}, but must return one of"
    assert (len(replies), status) == (1, 1) and cause in printed.splitlines()[-1]


def test_the_clients_analysis_stays_text_while_the_bot_thinks() -> None:
    meddler = bot("def go(self, turn): turn.engine.send('stop'); return turn.moves[0]")
    replies, _, _ = talk(meddler, "new stratego variant=classic\nanalyze\ngo\n")
    assert replies[-2].startswith("info ply=0 ") and replies[-2].endswith(" done=yes")


def test_a_reader_that_leaves_ends_the_bot_quietly() -> None:
    pipe = subprocess.PIPE
    for request in b"hello\n", b"isready\n":
        with subprocess.Popen(bot(AT_RANDOM), stdin=pipe, stdout=pipe, stderr=pipe) as process:
            process.stdout.close()
            process.stdin.write(request + b"hello\n")
            process.stdin.flush()
            assert (process.stderr.read(), process.wait()) == (b"", 0)


def test_a_seed_repeats_a_match(tmp_path: Path) -> None:
    (tmp_path / "bot.py").write_text(bot(AT_RANDOM)[-1])
    keys = f'cmd="{sys.executable} bot.py" style=random'
    games = []
    for folder in "one", "two":
        match = ["fogline", "match", "--game=seabattle size=4x4 fleet=2", "--games=2", "--seed=1"]
        engines = ["--engine", keys, "--engine=level=random", "--records", folder]
        subprocess.run([*match, *engines], cwd=tmp_path, check=True, capture_output=True)
        games.append([file.read_text() for file in sorted((tmp_path / folder).iterdir())])
    assert games[0] == games[1] and games[0][0].count("\nmove ") > 2
