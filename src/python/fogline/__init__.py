"""Sea Battle and Stratego from Python: drive the Fogline engine, or write a bot.

    with fogline.Engine() as engine:
        engine.new("seabattle", variant="classic")
        print(engine.move(engine.go(movetime=100).move).result)

`fogline.rl` has environments for reinforcement learning.
"""

from ._analysis import Analysis
from ._bot import Bot, Turn
from ._engine import Engine
from ._errors import EngineError, EngineTerminatedError
from ._replies import Choice, Event, Info, Played, Reply, State, Table, Value, View
from ._requests import Argument, Limits

__all__ = [
    "Analysis",
    "Argument",
    "Bot",
    "Choice",
    "Engine",
    "EngineError",
    "EngineTerminatedError",
    "Event",
    "Info",
    "Limits",
    "Played",
    "Reply",
    "State",
    "Table",
    "Turn",
    "Value",
    "View",
]
