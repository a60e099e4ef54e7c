"""Tells open pages of each new revision, as server-sent events.

The process watches the database on behalf of all its pages. So it sees what another
process or a command has saved, and nothing that saves has to announce it.
"""

import asyncio
import json
import logging
import threading
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from django.db import close_old_connections, connection

from companion.front.bodies import Receive
from league.devices.views.live import Follower, all_revisions, revision_if_let_in

Send = Callable[[Mapping[str, Any]], Awaitable[None]]

LOOK_EVERY_SECONDS = 0.05
# static/scripts/devices/updates.js gives up on a stream that is silent for a little longer than this.
REPEAT_EVERY_SECONDS = 5

_log = logging.getLogger(__name__)


@dataclass(eq=False)
class _Stream:
    follower: Follower
    is_open: bool = True
    has_news: asyncio.Event = field(default_factory=asyncio.Event)

    def tell(self, revision: int | None) -> None:
        """None ends the stream. The page then polls, and learns why."""
        if revision is None:
            self.is_open = False
        else:
            self.follower = replace(self.follower, revision=revision)
        self.has_news.set()

    async def pause(self) -> None:
        repeating = asyncio.get_running_loop().call_later(REPEAT_EVERY_SECONDS, self.has_news.set)
        await self.has_news.wait()
        self.has_news.clear()
        repeating.cancel()

    def event(self) -> bytes:
        answer = {"revision": self.follower.revision, "mark": self.follower.mark}
        return f"data: {json.dumps(answer)}\n\n".encode()


class Streams:
    """The open streams, and the one thread that watches the database for them."""

    def __init__(self) -> None:
        self._open: set[_Stream] = set()
        self._nudged = threading.Event()
        self._watcher: threading.Thread | None = None
        self._is_ending = False

    def look_now(self) -> None:
        """Cuts short the watcher's pause, as after a save by this process."""
        self._nudged.set()

    def end_all(self) -> None:
        """Ends them, and any that open later. Any thread may call this."""
        self._is_ending = True
        self.look_now()

    async def hold(self, follower: Follower, receive: Receive, send: Send) -> None:
        """Sends one page its events, until it goes or its stream is ended."""
        stream = _Stream(follower)
        self._open.add(stream)
        if self._watcher is None:
            loop = asyncio.get_running_loop()
            self._watcher = threading.Thread(target=self._watch, args=[loop], daemon=True)
            self._watcher.start()
        self.look_now()
        # The body has been read, so all that can still come is word that the page has gone.
        gone = asyncio.ensure_future(receive())
        gone.add_done_callback(lambda _: stream.tell(None))
        try:
            while stream.is_open:
                await send({"type": "http.response.body", "body": stream.event(), "more_body": True})
                await stream.pause()
            if not gone.done():
                await send({"type": "http.response.body"})
        finally:
            self._open.discard(stream)
            gone.cancel()

    def _watch(self, loop: asyncio.AbstractEventLoop) -> None:
        seen = None
        while True:
            if not self._open:
                close_old_connections()
            if self._nudged.wait(LOOK_EVERY_SECONDS if self._open else None):
                self._nudged.clear()
                seen = None
            try:
                if self._open and self._is_ending:
                    loop.call_soon_threadsafe(_tell_each, dict.fromkeys(self._open.copy()))
                elif self._open and (now := all_revisions()) != seen:
                    seen = now
                    loop.call_soon_threadsafe(_tell_each, self._news(now))
            except Exception as error:
                # A stream that nobody watched for would go on repeating an old revision.
                _log.error("Ringside cannot look for changes: %r", error)
                connection.close()
                loop.call_soon_threadsafe(_tell_each, dict.fromkeys(self._open.copy()))

    def _news(self, revisions: dict[int, int]) -> dict[_Stream, int | None]:
        """What to tell each stream that is behind."""
        news = {}
        for stream in self._open.copy():
            follower = stream.follower
            if revisions.get(follower.campaign_id) != follower.revision:
                news[stream] = revision_if_let_in(follower)
        return news


def _tell_each(news: dict[_Stream, int | None]) -> None:
    for stream, revision in news.items():
        stream.tell(revision)
