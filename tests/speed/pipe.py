#!/usr/bin/env python3
"""Measures the protocol on a pipe, beside Stockfish and GNU Go, on Linux.

    cargo build --release && python3 tests/speed/pipe.py target/release/fogline

The programs take turns within each round, so that they share whatever else the machine is doing.
"""

import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

ROUNDS = 7


@dataclass(frozen=True)
class Engine:
    name: str
    command: list[str]
    ping: bytes
    pong: bytes


def find(program: str) -> str:
    path = shutil.which(program, path=os.environ["PATH"] + ":/usr/games")
    return path or sys.exit(f"{program} is not installed")


def seconds(command: list[str], script: bytes = b"", done: bytes = b"", count: int = 0) -> float:
    """Pipes in the script, and checks that `done` came back `count` times."""
    with tempfile.TemporaryFile() as source:
        source.write(script)
        source.seek(0)
        started = time.perf_counter()
        with subprocess.Popen(["cat"], stdin=source, stdout=subprocess.PIPE) as cat:
            run = subprocess.run(command, stdin=cat.stdout, stdout=subprocess.PIPE, check=True)
        elapsed = time.perf_counter() - started
    if run.stdout.count(done) < count:
        sys.exit(f"{command[0]} did not accept every request")
    return elapsed


def piped(engine: Engine, opening: bytes, request: bytes, done: bytes, repeats: int) -> float:
    """Requests a second, less the time to start and stop."""
    count = repeats * request.count(b"\n")
    whole = seconds(engine.command, opening + request * repeats, done, count)
    return count / (whole - seconds(engine.command, opening))


class Talk:
    """A running engine that has answered once."""

    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        self.to_child, self.from_child = os.pipe(), os.pipe()
        started = time.perf_counter()
        self.child = subprocess.Popen(
            engine.command, stdin=self.to_child[0], stdout=self.from_child[1]
        )
        self.ask()
        self.start_time = time.perf_counter() - started

    def ask(self) -> None:
        os.write(self.to_child[1], self.engine.ping)
        reply = b""
        while not reply.endswith(self.engine.pong):
            reply += os.read(self.from_child[0], 4096)

    def __enter__(self) -> "Talk":
        return self

    def __exit__(self, *_: object) -> None:
        self.child.kill()
        self.child.wait()
        for end in (*self.to_child, *self.from_child):
            os.close(end)


def round_trips(engine: Engine, count: int = 20_000) -> float:
    with Talk(engine) as talk:
        started = time.perf_counter()
        for _ in range(count):
            talk.ask()
        return count / (time.perf_counter() - started)


def start_ms(engine: Engine) -> float:
    with Talk(engine) as talk:
        return 1000 * talk.start_time


def idle_mib(engine: Engine) -> float:
    with Talk(engine) as talk:
        status = Path(f"/proc/{talk.child.pid}/status").read_text()
        return int(status.split("VmRSS:")[1].split()[0]) / 1024


def growth(fogline: Engine, kind: str, plies: int) -> float:
    """Microseconds a ply, for a game of that length as a script, a record or a transcript."""
    rules = "new stratego variant=classic seed=1 two-squares=0 chase=no max-plies=0 max-quiet=0"
    setups = [
        "setup seat=1 layout=4555566667/7778888899/999999S123/344BBBBBBF",
        "setup seat=2 layout=344BBBBBBF/999999S123/7778888899/4555566667",
    ]
    shuffle = ["move A4-A5", "move J7-J6", "move A5-A4", "move J6-J7"]
    lines = [rules, *setups, *shuffle * (plies // 4)]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "game")
        command, script = [*fogline.command, "--strict"], "\n".join(lines)
        if kind == "record":
            path.write_text(script)
            script = f"load {path}\nsave {path}"
        elif kind == "transcript":
            path.write_text("".join(f"> {line}\nok\n" for line in lines))
            command, script = [*fogline.command, "test", str(path)], ""
        return 1e6 * seconds(command, script.encode()) / plies


def compare(title: str, contenders: dict[str, Callable[[], float]]) -> None:
    rounds = [{name: measure() for name, measure in contenders.items()} for _ in range(ROUNDS)]
    print(title)
    for name in contenders:
        figures = [figures[name] for figures in rounds]
        spread = f"{min(figures):,.1f} to {max(figures):,.1f}"
        print(f"  {name:<22}{statistics.median(figures):>14,.1f}   ({spread})", flush=True)


def main(binary: str) -> None:
    fogline = Engine("Fogline", [binary], b"isready\n", b"ok\n")
    stockfish = Engine("Stockfish", [find("stockfish")], b"isready\n", b"readyok\n")
    gnugo = Engine("GNU Go", [find("gnugo"), "--mode", "gtp"], b"protocol_version\n", b"\n\n")

    def each(measure: Callable[[Engine], float], peer: Engine) -> dict[str, Callable[[], float]]:
        return {engine.name: partial(measure, engine) for engine in (fogline, peer)}

    print(f"Medians of {ROUNDS} rounds, with the range")
    pings = each(lambda it: piped(it, b"", it.ping, it.pong, 500_000), stockfish)
    compare("Piped isready a second", pings)
    sea, stratego = b"new seabattle seed=1\n", b"new stratego variant=classic seed=2\n"
    step = subprocess.run([binary], input=stratego + b"moves", stdout=subprocess.PIPE, check=True)
    first_move = step.stdout.split(b"moves=")[1].split(b",")[0]
    moves = {
        "Fogline, Sea Battle": (fogline, sea, b"move E5\nundo\n", b"ok ", 250_000),
        "Fogline, Stratego": (fogline, stratego, b"move %s\nundo\n" % first_move, b"ok ", 250_000),
        "GNU Go": (gnugo, b"", b"play black E5\nundo\n", b"= ", 15_000),
    }
    compare("Piped move and undo a second", {n: partial(piped, *a) for n, a in moves.items()})
    compare("Round trips a second", each(round_trips, stockfish))
    compare("Milliseconds from start to first reply", each(start_ms, gnugo))
    compare("MiB resident when idle", each(idle_mib, gnugo))
    for kind in ("script", "record", "transcript"):
        sizes = (2_000, 20_000, 100_000)
        timers: dict[str, Callable[[], float]] = {
            f"{plies:,} plies": partial(growth, fogline, kind, plies) for plies in sizes
        }
        compare(f"Microseconds a ply of a {kind}", timers)


if __name__ == "__main__":
    main(sys.argv[1] if len(sys.argv) == 2 else sys.exit(__doc__))
