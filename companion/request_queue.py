"""Lets quick requests run one after another, in the order they came.

SQLite gives up the interpreter lock at every row, so requests that overlap spend much of their time handing it
back and forth. A turn runs out, so that a backup or an upload holds nobody up.

This wraps a WSGI application. `ringside serve` uses companion/front/turns.py instead.
"""

import threading
import time
from collections.abc import Iterable
from dataclasses import dataclass, field
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment


@dataclass
class _Turn:
    begun: threading.Event = field(default_factory=threading.Event)
    over: threading.Event = field(default_factory=threading.Event)
    runs_out_at: float = 0.0


class TakingTurns:
    def __init__(self, site: WSGIApplication, *, seconds: float = 0.04) -> None:
        self._site, self._seconds = site, seconds
        self._joining = threading.Lock()
        self._last: _Turn | None = None

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        turn = _Turn()
        with self._joining:
            ahead, self._last = self._last, turn
        if ahead:
            ahead.begun.wait()
            ahead.over.wait(max(ahead.runs_out_at - time.monotonic(), 0))
        turn.runs_out_at = time.monotonic() + self._seconds
        turn.begun.set()
        try:
            return self._site(environ, start_response)
        finally:
            turn.over.set()
