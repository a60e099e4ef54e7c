"""The asynchronous front. It waits on phones, so that Django's threads never do."""

import asyncio
import io
from collections import deque
from collections.abc import AsyncIterator, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, closing
from typing import IO, Any

from django.core import signals
from django.core.handlers.asgi import ASGIRequest
from django.core.handlers.base import BaseHandler
from django.db import close_old_connections, connection
from django.http import HttpResponse, HttpResponseBadRequest, HttpResponseBase, StreamingHttpResponse

from companion.front.bodies import FOR_ANYONE, Body, Receive, SizeLimit, is_upload, receive_whole, size_limit
from companion.front.streams import Send, Streams
from league.devices.views.live import HOLDS_STREAMS, StreamResponse
from league.web.responses import whole_number

_TURN_SECONDS = 0.06
_CHUNK_BYTES = 256 * 1024
_LONGEST_SEND_SECONDS = 120


class Front:
    """Takes in a whole request, runs Django on it in its turn, and sends the answer."""

    def __init__(self) -> None:
        self._site = BaseHandler()
        self._site.load_middleware()
        self.streams = Streams()
        # Requests that wait on PostgreSQL gain by overlapping.
        self._turns = Turns(seconds=_TURN_SECONDS if connection.vendor == "sqlite" else 0)
        # Apart, so that pages open while saves wait for the database, and saves go in
        # while photos are read.
        self._pages = ThreadPoolExecutor(4, "pages")
        self._saves = ThreadPoolExecutor(4, "saves")
        self._uploads = ThreadPoolExecutor(2, "uploads")

    async def __call__(self, scope: dict[str, Any], receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            raise ValueError(f"Ringside serves HTTP only, not {scope['type']}.")
        response = await self._respond(scope, receive)
        head = {"status": response.status_code, "headers": _headers(response)}
        await send({"type": "http.response.start", **head})
        if isinstance(response, StreamResponse):
            await self.streams.hold(response.follower, receive, send)
        elif isinstance(response, HttpResponse):
            await send({"type": "http.response.body", "body": response.content})
        elif isinstance(response, StreamingHttpResponse):
            await _send_file(response, send)

    async def _respond(self, scope: dict[str, Any], receive: Receive) -> HttpResponseBase:
        try:
            unread = _request(scope, io.BytesIO())
        except UnicodeDecodeError:
            return HttpResponseBadRequest()
        is_save = unread.method == "POST"
        threads = self._pages
        if is_save:
            threads = self._uploads if is_upload(unread.content_type or "") else self._saves
        promised = whole_number(unread.headers.get("Content-Length"))
        with closing(Body(await self._size_limit(unread, promised), promised or 0)) as body:
            await receive_whole(body, receive)
            async with self._turns.take(is_save=is_save):
                response = await asyncio.wrap_future(threads.submit(self._run_django, scope, body))
        if is_save:
            self.streams.look_now()
        return response

    async def _size_limit(self, unread: ASGIRequest, promised: int | None) -> SizeLimit:
        """An ordinary save is small, and costs no look at who is sending it."""
        is_small = promised is not None and promised <= FOR_ANYONE.most_bytes
        if is_small or unread.method != "POST":
            return FOR_ANYONE
        return await asyncio.wrap_future(self._pages.submit(size_limit, unread))

    def _run_django(self, scope: dict[str, Any], body: Body) -> HttpResponseBase:
        request = _request(scope, body.file)
        request.META |= body.finish() | {HOLDS_STREAMS: True}
        signals.request_started.send(sender=type(self), scope=scope)
        response = self._site.get_response(request)
        if isinstance(response, StreamResponse):
            del response["Content-Length"]
        if response.streaming:
            close_old_connections()
        else:
            response.close()
        return response


class Turns:
    """Lets quick requests run one at a time, with saves in a queue of their own.

    SQLite gives up the interpreter lock at every row, so requests that overlap spend much of
    their time handing it back and forth. A turn runs out, so a backup holds nobody up.
    """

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
        """If it is still the current one, starts the next."""
        if turn is not self._current:
            return
        self._current = None
        while waiting := self._next_queue():
            turn = waiting.popleft()
            if not turn.cancelled():
                self._current, self._pages_are_next = turn, waiting is self._saves
                turn.set_result(None)
                turn.get_loop().call_later(self._seconds, self._end, turn)
                return

    def _next_queue(self) -> deque[asyncio.Future[None]]:
        """They alternate, so that neither starves."""
        if self._pages_are_next and self._pages:
            return self._pages
        return self._saves or self._pages


def _request(scope: dict[str, Any], body: IO[bytes]) -> ASGIRequest:
    request = ASGIRequest(scope, body)
    # HTTP/2 may send each cookie apart, and Django would join them with commas.
    cookies = [value for name, value in scope["headers"] if name == b"cookie"]
    request.META["HTTP_COOKIE"] = b"; ".join(cookies).decode("latin-1")
    return request


def _headers(response: HttpResponseBase) -> list[tuple[bytes, bytes]]:
    cookies = [("set-cookie", cookie.OutputString()) for cookie in response.cookies.values()]
    headers = [*response.items(), *cookies]
    return [(name.lower().encode(), value.encode("latin-1")) for name, value in headers]


async def _send_file(response: StreamingHttpResponse, send: Send) -> None:
    pieces = iter(response)
    try:
        while chunk := await asyncio.to_thread(_next_chunk, pieces):
            async with asyncio.timeout(_LONGEST_SEND_SECONDS):
                await send({"type": "http.response.body", "body": chunk, "more_body": True})
        await send({"type": "http.response.body"})
    except TimeoutError:
        pass
    finally:
        await asyncio.to_thread(response.close)


def _next_chunk(pieces: Iterator[bytes]) -> bytes:
    chunk = bytearray()
    for piece in pieces:
        chunk += piece
        if len(chunk) >= _CHUNK_BYTES:
            break
    return bytes(chunk)
