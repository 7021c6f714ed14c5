"""A bot is one method in front of an engine, which keeps the game and speaks the protocol."""

import abc
import contextlib
import re
import sys
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import IO, cast

from ._engine import Engine
from ._errors import EngineError, EngineTerminatedError
from ._relay import Relay
from ._replies import Value, View
from ._requests import REQUEST, SPACE, Limits, command_of
from ._stdio import private_stdout, text_stdin

LONGEST_LINE = 65_536
KEY = re.compile(rf'[{SPACE}](?:#.*|([a-zA-Z]+)=(?:"([^"]*)"|([^{SPACE}]*)))')
LEVEL = re.compile(r'\blevel=("?)(?:random|easy|medium|hard)\1', re.IGNORECASE)

Fields = Mapping[str, Value]


@dataclass(frozen=True, kw_only=True)
class Turn:
    """What a bot has to choose its move by."""

    moves: list[str]
    """The legal moves. In a salvo, the squares that may still be added."""
    chosen: list[str]
    """In a salvo, the squares so far."""
    view: View
    """What the seat knows."""
    limits: Limits
    """Those of `movetime`, `time`, `inc`, `nodes` and `level` that were sent."""
    engine: Engine
    """Holds this game. Ask it for `odds`, a `sample` or a `hint`, but leave its game as it is."""


class Bot(abc.ABC):
    """A player for matches and tables. Override `go`, and call `run`.

    class Reckless(fogline.Bot):
        def go(self, turn):
            return self.random.choice(turn.moves)

    Reckless().run()
    """

    name: str = ""
    """What `hello` calls it; by default, the name of the class."""
    games: Sequence[str] = ("seabattle", "stratego")
    """The games that it plays."""
    random: Random = Random()
    """Seeded from the game's seed and ply, so that a match can be repeated."""

    @abc.abstractmethod
    def go(self, turn: Turn) -> str | Iterable[str]:
        """Gives one of `turn.moves`. For a salvo it is called until it has given enough squares."""

    def setup(self, view: View) -> str | None:
        """Gives a layout, or None to let the engine deal one."""
        return None

    def new_game(self, view: View) -> None:  # noqa: B027
        """Is called when a game starts, before the setups."""

    def game_over(self, view: View) -> None:  # noqa: B027
        """Is called when the referee declares the result."""

    def run(self) -> None:
        """Answers requests on stdin until `quit` or their end. Meanwhile `print` goes to stderr."""
        with contextlib.suppress(BrokenPipeError), private_stdout() as client:
            relay = Relay(client, as_json="--json" in sys.argv[1:])
            try:
                _Driver(self, relay).serve(text_stdin())
            except EngineTerminatedError:
                if not relay.client_has_gone:
                    raise
            finally:
                relay.close()


class _Driver:
    """Answers the requests that concern a bot, and leaves the rest to the engine."""

    def __init__(self, bot: Bot, relay: Relay) -> None:
        self._bot = bot
        self._relay = relay
        self._games = [bot.games] if isinstance(bot.games, str) else list(bot.games)
        self._seed: str | None = None
        self._handlers = {
            "hello": self._hello,
            "new": self._new,
            "setup": self._setup,
            "go": self._go,
            "end": self._end,
        }

    def serve(self, source: IO[str]) -> None:
        starts_line = True
        while text := source.readline(LONGEST_LINE):
            line = text.removesuffix("\n")
            whole = starts_line and len(text) < LONGEST_LINE
            command = command_of(line) if whole else ""
            request = REQUEST.match(line)
            if request and command in self._handlers:
                self._answer(request["id"], command, request["rest"])
            else:
                self._relay.forward(text)
            if request and command == "quit" and request["rest"].lstrip(SPACE)[:1] in ("", "#"):
                break
            starts_line = text.endswith("\n")
        self._relay.finish()

    def _answer(self, id: str | None, command: str, rest: str) -> None:
        with self._relay.borrow() as engine:
            try:
                self._relay.reply(id, self._handlers[command](engine, rest))
            except EngineError as error:
                self._relay.reply(id, error)

    def _hello(self, engine: Engine, rest: str) -> Fields:
        name = self._bot.name or type(self._bot).__name__
        return {**engine.send("hello" + rest).fields, "name": name, "games": [*self._games]}

    def _new(self, engine: Engine, rest: str) -> Fields:
        if not set(re.findall(r"\w+", rest.lower())) & set(self._games):
            raise EngineError("unsupported", f"this bot plays only {' and '.join(self._games)}")
        reply = engine.send("new" + rest)
        self._seed = reply.text("seed")
        self._bot.new_game(self._seeded(engine.view()))
        return reply.fields

    def _setup(self, engine: Engine, rest: str) -> Fields:
        dealt = engine.send("setup" + rest)
        if "style" in _keys(rest):
            seat = dealt.number("seat")
            layout = self._bot.setup(self._seeded(engine.view(seat=seat)))
            if layout is not None:
                return engine.send("setup", seat=seat, layout=layout).fields
        return dealt.fields

    def _go(self, engine: Engine, rest: str) -> Fields:
        keys = _keys(rest)
        # The engine finds any fault in the request, at a level that takes no time.
        at_random, had_level = LEVEL.subn("level=random", rest)
        engine.send("go" + ("" if had_level else " level=random") + at_random)
        view = self._seeded(engine.view(seat=engine.status().turn))
        moves = _allowed(engine, keys.get("moves"))
        chosen: list[str] = []
        while (wanted := (view.salvo or 1) - len(chosen)) > 0:
            left = [move for move in moves if move not in chosen]
            turn = Turn(
                moves=[*left], chosen=[*chosen], view=view, limits=_limits(keys), engine=engine
            )
            chosen += _checked(self._bot.go(turn), left, wanted)
        return {"move": ",".join(chosen)}

    def _end(self, engine: Engine, rest: str) -> Fields:
        reply = engine.send("end" + rest)
        self._bot.game_over(engine.view())
        return reply.fields

    def _seeded(self, view: View) -> View:
        self._bot.random.seed(self._seed and f"{self._seed} {view.seat} {view.ply}")
        return view


def _keys(text: str) -> dict[str, str]:
    return {key.lower(): quoted or bare for key, quoted, bare in KEY.findall(text) if key}


def _limits(keys: Mapping[str, str]) -> Limits:
    numbers = {key: int(keys[key]) for key in ("movetime", "time", "inc", "nodes") if key in keys}
    level = {"level": keys["level"].lower()} if "level" in keys else {}
    return cast(Limits, {**numbers, **level})


def _allowed(engine: Engine, listed: str | None) -> list[str]:
    """The legal moves that `go` lists, as the engine spells them."""
    legal = engine.moves()
    if listed is None:
        return legal
    named = set(listed.upper().split(",")) - {""}
    named |= {engine.go(moves=[move], level="random").move for move in named - set(legal)}
    return [move for move in legal if move in named]


def _checked(answer: object, legal: list[str], most: int) -> list[str]:
    given = answer.split(",") if isinstance(answer, str) else answer
    moves = [str(move) for move in given] if isinstance(given, Iterable) else []
    if 0 < len(moves) <= most and len(set(moves) & set(legal)) == len(moves):
        return moves
    expected = "one" if most == 1 else f"1 to {most} different squares"
    raise ValueError(f"go returned {answer!r}, but must return {expected} of turn.moves")
