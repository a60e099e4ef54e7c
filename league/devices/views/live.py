"""Has anything changed? An open page asks once and is then kept told, or else asks again and again."""

from dataclasses import dataclass

from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.contrib.auth.decorators import login_not_required
from django.contrib.sessions.models import Session
from django.db import connection
from django.db.models import CharField, Exists
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils import timezone
from django.views.decorators.http import require_safe

from league.models import Campaign, Device
from league.prepared import Blank, Prepared
from league.web.access import DEVICE_COOKIE, Role, campaign_mark, device_key
from league.web.middleware import outside_one_moment

# In a request's META, when the server's front will hold a `StreamResponse` open.
HOLDS_STREAMS = "ringside.holds_streams"
_EVENT_STREAM = "text/event-stream"

_REVISION = Prepared(
    lambda: Campaign.objects.filter(pk=Blank("campaign")).values_list(
        "revision", Exists(Device.objects.filter(campaign=Blank("campaign"), key=Blank("key", CharField())))
    )
)


@dataclass(frozen=True)
class Follower:
    """A page that is kept told, with the revision it last heard and what lets it in."""

    campaign_id: int
    mark: str
    revision: int
    device_key: str
    session_key: str | None

    def is_among(self, current: set[str]) -> bool:
        """Given the words of `all_revisions`."""
        return f"{self.campaign_id}:{self.revision}" in current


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
    """One query for a phone and two for the owner, which is why it does without a door."""
    key = device_key(request.COOKIES.get(DEVICE_COOKIE, ""))
    found = _read(campaign_id, key)
    # Only the owner ever signs in, so the session is proof enough for one number.
    if not (found and found[1]) and SESSION_KEY not in request.session:
        # Django would delete a dead cookie, and with it a sign-in that another tab has made meanwhile.
        request.COOKIES.pop(settings.SESSION_COOKIE_NAME, None)
        return HttpResponse(status=403)
    if found is None:
        return HttpResponse(status=404)
    mark, can_stream = campaign_mark(campaign_id), HOLDS_STREAMS in request.META
    if can_stream and request.method == "GET" and request.headers.get("Accept") == _EVENT_STREAM:
        session_key = None if found[1] else request.session.session_key
        return StreamResponse(Follower(campaign_id, mark, found[0], key, session_key))
    return JsonResponse({"revision": found[0], "mark": mark} | ({"streams": True} if can_stream else {}))


vars(revision)["roles"] = {"GET": Role.SPECTATOR, "POST": Role.OWNER}


def all_revisions() -> str:
    """Each campaign's id and revision, as in "1:20 2:7".

    One row, because SQLite gives up the interpreter lock at each, and a busy server is slow to hand it back.
    """
    join = "group_concat" if connection.vendor == "sqlite" else "string_agg"
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT {join}(id || ':' || revision, ' ') FROM {Campaign._meta.db_table}")
        return cursor.fetchone()[0] or ""


def revision_if_let_in(follower: Follower) -> int | None:
    found = _read(follower.campaign_id, follower.device_key)
    if found is None:
        return None
    if found[1] or Session.objects.filter(pk=follower.session_key, expire_date__gt=timezone.now()).exists():
        return found[0]
    return None


def _read(campaign_id: int, key: str) -> tuple[int, bool] | None:
    """The campaign's revision, and whether it has that device."""
    return next(iter(_REVISION.rows(campaign=campaign_id, key=key)), None)
