import operator
from collections.abc import Collection, Mapping
from typing import Any, SupportsIndex, TypeAlias

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.utils import EzPickle
from numpy.typing import NDArray
from pettingzoo import AECEnv
from pettingzoo.utils.wrappers import OrderEnforcingWrapper

from .._engine import Engine
from .._replies import State
from .._requests import Argument, as_text
from ._encoding import Array, Encoding
from ._picture import picture
from ._seabattle import SeaBattle
from ._stratego import Stratego

Observation: TypeAlias = dict[str, Array]
Action: TypeAlias = SupportsIndex | None

SEATS = {"player_1": 1, "player_2": 2}
AGENTS = {seat: agent for agent, seat in SEATS.items()}
RENDER_MODES = ["ansi", "human", "rgb_array"]


def env(game: str, **keys: Any) -> AECEnv[str, Observation, Action]:  # noqa: ANN401
    """A `raw_env` that checks the order of calls, as PettingZoo's own environments do."""
    return OrderEnforcingWrapper(raw_env(game, **keys))


class raw_env(AECEnv[str, Observation, Action], EzPickle):
    """A game of `seabattle` or `stratego`, refereed by an engine of its own.

    `rules` are the keys of `new`, such as `variant`. With a level as `opponent`, the only agent is
    that of `seat`, and the engine plays the other, with at most `nodes` of work for a move.
    `render` shows what `seat` knows.
    """

    def __init__(
        self,
        game: str,
        *,
        opponent: str | None = None,
        nodes: int | None = None,
        seat: int | None = None,
        render_mode: str | None = None,
        **rules: Argument,
    ) -> None:
        keys = {"opponent": opponent, "nodes": nodes, "seat": seat, "render_mode": render_mode}
        EzPickle.__init__(self, game, **keys, **rules)
        rules = {key.replace("-", "_"): value for key, value in rules.items()}
        _require("seat", seat, [1, 2])
        _require("render_mode", render_mode, RENDER_MODES)
        if "seed" in rules:
            raise ValueError("give the seed to reset, not to the environment")
        self.render_mode = render_mode
        self._opponent, self._nodes, self._rules = opponent, nodes, rules
        self._random = np.random.default_rng()
        self._engine = Engine()
        try:
            _require("opponent", opponent, self._engine.send("options").words("levels"))
            self._state = self._engine.new(game, **rules)
            view = self._engine.view()
            self._game = view.game
            solo = view.variant == "solo" or as_text(rules.get("solo")).lower() == "yes"
            self._seat, seats = self._seats(seat, solo)
        except BaseException:
            self.close()
            raise
        if view.variant == "solo" and rules.get("max_plies") is None:
            rules["max_plies"] = 2000  # It has no limit, and an agent may wander for ever.
        self._encoding: Encoding = {"seabattle": SeaBattle, "stratego": Stratego}[view.game](view)
        self._moves = {
            seat: {action: move for move, action in actions.items()}
            for seat, actions in self._encoding.actions.items()
        }
        self.metadata = {
            "name": f"fogline_{view.game}_{view.variant}_v0",
            "render_modes": RENDER_MODES,
            "render_fps": 2,
            "is_parallelizable": False,
        }
        self.possible_agents = [AGENTS[seat] for seat in seats]
        count = self._encoding.action_count
        self.action_spaces = {agent: spaces.Discrete(count) for agent in self.possible_agents}
        self.observation_spaces = {agent: self._space() for agent in self.possible_agents}

    def _space(self) -> spaces.Space[Any]:
        return spaces.Dict(
            observation=spaces.Box(0, self._encoding.highs, dtype=np.int8),
            action_mask=spaces.Box(0, 1, (self._encoding.action_count,), np.int8),
        )

    def _seats(self, seat: int | None, solo: bool) -> tuple[int, list[int]]:
        """The seat to render, and those of the agents."""
        if not solo:
            return seat or 1, [seat or 1] if self._opponent else [1, 2]
        mover = self._state.turn
        assert mover
        if self._opponent or seat not in (None, mover):
            raise ValueError(f"in a solo game only seat {mover} moves, and it has no opponent")
        return mover, [mover]

    def observation_space(self, agent: str) -> spaces.Space[Observation]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Action]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Deals a game. `options={"layouts": {"player_1": LAYOUT}}` gives either side its setup."""
        layouts: Mapping[str, str] = (options or {}).get("layouts", {})
        for agent in layouts:
            _require("a key of layouts", agent, SEATS)
        if seed is not None:
            self._random = np.random.default_rng(seed)
        deal = int.from_bytes(self._random.bytes(16), "little")
        self._engine.new(self._game, seed=deal, **self._rules)
        for agent, layout in layouts.items():
            self._engine.setup(layout, seat=SEATS[agent])
        self.agents = self.possible_agents[:]
        self.agent_selection = self.agents[0]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos = {agent: {} for agent in self.agents}
        self._advance(self._engine.status())

    def step(self, action: Action) -> None:
        """Plays an action. One that the mask forbids is a `ValueError`, and changes nothing."""
        if self._state.over:
            self._was_dead_step(action)
            return
        move = None if action is None else self.action_to_move(action)
        if move is None or move not in self._legal:
            raise ValueError(f"action {action} ({move}) is not in {self.agent_selection}'s mask")
        self._legal.remove(move)
        self._chosen.append(move)
        if len(self._chosen) == (self._state.salvo or 1):
            self._advance(self._engine.move(self._chosen))

    def _advance(self, state: State) -> None:
        """Lets the opponent answer, and then hands on the turn or ends the game."""
        while state.turn and AGENTS[state.turn] not in self.possible_agents:
            state = self._engine.auto(level=self._opponent, nodes=self._nodes)
        self._state = state
        self._chosen: list[str] = []
        self._legal = self._engine.moves()
        if state.turn:
            self.agent_selection = AGENTS[state.turn]
        else:
            ended = self.truncations if state.reason == "limit" else self.terminations
            for agent in self.agents:
                ended[agent] = True
                self.infos[agent] = {"winner": state.winner, "reason": state.reason}
                if state.winner:
                    self.rewards[agent] = 1.0 if state.winner == SEATS[agent] else -1.0
            self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()

    def observe(self, agent: str) -> Observation:
        seat = SEATS[agent]
        on_turn = seat == self._state.turn
        mask = np.zeros(self._encoding.action_count, np.int8)
        if on_turn:
            actions = self._encoding.actions[seat]
            mask[[actions[move] for move in self._legal]] = 1
        view = self._engine.view(seat=seat)
        planes = self._encoding.observe(view, self._chosen if on_turn else [])
        return {"observation": planes, "action_mask": mask}

    def action_to_move(self, action: SupportsIndex, agent: str | None = None) -> str:
        """An action as the protocol writes it. The agent is by default the one on turn."""
        moves = self._moves[SEATS[agent or self.agent_selection]]
        if (number := operator.index(action)) not in moves:
            raise ValueError(f"action {number} is no move on this board")
        return moves[number]

    def move_to_action(self, move: str, agent: str | None = None) -> int:
        """The action of a move, or of one square of a salvo."""
        actions = self._encoding.actions[SEATS[agent or self.agent_selection]]
        if move not in actions:
            raise ValueError(f"{move!r} is no move on this board")
        return actions[move]

    def record(self) -> str:
        """The game so far with both setups, as a file for `fogline review` or the page."""
        return self._engine.record()

    def render(self) -> str | NDArray[np.uint8] | None:
        match self.render_mode:
            case "ansi":
                return self._engine.board(seat=self._seat)
            case "rgb_array":
                return picture(self._encoding.draw(self._engine.view(seat=self._seat)))
            case "human":
                print(self._engine.board(seat=self._seat), end="\n\n")
            case _:
                gymnasium.logger.warn("render needs a render_mode, given to the environment")
        return None

    def close(self) -> None:
        self._engine.close()


def _require(name: str, value: object, allowed: Collection[object]) -> None:
    if value is not None and value not in allowed:
        raise ValueError(f"{name} must be one of {', '.join(map(repr, allowed))}, not {value!r}")
