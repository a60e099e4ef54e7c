"""How large a request's body may be, from its route and from who is sending it."""

from dataclasses import dataclass
from http import HTTPStatus
from importlib import import_module

from django.conf import settings
from django.contrib.auth import get_user
from django.db import DatabaseError, close_old_connections
from django.http import Http404, HttpRequest
from django.urls import ResolverMatch, is_valid_path

from league.backups.reader import LARGEST_FILE, MEGABYTE
from league.cards import photos
from league.storage_faults import UNREACHABLE, storage_fault
from league.web.access import Role, admit
from league.web.not_saved import NotSaved, not_stored

# By the route's name. A spreadsheet may come with a refused one, which the form keeps.
_LARGEST_FILES = {
    "restore": LARGEST_FILE,
    "import-export": LARGEST_FILE,
    "photo": photos.MOST_BYTES,
    "spreadsheet": 16 * MEGABYTE,
}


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
