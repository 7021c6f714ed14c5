#!/usr/bin/env python3
"""Measures the Python package beside python-chess and PettingZoo's chess.

    pip install "./src/python[rl]" chess pygame-ce && python3 tests/speed/python.py [SECONDS]

It needs Debian's stockfish. The contenders take turns for SECONDS each (0.5 by default) within each
round, so that they share whatever else the machine is doing.
"""

import contextlib
import statistics
import sys
import time
from collections.abc import Callable
from typing import Any

import chess.engine
import fogline
import fogline.rl
import numpy as np
import pettingzoo
from pipe import find

ROUNDS = 7
Job = Callable[[], object]


def rate(job: Job, seconds: float) -> float:
    started, count = time.perf_counter(), 0
    while (elapsed := time.perf_counter() - started) < seconds:
        job()
        count += 1
    return count / elapsed


def mean(figures: list[float], places: int) -> str:
    error = statistics.stdev(figures) / len(figures) ** 0.5
    return f"{statistics.mean(figures):,.{places}f} ± {error:,.{places}f}"


def compare(title: str, jobs: dict[str, Job], seconds: float) -> None:
    """The first job is the one to beat."""
    rounds = [[rate(job, seconds) for job in jobs.values()] for _ in range(ROUNDS)]
    print(title)
    for index, name in enumerate(jobs):
        rates, ratios = [it[index] for it in rounds], [it[index] / it[0] for it in rounds]
        print(f"  {name:<28}{mean(rates, 0):>18}{mean(ratios, 2):>16} times", flush=True)


def random_steps(env: pettingzoo.AECEnv[str, Any, Any]) -> Job:
    """A job that observes and takes one legal action, and deals anew when a game has ended."""
    random = np.random.default_rng(1)
    env.reset(seed=1)

    def step() -> None:
        if env.terminations[env.agent_selection] or env.truncations[env.agent_selection]:
            env.reset()
        observation: Any = env.last()[0]
        legal = np.flatnonzero(observation["action_mask"])
        env.step(int(legal[random.integers(len(legal))]))

    return step


def main(seconds: float) -> None:
    print(f"Means of {ROUNDS} rounds of {seconds} s, with one standard error")
    with (
        fogline.Engine() as engine,
        chess.engine.SimpleEngine.popen_uci(find("stockfish")) as stockfish,
        contextlib.ExitStack() as closing,
    ):
        engine.new("seabattle", seed=1)
        requests: dict[str, Job] = {
            "python-chess ping": stockfish.ping,
            "fogline ping": engine.ping,
            "fogline status": engine.status,
        }
        compare("Requests a second", requests, seconds)

        envs: dict[str, Any] = {"PettingZoo chess_v6": pettingzoo.make("aec", "classic/chess-v6")}
        games: Any = engine.send("games").fields["variants"]
        for game, variants in games.items():
            envs |= {f"{game} {it}": fogline.rl.env(game, variant=it) for it in variants}
        for env in envs.values():
            closing.callback(env.close)
        steps = {name: random_steps(env) for name, env in envs.items()}
        compare("Random steps a second", steps, seconds)


if __name__ == "__main__":
    main(float(sys.argv[1]) if len(sys.argv) > 1 else 0.5)
