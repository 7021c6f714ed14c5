import numpy as np

from .._replies import View
from ._encoding import Array, Encoding, Grid

OPEN, MISS, HIT, SINK, CHOSEN, OWN_SHIP, OWN_MISS, OWN_HIT, OWN_SINK, NAMED = range(10)
CELLS = {"-": ("#cfe3f2", ""), "/": ("#7fa9c9", "/"), "X": ("#e2705f", "X")}


class SeaBattle(Encoding):
    """An action is a square, in reading order."""

    def __init__(self, view: View) -> None:
        super().__init__(view)
        codes = dict.fromkeys(ship[0] for ship in view.fleet)
        self._named = {code: plane for plane, code in enumerate(codes, NAMED)}
        self.highs = np.ones((self.height, self.width, NAMED + len(codes)), np.int8)
        squares = {square: action for action, square in enumerate(self.places)}
        self.actions = {1: squares, 2: squares}
        self.action_count = len(squares)

    def observe(self, view: View, chosen: list[str]) -> Array:
        planes = np.zeros_like(self.highs)
        tracking, primary = self._marks(view.tracking), self._marks(view.primary)
        for plane, mark in (OPEN, b"-"), (MISS, b"/"), (HIT, b"X"):
            planes[..., plane] = tracking == mark
        planes[..., OWN_SHIP] = (primary != b"-") & (primary != b"/")
        planes[..., OWN_MISS] = primary == b"/"
        planes[..., OWN_HIT] = primary == b"X"
        for square in chosen:
            planes[self.places[square]][CHOSEN] = 1
        for shot in view.history:
            if not shot.endswith("miss"):
                seat, square, result, *code = shot.split("/")
                own_shot = int(seat) == view.seat
                if result == "sink":
                    planes[self.places[square]][SINK if own_shot else OWN_SINK] = 1
                if code and own_shot:
                    planes[self.places[square]][self._named[code[0]]] = 1
        return planes

    def _marks(self, rows: list[str]) -> np.ndarray:
        return np.frombuffer("".join(rows).encode(), "S1").reshape(self.height, self.width)

    def draw(self, view: View) -> list[Grid]:
        return [
            [[CELLS.get(mark, ("#a9b0b6", mark)) for mark in row] for row in rows]
            for rows in (view.primary, view.tracking)
        ]
