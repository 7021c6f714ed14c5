from __future__ import annotations

import os
import weakref
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any, Literal, cast

from ._analysis import Analysis
from ._connection import Child, Connection, Remote
from ._exchange import Exchange
from ._program import program
from ._replies import Choice, Event, Info, Played, R, Reply, State, Table, View, typed
from ._requests import Argument, Limits, request_line

if TYPE_CHECKING:
    from typing_extensions import Self, Unpack

FileName = str | os.PathLike[str]
Viewer = int | Literal["public"] | None


class Engine:
    """A running engine. Its methods are the protocol's requests, and `send` makes any other.

    Keywords are a request's keys: `max_plies=9` is sent as `max-plies=9`, `from_` as `from`, and
    None not at all. An `error` reply raises `EngineError`. Threads that share an engine take turns.
    """

    def __init__(
        self,
        command: FileName | Sequence[FileName] | None = None,
        on_info: Callable[[Info], object] | None = None,
        *,
        timeout: float | None = None,
    ) -> None:
        """Starts `command`, a program or a list with its arguments; by default this package's.

        `on_info` gets each line of an analysis as it is read. A request that has no reply after
        `timeout` seconds is stopped and raises `TimeoutError`, and the engine stays usable.
        """
        command = program() if command is None else command
        words = [command] if isinstance(command, str | os.PathLike) else command
        self._own(Exchange(Child([*words, "--json"]), on_info, timeout))

    @classmethod
    def connect(
        cls,
        address: str,
        on_info: Callable[[Info], object] | None = None,
        *,
        timeout: float | None = None,
    ) -> Self:
        """Connects to a server at `HOST` or `HOST:PORT`."""
        engine = cls.__new__(cls)
        engine._own(Exchange(Remote(address, timeout), on_info, timeout))
        try:
            engine.set(format="json")
        except BaseException:
            engine.close()
            raise
        return engine

    def _own(self, exchange: Exchange) -> None:
        self._exchange = exchange
        # On the exchange, since an analysis may outlive its engine.
        weakref.finalize(exchange, exchange.connection.close)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Ends the program, or the connection. It may be repeated."""
        self._exchange.connection.close()

    def send(self, command: str, /, *words: Argument, **keys: Argument) -> Reply:
        """Sends any request, and waits for its reply."""
        return Reply(self._exchange.ask(request_line(command, words, keys)))

    def _ask(self, kind: type[R], command: str, /, *words: Argument, **keys: Argument) -> R:
        return typed(kind, self._exchange.ask(request_line(command, words, keys)))

    def ping(self) -> None:
        """Sends `isready`."""
        self._exchange.ask("isready")

    def set(self, **options: Argument) -> None:
        """Sets options, such as `level` and `threads`. They outlast `new`."""
        self.send("set", **options)

    # Playing

    def new(self, game: str, **keys: Argument) -> State:
        """Starts `seabattle` or `stratego`: as the referee, or with `seat` as that player."""
        return self._ask(State, "new", game, **keys)

    def setup(self, layout: str | Iterable[str] | None = None, **keys: Argument) -> str:
        """Sets a layout, or with `style` deals one. It gives the layout that the seat then has."""
        return self.send("setup", layout=layout, **keys).text("layout")

    def position(self, **keys: Argument) -> State:
        """Makes the game start from a position, such as `misses=["A1"], hits=["C3", "C4"]`."""
        if all(value is None for key, value in keys.items() if key not in ("seat", "reveal")):
            raise ValueError("a position needs keys; send('position') gives the present one")
        return self._ask(State, "position", **keys)

    def move(self, move: str | Iterable[str], **keys: Argument) -> Played:
        """Plays a move, or the squares of a salvo. A seat gives what it was told, as `result`."""
        return self._ask(Played, "move", move, **keys)

    def undo(self, steps: int | None = None, *, seat: int | None = None) -> State:
        """Takes back one step, so many, or all since `seat` was last on turn."""
        return self._ask(State, "undo", steps, seat=seat)

    def resign(self, *, seat: int | None = None) -> State:
        return self._ask(State, "resign", seat=seat)

    # Looking

    def status(self) -> State:
        return self._ask(State, "status")

    def moves(self, from_: str | None = None) -> list[str]:
        """The legal moves, or those of the piece on one square. For a salvo, the open squares."""
        return self.send("moves", from_=from_).words("moves")

    def view(self, *, seat: Viewer = None, **keys: Argument) -> View:
        """What a seat knows: by default the seat held, and for a referee seat 1."""
        return self._ask(View, "view", seat=seat, **keys)

    def board(self, *, seat: Viewer = None, **keys: Argument) -> str:
        """The same as a picture, to print."""
        return "\n".join(self.send("board", seat=seat, **keys).body)

    def record(self, *, seat: int | None = None) -> str:
        """The game as the text of a file that `load` reads."""
        return "".join(line + "\n" for line in self.send("record", seat=seat).body)

    def save(self, file: FileName, *, seat: int | None = None) -> None:
        self.send("save", os.path.abspath(file), seat=seat)

    def load(self, file: FileName) -> State:
        """Opens a record, or another program's game."""
        return self._ask(State, "load", os.path.abspath(file))

    # Thinking

    def go(self, **limits: Unpack[Limits]) -> Choice:
        """The engine's choice for the seat on turn. It is not played."""
        return self._ask(Choice, "go", **limits)

    def hint(self, **limits: Unpack[Limits]) -> Choice:
        """The same, with the chance of winning and the reason."""
        return self._ask(Choice, "hint", **limits)

    def auto(self, plies: int | Literal["all"] = 1, **limits: Unpack[Limits]) -> Played:
        """A referee chooses and plays so many moves. It gives the last."""
        return self._ask(Played, "auto", plies=plies, **limits)

    def analyze(self, **limits: Unpack[Limits]) -> Analysis:
        """Starts to think in the background. Other requests are answered meanwhile."""
        with self._exchange.lock:
            self.send("analyze", **limits)
            return self._analysis()

    def wait(self, timeout: float | None = None) -> Info:
        """Waits for the end of the latest analysis, and gives its last line."""
        return self._analysis().wait(timeout)

    def _analysis(self) -> Analysis:
        if not self._exchange.analysis:
            self.ping()  # An engine that has gone is the greater news.
            raise RuntimeError("there is nothing to wait for: no analysis has been started")
        return Analysis(self._exchange, self._exchange.analysis)

    def odds(self, *, seat: int | None = None) -> dict[str, Any]:
        """For each square, the chance of a ship; in Stratego, a dict of each rank's chance."""
        return cast(dict[str, Any], self.send("odds", seat=seat).fields["odds"])

    def count(self, *, seat: int | None = None) -> int:
        """Sea Battle: how many enemy layouts fit the answers."""
        return int(self.send("count", seat=seat).text("count"))

    def sample(self, n: int = 1, *, seat: int | None = None) -> list[str]:
        """Hidden sides, drawn from the seat's beliefs."""
        return self.send("sample", n=n, seat=seat).body

    # At a server

    def host(self, game: str, **keys: Argument) -> Table:
        """Opens a table and sits down. `opponent="engine"` fills the other seat."""
        return self._sit("host", game, **keys)

    def join(self, table: str, *, name: str | None = None) -> Table:
        return self._sit("join", table, name=name)

    def rejoin(self, token: str) -> Table:
        return self._sit("rejoin", token)

    def watch(self, table: str) -> Table:
        return self._sit("watch", table)

    def _sit(self, command: str, word: str, /, **keys: Argument) -> Table:
        with self._exchange.lock:
            table = self._ask(Table, command, word, **keys)
            self._exchange.events.clear()  # They are from an earlier table.
            return table

    def ready(self) -> State:
        """Ends this seat's setup."""
        return self._ask(State, "ready")

    def draw(self, yes: bool = True) -> State:
        """Offers or accepts a draw, or with `False` declines or withdraws an offer."""
        return self._ask(State, "draw", "yes" if yes else "no")

    def claim(self) -> State:
        """Wins against an opponent who has stayed away, or before the start frees that seat."""
        return self._ask(State, "claim")

    def cancel(self) -> None:
        """Before the start: removes the host's table, or gives up a guest's seat."""
        self.send("cancel")

    def rematch(self) -> Table | None:
        """Asks for a rematch, and sits down at it if the opponent has asked too.

        Otherwise it returns None: call it again after the next `rematch` event.
        """
        reply = self.send("rematch")
        if "token" not in reply.fields:
            return None
        token = reply.text("token")
        return replace(self.rejoin(token), token=token)

    def leave(self) -> None:
        self.send("leave")

    def event(self, timeout: float | None = None) -> Event:
        """The next event at the table. It raises `TimeoutError` after so many seconds."""
        events = self._exchange.events
        return self._exchange.until(lambda: events.popleft() if events else None, timeout)


def borrowed_engine(connection: Connection) -> Engine:
    """An engine over a connection that someone else will close."""
    engine = Engine.__new__(Engine)
    engine._exchange = Exchange(connection)
    return engine
