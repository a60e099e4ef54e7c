"""Takes in a request's whole body first, as Django would take part of a form for all of it."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from contextlib import closing, suppress
from http import HTTPStatus
from tempfile import SpooledTemporaryFile
from typing import IO, Any

from django.core.handlers.wsgi import WSGIHandler, WSGIRequest

from companion.front.sizes import FOR_ANYONE, SizeLimit, size_limit
from league.backups.reader import MEGABYTE
from league.storage_faults import FAILING, storage_fault
from league.web.not_saved import BODY_FAULT, NotSaved, not_stored
from league.web.responses import whole_number

Receive = Callable[[], Awaitable[Mapping[str, Any]]]

LONGEST_SILENCE_SECONDS = 20
SLOWEST_BYTES_A_SECOND = 2000
_DISCARDING_SECONDS = 5
_DISCARDING_SILENCE_SECONDS = 1

# Not 400 or 408: a phone keeps a result only when the answer is 500 or more.
CUT_OFF = NotSaved(
    HTTPStatus.SERVICE_UNAVAILABLE, "The connection dropped before all of it had arrived. Try again."
)


class Body:
    """In memory while it is small, and then in a temporary file. One with a `fault` is no use."""

    def __init__(self, limit: SizeLimit, promised: int) -> None:
        self.file = SpooledTemporaryFile(MEGABYTE)  # noqa: SIM115
        self.size = 0
        self.fault: NotSaved | None = None
        self.promised = promised
        self._limit = limit
        self._check_size(self.promised)

    def add(self, chunk: bytes) -> None:
        self.size += len(chunk)
        self._check_size(self.size)
        if not self.fault:
            try:
                self.file.write(chunk)
                self.file.flush()
            except OSError as error:
                self.fault = not_stored(storage_fault(error) or FAILING)

    def finish(self) -> dict[str, Any]:
        """Returns what the request's META must say about it."""
        if self.size < self.promised:
            self.fault = self.fault or CUT_OFF
        if self.fault:
            return {"CONTENT_LENGTH": "0", BODY_FAULT: self.fault}
        self.file.seek(0)
        return {"CONTENT_LENGTH": str(self.size)}

    def close(self) -> None:
        # Closing tries again to write whatever a full disk refused.
        with suppress(OSError):
            self.file.close()

    def _check_size(self, size: int) -> None:
        if size > self._limit.most_bytes:
            self.fault = self._limit.fault


async def receive_whole(body: Body, receive: Receive) -> None:
    """Fills the body from an ASGI connection, or leaves it with a fault."""
    clock = asyncio.get_running_loop().time
    began = clock()
    try:
        while not body.fault:
            # A trickle is never silent for long, so the whole body has a deadline too.
            due = min(clock(), began + body.size / SLOWEST_BYTES_A_SECOND)
            async with asyncio.timeout_at(due + LONGEST_SILENCE_SECONDS):
                message = await receive()
            if message["type"] == "http.disconnect":
                body.fault = CUT_OFF
            body.add(message.get("body", b""))
            if not message.get("more_body"):
                return
        await _discard_the_rest(receive)
    except TimeoutError:
        body.fault = body.fault or CUT_OFF


async def _discard_the_rest(receive: Receive) -> None:
    """A browser that is still sending does not read the answer."""
    is_sending = True
    async with asyncio.timeout(_DISCARDING_SECONDS):
        while is_sending:
            async with asyncio.timeout(_DISCARDING_SILENCE_SECONDS):
                is_sending = (await receive()).get("more_body", False)


class WholeBodyHandler(WSGIHandler):
    """For a WSGI server, which must itself give up on a sender that has stalled."""

    def __call__(self, environ: Any, start_response: Any) -> Any:
        promised = whole_number(str(environ.get("CONTENT_LENGTH", ""))) or 0
        limit = FOR_ANYONE
        if promised > limit.most_bytes:
            limit = size_limit(WSGIRequest(environ.copy()))
        with closing(Body(limit, promised)) as body:
            with suppress(OSError):
                _read_whole(body, environ["wsgi.input"])
            environ = environ | body.finish() | {"wsgi.input": body.file}
            return super().__call__(environ, start_response)


def _read_whole(body: Body, stream: IO[bytes]) -> None:
    while not body.fault and body.size < body.promised:
        chunk = stream.read(min(body.promised - body.size, MEGABYTE))
        if not chunk:
            return
        body.add(chunk)
