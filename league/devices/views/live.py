"""Has anything changed? An open page is kept told, or else asks again and again."""

from dataclasses import dataclass
from typing import Any

from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.contrib.auth.decorators import login_not_required
from django.contrib.sessions.models import Session
from django.db import connection
from django.db.models import CharField, Exists, QuerySet
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils import timezone
from django.views.decorators.http import require_safe

from league.models import Campaign, Device
from league.prepared import Blank, Prepared
from league.web.access import DEVICE_COOKIE, Role, device_key
from league.web.middleware import outside_one_moment

# In a request's META, when the server's front will hold a `StreamResponse` open.
HOLDS_STREAMS = "ringside.holds_streams"
_EVENT_STREAM = "text/event-stream"


def _revision_and_device() -> QuerySet[Campaign, Any]:
    device = Device.objects.filter(campaign=Blank("campaign"), key=Blank("key", CharField()))
    return Campaign.objects.filter(pk=Blank("campaign")).values_list("revision", "mark", Exists(device))


_REVISION = Prepared(_revision_and_device)


@dataclass(frozen=True)
class Follower:
    """A page that is kept told, with the revision it last heard and what lets it in."""

    campaign_id: int
    mark: str
    revision: int
    device_key: str
    session_key: str | None


class StreamResponse(HttpResponse):
    """Only the headers. The front sends the events."""

    def __init__(self, follower: Follower) -> None:
        # Without the second, nginx would hold events back until it had a bufferful.
        super().__init__(content_type=_EVENT_STREAM, headers={"X-Accel-Buffering": "no"})
        self.follower = follower


@outside_one_moment
@login_not_required
@require_safe
def revision(request: HttpRequest, campaign_id: int) -> HttpResponse:
    """The campaign's revision as JSON, or a stream of its revisions.

    It does without `campaign_view`, to take one query for a phone and two for the owner.
    """
    key = device_key(request.COOKIES.get(DEVICE_COOKIE, ""))
    current, mark, has_device = _read(campaign_id, key)
    # Only the owner ever signs in, so the session is proof enough for one number.
    if not has_device and SESSION_KEY not in request.session:
        # Django would delete a dead cookie, and with it another tab's new sign-in.
        request.COOKIES.pop(settings.SESSION_COOKIE_NAME, None)
        return HttpResponse(status=403)
    if current is None:
        return HttpResponse(status=404)
    if HOLDS_STREAMS not in request.META:
        return JsonResponse({"revision": current, "mark": mark})
    if request.method == "GET" and request.headers.get("Accept") == _EVENT_STREAM:
        session_key = None if has_device else request.session.session_key
        return StreamResponse(Follower(campaign_id, mark, current, key, session_key))
    return JsonResponse({"revision": current, "mark": mark, "streams": True})


vars(revision)["roles"] = {"GET": Role.SPECTATOR, "POST": Role.ORGANISER}


def all_revisions() -> dict[int, int]:
    """Each campaign's revision, by its id.

    They come in one row, because SQLite gives up the interpreter lock at each, and a
    busy server is slow to hand it back.
    """
    join = "group_concat" if connection.vendor == "sqlite" else "string_agg"
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT {join}(id || ' ' || revision, ' ') FROM {Campaign._meta.db_table}")
        numbers = list(map(int, (cursor.fetchone()[0] or "").split()))
    return dict(zip(numbers[::2], numbers[1::2], strict=True))


def revision_if_let_in(follower: Follower) -> int | None:
    """None once its device has been removed, its owner signed out or its campaign deleted."""
    current, _, has_device = _read(follower.campaign_id, follower.device_key)
    if has_device:
        return current
    sign_in = Session.objects.filter(pk=follower.session_key, expire_date__gt=timezone.now())
    return current if sign_in.exists() else None


def _read(campaign_id: int, key: str) -> tuple[int | None, str, bool]:
    """The campaign's revision and mark, if there is such a campaign, and whether it has that device."""
    rows = _REVISION.rows(campaign=campaign_id, key=key)
    return tuple(rows[0]) if rows else (None, "", False)
