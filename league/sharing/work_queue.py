"""A queue of jobs that a second process helps with.

That process loads this file before Django is set up, so it can import no models.
"""

import multiprocessing
import signal
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from typing import Generic, TypeVar

import django

from league.processes import exit_with_parent

_Job = TypeVar("_Job")
_Result = TypeVar("_Result")

# Enough to keep the other process busy while this one is on a long job.
_BATCHES_AWAY, _LARGEST_BATCH = 6, 30


class WorkQueue(Generic[_Job, _Result]):
    """`here` does one job, and `elsewhere` does a batch of them in the other process.

    If that process fails, or cannot start, everything that is left is done here.
    """

    def __init__(
        self, here: Callable[[_Job], _Result], elsewhere: Callable[[list[_Job]], list[_Result]] | None
    ) -> None:
        self.waiting: deque[_Job] = deque()
        self._here, self._elsewhere = here, elsewhere
        self._away: deque[tuple[list[_Job], Future[list[_Result]]]] = deque()
        self._other: ProcessPoolExecutor | None = None

    def results(self) -> Iterator[_Result]:
        """In no fixed order. More jobs may be added to `waiting` between them."""
        while self.waiting or self._away:
            self._hand_over()
            if self._away and (self._away[0][1].done() or not self.waiting):
                yield from self._take_back()
            else:
                yield self._here(self.waiting.popleft())

    def close(self) -> None:
        if self._other:
            self._other.shutdown(cancel_futures=True)

    def _hand_over(self) -> None:
        while self._elsewhere and len(self._away) < _BATCHES_AWAY:
            # Batches shrink towards the end, so that both processes finish together.
            size = min(len(self.waiting) // (2 * _BATCHES_AWAY), _LARGEST_BATCH)
            if not size:
                return
            # The newest are likeliest to need what that process has just read.
            batch = [self.waiting.pop() for _ in range(size)]
            try:
                self._other = self._other or _second_process()
                self._away.append((batch, self._other.submit(self._elsewhere, batch)))
            except (OSError, RuntimeError):
                self._do_without(batch)

    def _take_back(self) -> list[_Result]:
        batch, results = self._away.popleft()
        if results.exception() is None:
            return results.result()
        self._do_without(batch)
        return []

    def _do_without(self, batch: list[_Job]) -> None:
        self._elsewhere = None
        self.waiting += batch


def _second_process() -> ProcessPoolExecutor:
    # A forked process would inherit the open database, which SQLite does not allow.
    return ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _set_up)


def _set_up() -> None:
    # Ctrl+C reaches both processes, and it is for the first to answer.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    exit_with_parent()
    django.setup()
