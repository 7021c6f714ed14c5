from __future__ import annotations

import contextlib

from ._errors import EngineTerminatedError
from ._exchange import Exchange, Infos
from ._replies import Info


class Analysis:
    """A search in the background, from `Engine.analyze`: an iterator over its lines.

    It ends at its limit, at `stop`, at the end of its `with` block, or when the game changes.
    """

    def __init__(self, exchange: Exchange, infos: Infos) -> None:
        self._exchange = exchange
        self._infos = infos

    def __iter__(self) -> Analysis:
        return self

    def __next__(self) -> Info:
        infos = self._infos
        self._exchange.until(lambda: infos.unread or infos.last, None)
        if not infos.unread:
            raise StopIteration
        return infos.unread.popleft()

    def __enter__(self) -> Analysis:
        return self

    def __exit__(self, *_: object) -> None:
        with contextlib.suppress(EngineTerminatedError):
            self.stop()

    def stop(self) -> Info:
        """Ends the search if it still runs, and gives its last line."""
        if not self._infos.last:
            self._exchange.ask("stop")
        return self.wait()

    def wait(self, timeout: float | None = None) -> Info:
        """Gives the last line, or raises `TimeoutError` after so many seconds and searches on."""
        return self._exchange.until(lambda: self._infos.last, timeout)
