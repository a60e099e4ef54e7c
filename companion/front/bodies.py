"""A request's body: how large it may be, and taking in the whole of it first.

Django would take part of a form for all of it.
"""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from contextlib import closing, suppress
from dataclasses import dataclass
from http import HTTPStatus
from importlib import import_module
from tempfile import SpooledTemporaryFile
from typing import IO, Any

from django.conf import settings
from django.contrib.auth import get_user
from django.core.handlers.wsgi import WSGIHandler, WSGIRequest
from django.db import DatabaseError, close_old_connections
from django.http import Http404, HttpRequest
from django.urls import ResolverMatch, is_valid_path

from league.backups.reader import LARGEST_FILE, MEGABYTE
from league.cards import photos
from league.storage_faults import FAILING, UNREACHABLE, storage_fault
from league.web.access import Role, admit
from league.web.not_saved import BODY_FAULT, NotSaved, not_stored
from league.web.responses import whole_number

# By the route's name. A spreadsheet may come with a refused one, which the form keeps.
_LARGEST_FILES = {
    "restore": LARGEST_FILE,
    "campaign-restore": LARGEST_FILE,
    "import-export": LARGEST_FILE,
    "photo": photos.MOST_BYTES,
    "spreadsheet": 16 * MEGABYTE,
}
Receive = Callable[[], Awaitable[Mapping[str, Any]]]

LONGEST_SILENCE_SECONDS = 20
SLOWEST_BYTES_A_SECOND = 2000
_DISCARDING_SECONDS = 5
_DISCARDING_SILENCE_SECONDS = 1

# Not 400 or 408: a phone keeps a result only when the answer is 500 or more.
CUT_OFF = NotSaved(
    HTTPStatus.SERVICE_UNAVAILABLE, "The connection dropped before all of it had arrived. Try again."
)


@dataclass(frozen=True)
class SizeLimit:
    most_bytes: int
    # The answer to a body that is larger.
    fault: NotSaved


def _too_large(why: str) -> NotSaved:
    return NotSaved(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, f"That is too large. {why}")


# Room for any result that waits on a phone, so that one that is signed out is told just that.
FOR_ANYONE = SizeLimit(
    256 * 1024,
    _too_large("This device may not send that much here. If it was signed out, sign in and try again."),
)


def is_upload(content_type: str) -> bool:
    return content_type.lower().startswith("multipart/")


def size_limit(request: HttpRequest) -> SizeLimit:
    """For a request whose body has not been read. It may ask the database."""
    route = request.method == "POST" and is_valid_path(request.path_info)
    try:
        if not route or not _takes_large_forms(request, route):
            return FOR_ANYONE
    except DatabaseError as error:
        return SizeLimit(FOR_ANYONE.most_bytes, not_stored(storage_fault(error) or UNREACHABLE))
    finally:
        close_old_connections()
    stated = most = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
    if route.url_name in _LARGEST_FILES and is_upload(request.content_type or ""):
        stated = _LARGEST_FILES[route.url_name]
        # And the form around the file.
        most = stated + MEGABYTE
    return SizeLimit(most, _too_large(f"Ringside takes at most {stated // MEGABYTE} MB at once."))


def _takes_large_forms(request: HttpRequest, route: ResolverMatch) -> bool:
    """Only where a player or the owner must be signed in, and only from them."""
    sessions = import_module(settings.SESSION_ENGINE)
    request.session = sessions.SessionStore(request.COOKIES.get(settings.SESSION_COOKIE_NAME))
    request.user = get_user(request)
    roles = getattr(route.func, "roles", None)
    if roles is None:
        is_open_to_all = not getattr(route.func, "login_required", True)
        return request.user.is_superuser and not is_open_to_all
    try:
        visit = admit(request, route.kwargs["campaign_id"])
    except Http404:
        return False
    return visit is not None and visit.role >= max(roles["POST"], Role.PLAYER)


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
