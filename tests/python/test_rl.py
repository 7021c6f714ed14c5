import contextlib
import functools
import pickle
from pathlib import Path

import fogline
import numpy as np
import pytest
from fogline.rl import env, raw_env
from pettingzoo.test import api_test, render_test, seed_test

with fogline.Engine() as _engine:
    VARIANTS = [
        {"game": game, "variant": variant}
        for game, variants in _engine.send("games").fields["variants"].items()
        for variant in variants
    ]
HOUSE_RULES = [
    {"game": "seabattle", "size": "5x3", "fleet": [3, 2], "shots": 4, "names": "hit", "first": 2},
    {"game": "seabattle", "size": "3x4", "fleet": [2, 2], "repeat": True, "sinks": False},
    {"game": "seabattle", "size": "4x4", "fleet": [2], "solo": True, "first": 2},
    {"game": "seabattle", "variant": "russian", "opponent": "easy", "seat": 2},
    {"game": "seabattle", "variant": "salvo", "opponent": "medium"},
    {"game": "stratego", "variant": "mini", "opponent": "hard", "nodes": 50, "seat": 2},
    {"game": "stratego", "variant": "duel", "opponent": "random", "max_plies": 30},
]
RED, BLUE = "4B8S6/B1F5B", "B1F5B/3B8S4"


def dealt(game: str, first: str, second: str, **keys: object) -> raw_env:
    made = raw_env(game, **keys)
    made.reset(seed=1, options={"layouts": {"player_1": first, "player_2": second}})
    return made


def play(game: raw_env, *moves: str) -> None:
    for move in moves:
        game.step(game.move_to_action(move))


def marks(game: raw_env, agent: str) -> dict[int, list[tuple[int, int]]]:
    """The rows and columns of each plane that is not empty."""
    planes = np.moveaxis(game.observe(agent)["observation"], -1, 0)
    return {at: list(map(tuple, np.argwhere(it))) for at, it in enumerate(planes) if it.any()}


@pytest.mark.parametrize("keys", VARIANTS + HOUSE_RULES, ids=str)
def test_pettingzoo_accepts_it(keys: dict) -> None:
    with contextlib.closing(env(**keys)) as game:
        for agent in game.possible_agents:
            game.action_space(agent).seed(1)
        api_test(game, num_cycles=200)
    seed_test(functools.partial(env, **keys), num_cycles=50)


@pytest.mark.parametrize("game", ["seabattle", "stratego"])
def test_it_renders(game: str) -> None:
    render_test(functools.partial(env, game))


@pytest.mark.parametrize("keys", VARIANTS, ids=str)
def test_the_mask_is_the_referees_list_of_moves(
    keys: dict, engine: fogline.Engine, tmp_path: Path
) -> None:
    game, random = raw_env(**keys), np.random.default_rng(1)
    game.reset(seed=1)
    for _ in range(15):
        (tmp_path / "game.fog").write_text(game.record())
        state = engine.load(tmp_path / "game.fog")
        if state.over:
            break
        assert game.agent_selection == f"player_{state.turn}"
        legal = np.flatnonzero(game.last()[0]["action_mask"])
        assert sorted(map(game.action_to_move, legal)) == sorted(engine.moves())
        for action in random.choice(legal, state.salvo or 1, replace=False):
            game.step(action)


@pytest.mark.parametrize("mode", ["ansi", "rgb_array"])
@pytest.mark.parametrize(
    ("game", "keys", "own", "others", "moves"),
    [
        ("stratego", {"variant": "mini"}, RED, [BLUE, "F2B7B/6SB85"], ["D1-C1", "B5-C5"]),
        ("seabattle", {"fleet": [2]}, "P:A1-A2", ["P:B1-B2", "P:H5-I5"], ["E5", "A1"]),
    ],
)
def test_a_seat_is_shown_nothing_of_the_other_setup(
    game: str, keys: dict, own: str, others: list[str], moves: list[str], mode: str
) -> None:
    one, two = (dealt(game, own, other, render_mode=mode, **keys) for other in others)
    for move in moves:
        play(one, move)
        play(two, move)
        np.testing.assert_equal(one.observe("player_1"), two.observe("player_1"))
        np.testing.assert_equal(one.render(), two.render())
        assert marks(one, "player_2") != marks(two, "player_2")


def test_the_planes_of_sea_battle() -> None:
    keys = {"variant": "salvo", "size": "3x3", "fleet": "P2,D1", "shots": 2}
    game = dealt("seabattle", "P:A1-B1,D:C3", "P:A2-A3,D:C1", **keys)
    play(game, "C1", "B2", "C3", "A2", "A3")
    assert game.move_to_action("A3") == 6
    assert marks(game, "player_1") == {
        0: [(0, 0), (0, 1), (1, 0), (1, 2), (2, 0), (2, 1), (2, 2)],
        1: [(1, 1)],
        **{plane: [(0, 2)] for plane in (2, 3, 10)},
        4: [(2, 0)],
        5: [(0, 0), (0, 1), (2, 2)],
        6: [(1, 0)],
        **{plane: [(2, 2)] for plane in (7, 8)},
    }
    assert game.observe("player_1")["action_mask"].tolist() == [1, 1, 0, 1, 0, 1, 0, 1, 1]
    assert 4 not in marks(game, "player_2") and not game.observe("player_2")["action_mask"].any()
    play(game, "A2")
    assert game.rewards == {"player_1": 1, "player_2": -1} and all(game.terminations.values())
    assert game.infos["player_2"] == {"winner": 1, "reason": "fleet-sunk"}


def test_the_planes_of_stratego_are_turned_for_seat_2() -> None:
    game = dealt("stratego", RED, BLUE, variant="mini")
    assert game.move_to_action("D1-C1") == game.move_to_action("B5-C5", "player_2") == 15 * 4
    play(game, "D1-C1", "B1-C1")  # A Colonel takes a Major.
    red, blue = marks(game, "player_1"), marks(game, "player_2")
    assert red[11] == [(4, 2)] and blue[11] == [(4, 2)] and len(red[24]) == len(blue[24]) == 9
    assert red[12 + 2] == red[26] == red[27] == red[29] == [(2, 0)] and red[28] == [(1, 0)]
    assert blue[2] == blue[29] == [(2, 4)] and blue[28] == [(3, 4)]
    assert [plane for plane in red if plane >= 30] == [30 + 3]
    assert [plane for plane in blue if plane >= 30] == [42 + 3]


def test_lakes_and_a_scouts_action() -> None:
    game = raw_env("stratego", variant="classic")
    game.reset(seed=1)
    assert marks(game, "player_1")[25] == [(y, x) for y in (4, 5) for x in (2, 3, 6, 7)]
    assert game.action_to_move((91 * 4 + 1) * 9 + 2) == "B1-E1"


def test_a_limit_truncates() -> None:
    game = dealt("stratego", RED, BLUE, variant="solo", max_plies=1)
    play(game, "D1-C1")
    assert game.last()[1:4] == (0, False, True)


def test_a_level_plays_the_other_seat_at_its_strength() -> None:
    def score(level: str) -> float:
        game, total = raw_env("seabattle", size="6x6", fleet=[3, 2], opponent=level, seat=2), 0
        for seed in range(10):
            game.reset(seed=seed)
            while not game.terminations["player_2"]:
                game.step(game.observe("player_2")["action_mask"].argmax())
            total += game.rewards["player_2"]
        return total

    assert score("medium") < 0 < score("random")


def test_a_forbidden_action_changes_nothing() -> None:
    game = dealt("stratego", RED, BLUE, variant="mini")
    record = game.record()
    for action in game.move_to_action("D2-C2"), 0, -1, 100, None:
        with pytest.raises(ValueError, match=f"action {action} "):
            game.step(action)
    assert (game.record(), game.agent_selection) == (record, "player_1")


def test_resets_follow_the_seed_also_in_a_pickled_copy() -> None:
    def records(game: raw_env) -> list[str]:
        return [game.reset(seed=seed) or game.record() for seed in (5, None, None)]

    game = raw_env("stratego", variant="duel", max_quiet=9)
    assert records(game) == records(pickle.loads(pickle.dumps(game)))
    assert len(set(records(game))) == 3


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"opponent": "expert"}, "'hard', not 'expert'"),
        ({"seat": 0}, "1, 2, not 0"),
        ({"render_mode": "svg"}, "not 'svg'"),
        ({"seed": 1}, "to reset"),
        ({"variant": "solo", "opponent": "easy"}, "no opponent"),
        ({"variant": "huge"}, "bad-argument: .*huge"),
    ],
)
def test_a_bad_keyword_is_named(keys: dict, cause: str) -> None:
    with pytest.raises((ValueError, fogline.EngineError), match=cause):
        env("stratego", **keys)
