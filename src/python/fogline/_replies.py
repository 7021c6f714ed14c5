"""What the engine says, as typed values. Each attribute is the protocol's field of that name."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, TypeAlias, TypeVar

Value: TypeAlias = bool | int | float | str | list["Value"] | dict[str, "Value"]
T = TypeVar("T")
R = TypeVar("R", bound="Reply")


@dataclass(frozen=True, repr=False)
class Reply:
    """The fields of an `ok` reply, an `info` line or an event. The getters check their types."""

    fields: Mapping[str, Value]

    def __repr__(self) -> str:
        if type(self) is Reply:
            return f"Reply({self.fields!r})"
        declared = self.__dataclass_fields__
        shown = [name for name in self.fields if name in declared and declared[name].repr]
        return f"{type(self).__name__}({', '.join(f'{it}={self.fields[it]!r}' for it in shown)})"

    @property
    def body(self) -> list[str]:
        """The lines for people: a picture, a record, help."""
        return self.words("text") if "text" in self.fields else []

    def flag(self, name: str) -> bool:
        return self._get(name, bool)

    def number(self, name: str) -> int:
        return self._get(name, int)

    def real(self, name: str) -> float:
        return self._get(name, float)

    def text(self, name: str) -> str:
        return self._get(name, str)

    def words(self, name: str) -> list[str]:
        return [str(item) for item in self._get(name, list)]

    def _get(self, name: str, kind: type[T]) -> T:
        value = self.fields[name]
        if not isinstance(value, kind):
            raise TypeError(f"{name} is {value!r}, not a {kind.__name__}")
        return value


@dataclass(frozen=True, kw_only=True, repr=False)
class State(Reply):
    """Where a game stands."""

    ply: int
    state: Literal["setup", "playing", "over"]
    turn: int | None = None
    """The seat to move, while playing."""
    winner: int | None = None
    """When over: 1, 2, or 0 for a draw."""
    reason: str | None = None
    afloat: list[int] = field(default_factory=list)
    """Sea Battle: the ships left to seat 1 and to seat 2."""
    salvo: int | None = None
    """Under salvo rules: the squares that the next move must have."""
    clock: list[int] = field(default_factory=list)
    """At a table with a clock: the milliseconds left to seat 1 and to seat 2."""

    @property
    def over(self) -> bool:
        return self.state == "over"


@dataclass(frozen=True, kw_only=True, repr=False)
class Played(State):
    """A move, its answer, and the state after it."""

    seat: int
    move: str
    result: str
    ship: str | None = None
    attacker: str | None = None
    defender: str | None = None


@dataclass(frozen=True, kw_only=True, repr=False)
class View(State):
    """What one seat knows. The attributes of the other game are empty."""

    game: str
    variant: str
    seat: int | None = None
    columns: list[str] = field(default_factory=list)
    rows: list[str] = field(default_factory=list)
    history: list[str] = field(default_factory=list)
    """Every move, such as `1/E5/miss` or `2/B7-B6/win/4/6`."""
    layout: str | None = None

    fleet: list[str] = field(default_factory=list)
    primary: list[str] = field(default_factory=list)
    """Sea Battle: the rows of the seat's own grid."""
    tracking: list[str] = field(default_factory=list)
    """Sea Battle: the rows of the enemy's grid, with `/` for a miss and `X` for a hit."""
    lost: list[str] = field(default_factory=list)
    sunk: list[str] = field(default_factory=list)

    pieces: dict[str, str] = field(default_factory=dict)
    """Stratego: each square's piece, such as `r4`, or `bX` for a rank that has not been seen."""
    lakes: list[str] = field(default_factory=list)
    moved: list[str] = field(default_factory=list)
    shown: list[str] = field(default_factory=list)
    captured: list[str] = field(default_factory=list)


@dataclass(frozen=True, kw_only=True, repr=False)
class _Findings(Reply):
    win: float | None = None
    """The mover's chance of winning."""
    why: str | None = None
    nodes: int | None = None
    chance: float | None = None
    """Sea Battle: the chance of a hit."""
    depth: int | None = None
    score: float | None = None
    line: list[str] = field(default_factory=list)
    """Stratego: the principal variation."""
    candidates: list[str] = field(default_factory=list)
    """With `multipv`: the best moves, best first."""
    scores: list[float] = field(default_factory=list)


@dataclass(frozen=True, kw_only=True, repr=False)
class Choice(_Findings):
    """The engine's move. All else needs `explain` or `multipv`."""

    move: str


@dataclass(frozen=True, kw_only=True, repr=False)
class Info(_Findings):
    """One line of an analysis."""

    ply: int
    done: bool
    move: str | None = None
    """The best so far. It is missing only if the search has failed."""


@dataclass(frozen=True, kw_only=True, repr=False)
class Table(State):
    """A table at a server."""

    table: str
    game: str
    variant: str
    seat: int | None = None
    """The seat held, or None for a watcher."""
    token: str | None = field(default=None, repr=False)
    """From `host`, `join` and `rematch`: the secret with which `rejoin` returns to the seat."""
    name1: str | None = None
    name2: str | None = None


@dataclass(frozen=True, kw_only=True, repr=False)
class Event(State):
    """What someone else did at the table, and the state after it."""

    type: str
    table: str
    seat: int | None = None
    name: str | None = None
    move: str | None = None
    result: str | None = None
    ship: str | None = None
    attacker: str | None = None
    defender: str | None = None


def typed(kind: type[R], fields: Mapping[str, Value]) -> R:
    known = kind.__dataclass_fields__.keys() & fields.keys()
    return kind(fields, **{name: fields[name] for name in known})
