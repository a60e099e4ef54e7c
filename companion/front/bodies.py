"""Takes in a request's whole body first, as Django would take part of a form for all of it."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from contextlib import closing, suppress
from http import HTTPStatus
from tempfile import SpooledTemporaryFile
from typing import IO, Any

from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler

from league.backups.reader import LARGEST_FILE, MEGABYTE
from league.storage_faults import FAILING, storage_fault
from league.web.not_saved import BODY_FAULT, NotSaved, not_stored

Receive = Callable[[], Awaitable[Mapping[str, Any]]]

# A backup to restore, and the form around it.
LARGEST_UPLOAD = LARGEST_FILE + MEGABYTE
LONGEST_SILENCE_SECONDS = 20
SLOWEST_BYTES_A_SECOND = 2000
_DISCARDING_SECONDS = 5

# Not 400 or 408: a phone keeps a result only when the answer is 500 or more.
CUT_OFF = NotSaved(
    HTTPStatus.SERVICE_UNAVAILABLE, "The connection dropped before all of it had arrived. Try again."
)


def is_upload(content_type: str) -> bool:
    return content_type.lower().startswith("multipart/")


class Body:
    """In memory while it is small, and then in a temporary file. One with a `fault` is no use."""

    def __init__(self, content_type: str, content_length: str) -> None:
        self.file = SpooledTemporaryFile(MEGABYTE)  # noqa: SIM115
        self.size = 0
        self.fault: NotSaved | None = None
        self.promised = int(content_length) if content_length.isdecimal() else 0
        largest_form = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        self._largest = LARGEST_UPLOAD if is_upload(content_type) else largest_form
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
        if size > self._largest:
            most = self._largest // MEGABYTE
            message = f"That is too large. Ringside takes at most {most} MB at once."
            self.fault = NotSaved(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, message)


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
        # A browser that is still sending does not read the answer.
        async with asyncio.timeout(_DISCARDING_SECONDS):
            while (await receive()).get("more_body"):
                pass
    except TimeoutError:
        body.fault = body.fault or CUT_OFF


class WholeBodyHandler(WSGIHandler):
    """For a WSGI server, which must itself give up on a sender that has stalled."""

    def __call__(self, environ: Any, start_response: Any) -> Any:
        length = str(environ.get("CONTENT_LENGTH", ""))
        with closing(Body(environ.get("CONTENT_TYPE", ""), length)) as body:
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
