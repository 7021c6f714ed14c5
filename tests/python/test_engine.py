import contextlib
import copy
import dataclasses
import inspect
import json
import os
import runpy
import signal
import subprocess
import sys
import types
import typing
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import fogline
import pytest
from fogline import Engine, EngineError, EngineTerminatedError

SPEC = Path(__file__).parents[2] / "spec"
ENDLESS = "perft 40"


def python(code: str) -> list[str]:
    return [sys.executable, "-c", code]


def test_a_game_has_typed_results(engine: Engine) -> None:
    state = engine.new("seabattle", variant="classic", size="3x2", fleet=["P2"])
    assert (state.ply, state.turn, state.afloat, state.over) == (0, 1, [1, 1], False)
    assert engine.setup("P:B1-A1") == "P:A1-B1"
    engine.setup(["-PP", "---"], seat=2)
    assert engine.count() == 7
    assert engine.odds()["B1"] == pytest.approx(3 / 7, abs=1e-6)
    assert len(engine.sample(3)) == 3
    assert engine.move("b1").result == "hit"
    assert engine.auto(moves=["C2"]).move == "C2"
    assert engine.view().tracking == ["-X-", "---"]
    assert engine.moves() == ["A1", "C1", "A2", "B2", "C2"]
    last = engine.move(engine.go(moves={"C1"}).move)
    assert (last.ship, last.over, last.winner, last.turn) == ("P", True, 1, None)
    assert repr(last).startswith("Played(seat=1, move='C1', result='sink', ship='P', ply=3,")
    assert engine.undo(2).ply == 1
    assert engine.resign(seat=1).winner == 2
    assert "TRACKING" in engine.board().splitlines()


def test_keywords_become_keys(engine: Engine) -> None:
    engine.new("stratego", variant="classic", max_plies=1, chase=False, seed=None)
    engine.position(pieces={"A1": "rF", "E5": "r3", "E6": "b5", "J10": "bF"})
    assert set(engine.moves("E5")) == {"E5-E6", "E5-E4", "E5-F5"}
    hint = engine.hint(multipv=2, nodes=100)
    assert hint.candidates[0] == hint.move and hint.win == hint.real("win")
    strike = engine.move("E5-E6")
    assert (strike.attacker, strike.defender, strike.reason) == ("3", "5", "limit")
    assert engine.send("review", from_=1, nodes=10).number("judged") == 1
    with pytest.raises(ValueError, match="needs keys"):
        engine.position(seat=1)


def test_a_path_is_kept_whole_and_follows_the_current_folder(
    engine: Engine, tmp_path: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.chdir(tmp_path)
    file = Path('é "a" \\ #b=c.fog')
    engine.new("stratego")
    engine.auto(3, level="random")
    engine.save(file)
    assert file.read_text() == engine.record()
    engine.new("seabattle")
    assert engine.load(file).ply == 3


def test_an_error_has_its_code_and_leaves_the_engine_usable(engine: Engine) -> None:
    with pytest.raises(EngineError, match=r"^no-game: ") as raised:
        engine.status()
    assert copy.copy(raised.value).code == "no-game"  # As a process pool would carry it.
    for word, code in ("x" * 70_000, "too-long"), ("\0", "syntax"), ("\udcff", "syntax"):
        with pytest.raises(EngineError, match=f"^{code}: "):
            engine.new(word)
    assert engine.new("seabattle").ply == 0


@pytest.mark.parametrize("request_", [[""], ["\ufeff"], [" # no"], ["move", "A1\nresign"]])
def test_what_is_not_one_request_is_refused(engine: Engine, request_: list[str]) -> None:
    with pytest.raises(ValueError, match="one line"):
        engine.send(*request_)


def test_an_analysis_is_an_iterator_and_requests_lose_none_of_its_lines() -> None:
    heard = []
    with Engine(on_info=heard.append) as engine:
        engine.new("stratego", variant="classic", seed=1)
        with engine.analyze() as endless:
            first = next(endless)
            with pytest.raises(TimeoutError):
                endless.wait(timeout=0)
            assert engine.status().ply == 0
        short = engine.analyze(nodes=2000)
        lines, later_lines = [first, *endless], list(short)
        assert [*lines, *later_lines] == heard
        assert [line.done for line in lines] == [False] * (len(lines) - 1) + [True]
        assert engine.wait() == short.stop() == later_lines[-1]
        assert engine.wait().move in engine.moves()


def test_leaving_an_old_analysis_does_not_stop_a_newer_one(engine: Engine) -> None:
    engine.new("stratego", variant="classic", seed=1)
    with engine.analyze():
        newer = engine.analyze()
    with pytest.raises(TimeoutError):
        newer.wait(timeout=0)


@pytest.mark.parametrize("client", [vars(fogline), runpy.run_path(SPEC / "examples/client.py")])
def test_wait_gives_a_last_line_that_a_request_has_read(client: dict) -> None:
    with client["Engine"]() as engine:
        engine.send("new stratego", variant="classic")
        for ply in 0, 1:
            engine.send("analyze")
            engine.send("auto", level="random")
            assert engine.wait().number("ply") == ply


def test_the_example_client_runs_on_the_package(capsys: pytest.CaptureFixture[str]) -> None:
    example = runpy.run_path(SPEC / "examples/client.py")
    for name in "Engine", "Reply":
        names = {it for it in vars(example[name]) if not it.startswith("_")}
        assert names <= set(dir(getattr(fogline, name)))
    types.FunctionType(example["main"].__code__, vars(fogline))()
    assert "K11 is refused with bad-square" in capsys.readouterr().out


def test_wait_without_an_analysis_says_so(engine: Engine) -> None:
    with pytest.raises(RuntimeError, match="no analysis"):
        engine.wait()


@pytest.mark.parametrize("heir", ["", "subprocess.Popen(['sh', '-c', 'read line']);"])
def test_wait_ends_when_the_engine_has_gone_even_if_its_pipe_is_open(heir: str) -> None:
    code = f"import subprocess; input(); print('{{\"ok\":true}}', flush=True); {heir} exit(3)"
    with Engine(python(code)) as engine:
        analysis = engine.analyze()
        for call in engine.wait, engine.ping, analysis.stop, lambda: next(analysis):
            with pytest.raises(EOFError, match="exited with status 3"):
                call()


def test_a_program_that_is_no_engine_is_named_as_the_cause() -> None:
    with pytest.raises(EngineTerminatedError, match="wrote 'Welcome!'"):
        Engine(python("print('Welcome!')")).ping()
    with pytest.raises(FileNotFoundError, match="no-such-engine"):
        Engine("no-such-engine")


def test_closing_may_be_repeated_and_ends_a_program_that_does_not_listen() -> None:
    code = 'import os, signal; print(\'{"ok":true,"pid":%d}\' % os.getpid(), flush=True)'
    with Engine(python(code + "; signal.pause()")) as engine:
        pid = engine.send("hello").number("pid")
    engine.close()
    with pytest.raises(ProcessLookupError):
        os.kill(pid, 0)
    with pytest.raises(EngineTerminatedError, match="closed"):
        engine.ping()


def test_a_request_that_times_out_is_stopped_and_its_reply_dropped() -> None:
    def in_time(request: Callable[[], fogline.State]) -> fogline.State:
        while True:
            with contextlib.suppress(TimeoutError):
                return request()

    with Engine(timeout=0.1) as engine:
        in_time(lambda: engine.new("stratego", variant="classic", seed=1))
        with pytest.raises(TimeoutError):
            engine.send(ENDLESS)
        assert in_time(engine.status).ply == 0


def test_ctrl_c_leaves_the_engine_usable() -> None:
    code = f"""if True:
        import fogline, signal
        signal.signal(signal.SIGINT, signal.default_int_handler)
        engine = fogline.Engine()
        engine.new("stratego", variant="classic", seed=1)
        try:
            print("thinking", flush=True)
            engine.send({ENDLESS!r})
        except KeyboardInterrupt:
            print(engine.status().ply)
    """
    with subprocess.Popen(python(code), stdout=subprocess.PIPE, start_new_session=True) as script:
        script.stdout.readline()
        os.killpg(script.pid, signal.SIGINT)
        assert (script.stdout.read(), script.wait()) == (b"0\n", 0)


def test_a_forked_process_cannot_disturb_the_engine() -> None:
    code = """if True:
        import fogline, os
        engine = fogline.Engine()
        if os.fork():
            os.wait()
        print(engine.new("seabattle").ply)
    """
    run = subprocess.run(python(code), capture_output=True, text=True)
    assert run.stdout == "0\n" and "belongs to the process that made it" in run.stderr


def test_threads_get_their_own_replies(engine: Engine) -> None:
    commands = ["new", "move", "go", "undo"] * 100
    with ThreadPoolExecutor(4) as pool:
        replies = pool.map(lambda it: engine.send("help", it).text("command"), commands)
        assert list(replies) == commands


def test_the_program_is_found_without_the_path() -> None:
    code = "import fogline; print(fogline.Engine().send('hello').text('name'))"
    assert subprocess.check_output(python(code), env={"PATH": ""}) == b"fogline\n"


def json_type(annotation: object) -> str:
    inner = typing.get_args(annotation)
    match typing.get_origin(annotation):
        case types.UnionType:
            return json_type(inner[0])
        case typing.Literal:
            return "string"
        case None:
            return {bool: "boolean", int: "integer", float: "number", str: "string"}[annotation]
        case container:
            return {list: "array of ", dict: "object of "}[container] + json_type(inner[-1])


def test_every_attribute_has_the_type_of_the_schema() -> None:
    schema = json.loads((SPEC / "schema.json").read_text())["$defs"]["fields"]["properties"]
    classes = [it for it in vars(fogline).values() if inspect.isclass(it)]
    replies = [it for it in classes if dataclasses.is_dataclass(it) and it is not fogline.Turn]
    attributes = [field for it in replies for field in dataclasses.fields(it)[1:]]
    assert len(attributes) > 50
    for attribute in attributes:
        field = schema[attribute.name]
        inner = field.get("items") or field.get("additionalProperties")
        assert json_type(attribute.type) == field["type"] + (
            f" of {inner['type']}" if inner else ""
        )
