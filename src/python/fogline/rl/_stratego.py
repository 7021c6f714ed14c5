from typing import cast

import numpy as np

from .._replies import View
from ._encoding import Array, Encoding, Grid

RANKS = "123456789SBF"
OWN, ENEMY = 0, 12
UNKNOWN, LAKE, MOVED, SHOWN, LAST_FROM, LAST_TO, CAPTURED = range(24, 31)
PLANES = CAPTURED + 2 * len(RANKS)
MOST_OF_A_RANK = 8
UP_RIGHT_DOWN_LEFT = (-1, 0), (0, 1), (1, 0), (0, -1)
COLOURS = {"r": "#e2705f", "b": "#6f9fdc"}


class Stratego(Encoding):
    """The board is turned for seat 2, so that one policy can play both sides.

    An action is a square, a direction and a distance.
    """

    def __init__(self, view: View) -> None:
        super().__init__(view)
        self.highs = np.ones((self.height, self.width, PLANES), np.int8)
        self.highs[..., CAPTURED:] = MOST_OF_A_RANK
        has_scouts = "9" in cast(dict[str, str], view.fields["ranks"])
        self._reach = self.width - 1 if has_scouts else 1
        self.action_count = len(self.places) * len(UP_RIGHT_DOWN_LEFT) * self._reach
        squares = list(self.places)
        self.actions = {1: self._actions(squares), 2: self._actions(squares[::-1])}
        self._piece_planes = {1: _piece_planes("r", "b"), 2: _piece_planes("b", "r")}

    def _actions(self, squares: list[str]) -> dict[str, int]:
        shape = self.height, self.width, len(UP_RIGHT_DOWN_LEFT), self._reach
        board = dict(zip(np.ndindex(shape[:2]), squares, strict=True))
        actions = {}
        for action, (y, x, direction, beyond) in enumerate(np.ndindex(shape)):
            down, right = (step * (beyond + 1) for step in UP_RIGHT_DOWN_LEFT[direction])
            if target := board.get((y + down, x + right)):
                actions[f"{board[y, x]}-{target}"] = action
        return actions

    def observe(self, view: View, chosen: list[str]) -> Array:
        assert view.seat
        planes = np.zeros_like(self.highs)
        plane_of = self._piece_planes[view.seat]
        marks = [(square, plane_of[piece]) for square, piece in view.pieces.items()]
        for plane, squares in (LAKE, view.lakes), (MOVED, view.moved), (SHOWN, view.shown):
            marks += [(square, plane) for square in squares]
        if view.history:
            marks += zip(
                view.history[-1].split("/")[1].split("-"), (LAST_FROM, LAST_TO), strict=True
            )
        for square, plane in marks:
            y, x = self.places[square]
            planes[y, x, plane] = 1
        captured = [plane_of[piece] for piece in view.captured]
        planes[..., CAPTURED:] = np.bincount(captured, minlength=PLANES - CAPTURED)
        return planes if view.seat == 1 else planes[::-1, ::-1].copy()

    def draw(self, view: View) -> list[Grid]:
        grid = [[("#e9e4cf", "")] * self.width for _ in range(self.height)]
        cells = {square: ("#bfe0e6", "~") for square in view.lakes}
        for square, piece in view.pieces.items():
            cells[square] = COLOURS[piece[0]], piece[1].replace("X", "")
        for square, cell in cells.items():
            y, x = self.places[square]
            grid[y][x] = cell
        return [grid]


def _piece_planes(own: str, enemy: str) -> dict[str, int]:
    planes = {own + rank: plane for plane, rank in enumerate(RANKS, OWN)}
    planes |= {enemy + rank: plane for plane, rank in enumerate(RANKS, ENEMY)}
    return planes | {enemy + "X": UNKNOWN}
