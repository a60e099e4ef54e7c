"""The asynchronous front. It does all the waiting on phones, so that Django's threads never do."""

import asyncio
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from typing import Any

from django.core import signals
from django.core.handlers.asgi import ASGIRequest
from django.core.handlers.base import BaseHandler
from django.db import close_old_connections, connection
from django.http import HttpResponse, HttpResponseBadRequest, HttpResponseBase, StreamingHttpResponse

from companion.front.bodies import Body, Receive, is_upload, receive_whole
from companion.front.streams import Send, Streams
from companion.front.turns import Turns
from league.devices.views.live import HOLDS_STREAMS, StreamResponse

_TURN_SECONDS = 0.06
_CHUNK_BYTES = 256 * 1024
_LONGEST_SEND_SECONDS = 120


class Front:
    def __init__(self) -> None:
        self._site = BaseHandler()
        self._site.load_middleware()
        self.streams = Streams()
        # Requests that wait on PostgreSQL gain by overlapping.
        self._turns = Turns(seconds=_TURN_SECONDS if connection.vendor == "sqlite" else 0)
        # Apart, so that pages open while saves wait for the database, and saves go in while photos are read.
        self._pages = ThreadPoolExecutor(4, "pages")
        self._saves = ThreadPoolExecutor(4, "saves")
        self._uploads = ThreadPoolExecutor(2, "uploads")

    async def __call__(self, scope: dict[str, Any], receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            raise ValueError(f"Ringside serves HTTP only, not {scope['type']}.")
        response = await self._respond(scope, receive)
        await send(
            {"type": "http.response.start", "status": response.status_code, "headers": _headers(response)}
        )
        if isinstance(response, StreamResponse):
            await self.streams.hold(response.follower, receive, send)
        elif isinstance(response, HttpResponse):
            await send({"type": "http.response.body", "body": response.content})
        elif isinstance(response, StreamingHttpResponse):
            await _send_file(response, send)

    async def _respond(self, scope: dict[str, Any], receive: Receive) -> HttpResponseBase:
        headers = {name: value.decode("latin-1") for name, value in scope["headers"]}
        content_type = headers.get(b"content-type", "")
        is_save = scope["method"] == "POST"
        threads = self._pages if not is_save else self._uploads if is_upload(content_type) else self._saves
        with closing(Body(content_type, headers.get(b"content-length", ""))) as body:
            await receive_whole(body, receive)
            async with self._turns.take(is_save=is_save):
                response = await asyncio.wrap_future(threads.submit(self._run_django, scope, body))
        if is_save:
            self.streams.look_now()
        return response

    def _run_django(self, scope: dict[str, Any], body: Body) -> HttpResponseBase:
        try:
            request = ASGIRequest(scope, body.file)
        except UnicodeDecodeError:
            return HttpResponseBadRequest()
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


def _headers(response: HttpResponseBase) -> list[tuple[bytes, bytes]]:
    cookies = [("set-cookie", cookie.OutputString()) for cookie in response.cookies.values()]
    return [(name.lower().encode(), value.encode("latin-1")) for name, value in (*response.items(), *cookies)]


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
