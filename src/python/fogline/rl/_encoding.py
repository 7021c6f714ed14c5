import abc
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from .._replies import View

Array: TypeAlias = NDArray[np.int8]
Cell: TypeAlias = tuple[str, str]
"""A square of a picture: its colour and its label."""
Grid: TypeAlias = list[list[Cell]]


class Encoding(abc.ABC):
    """One game's views and moves as numbers. It is given a seat's view, and nothing else."""

    highs: Array
    """The greatest value of each number of an observation."""
    actions: dict[int, dict[str, int]]
    """For each seat, the action of each move that the board has room for."""
    action_count: int

    def __init__(self, view: View) -> None:
        self.height, self.width = len(view.rows), len(view.columns)
        # A square's letter comes first, whether it names the row or the column.
        self.places = {
            (row + column if row.isalpha() else column + row): (y, x)
            for y, row in enumerate(view.rows)
            for x, column in enumerate(view.columns)
        }

    @abc.abstractmethod
    def observe(self, view: View, chosen: list[str]) -> Array:
        """`chosen` is the part of its move that the seat has given."""

    @abc.abstractmethod
    def draw(self, view: View) -> list[Grid]: ...
