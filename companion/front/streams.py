"""Tells open pages of each new revision, as server-sent events.

The process watches the database on behalf of all its pages. So it sees what another process or a command has
saved, and nothing that saves has to announce it.
"""

import asyncio
import json
import logging
from collections.abc import Awaitable, Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

from django.db import DatabaseError, connection

from companion.front.bodies import Receive
from league.views.phones.live import Follower, news_for

Send = Callable[[Mapping[str, Any]], Awaitable[None]]

LOOK_EVERY_SECONDS = 0.05
# static/scripts/updates.js gives up on a stream that is silent for a little longer than this.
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

    def event(self) -> bytes:
        answer = {"revision": self.follower.revision, "mark": self.follower.mark}
        return f"data: {json.dumps(answer)}\n\n".encode()


class Streams:
    def __init__(self) -> None:
        self._open: set[_Stream] = set()
        self._thread = ThreadPoolExecutor(1, "streams")
        self._saved_here = asyncio.Event()
        self._watching: asyncio.Task[None] | None = None

    def look_now(self) -> None:
        self._saved_here.set()

    async def hold(self, follower: Follower, receive: Receive, send: Send) -> None:
        stream = _Stream(follower)
        self._open.add(stream)
        if self._watching is None or self._watching.done():
            self._watching = asyncio.create_task(self._watch())
        # The body has been read, so all that can still come is word that the page has gone.
        gone = asyncio.ensure_future(receive())
        gone.add_done_callback(lambda _: stream.tell(None))
        try:
            while stream.is_open:
                await send({"type": "http.response.body", "body": stream.event(), "more_body": True})
                await _pause(stream.has_news, REPEAT_EVERY_SECONDS)
            if not gone.done():
                await send({"type": "http.response.body"})
        finally:
            self._open.discard(stream)
            gone.cancel()

    async def _watch(self) -> None:
        try:
            while streams := list(self._open):
                followers = [stream.follower for stream in streams]
                news = await asyncio.wrap_future(self._thread.submit(_look, followers))
                for place, revision in news.items():
                    streams[place].tell(revision)
                await _pause(self._saved_here, LOOK_EVERY_SECONDS)
        finally:
            # A stream that nobody watched for would go on repeating an old revision.
            for stream in self._open:
                stream.tell(None)


def _look(followers: list[Follower]) -> Mapping[int, int | None]:
    try:
        return news_for(followers)
    except DatabaseError as error:
        _log.error("Ringside cannot look for changes: %s", error)
        connection.close()
        return dict.fromkeys(range(len(followers)))


async def _pause(until: asyncio.Event, seconds: float) -> None:
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await until.wait()
    until.clear()
