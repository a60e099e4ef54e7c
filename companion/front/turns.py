"""Lets quick requests run one at a time, with saves in a queue of their own.

SQLite gives up the interpreter lock at every row, so requests that overlap spend much of their time handing it
back and forth. A turn runs out, so that a backup or an import holds nobody up.
"""

import asyncio
from collections import deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager


class Turns:
    def __init__(self, *, seconds: float) -> None:
        self._seconds = seconds
        self._current: asyncio.Future[None] | None = None
        self._saves: deque[asyncio.Future[None]] = deque()
        self._pages: deque[asyncio.Future[None]] = deque()
        self._pages_are_next = False

    @asynccontextmanager
    async def take(self, *, is_save: bool) -> AsyncIterator[None]:
        turn = asyncio.get_running_loop().create_future()
        (self._saves if is_save else self._pages).append(turn)
        self._end(None)
        try:
            await turn
            yield
        finally:
            self._end(turn)

    def _end(self, turn: asyncio.Future[None] | None) -> None:
        """If it is still the current one, starts the next. The queues alternate, so that neither starves."""
        if turn is not self._current:
            return
        self._current = None
        while waiting := (self._pages_are_next and self._pages) or self._saves or self._pages:
            if not (turn := waiting.popleft()).cancelled():
                self._current, self._pages_are_next = turn, waiting is self._saves
                turn.set_result(None)
                turn.get_loop().call_later(self._seconds, self._end, turn)
                return
