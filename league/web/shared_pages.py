"""A page that is the same on every phone at a table is drawn once for them all.

It is drawn for a stand-in request that has no cookies, messages or session, and with a
blank for each token. All that it has of the phone is its `Visit`, and a page that reads
from that who is asking goes to that phone alone.
"""

import secrets
import threading
from collections.abc import Callable
from dataclasses import dataclass, field, fields
from functools import cached_property, lru_cache
from types import MappingProxyType
from typing import Any

from django.contrib.auth.models import AnonymousUser
from django.contrib.messages import get_messages
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token

from league.journal.actions.entries import new_token
from league.journal.queries.entries import last_change
from league.journal.queries.schema import columns_of
from league.models import Campaign
from league.web.access import Visit, is_for_a_script, is_refresh, visit_of

# Random, so that no name or note can hold one. They never leave the process.
_CSRF_BLANK, _TOKEN_BLANK = secrets.token_hex(), secrets.token_hex()

# The phones of a table all ask within a moment of its save.
_PAGES_KEPT = 64
_SAME_FOR_ALL = {"campaign", "role", "based_on", "may_have_seat_moves", "published"}
_PERSONAL = {column.name for column in fields(Visit)} - _SAME_FOR_ALL


class SharedPage:
    """One phone's request for a page that other phones may have been sent."""

    def __init__(self, request: HttpRequest) -> None:
        self._request, self._visit = request, visit_of(request)
        self._slot = None
        if _is_like_any_other(request):
            address, role = request.get_full_path(), self._visit.role
            self._slot = _slot(address, role, is_for_a_script(request))

    def kept(self) -> HttpResponse | None:
        """The page, if it has been drawn since the campaign last changed."""
        page = self._slot.page if self._slot else None
        if page and page.campaign == self._campaign and page.last_change == self._last_change:
            return self._filled_in(page.html)
        return None

    def draw(self, view: Callable[[HttpRequest], HttpResponse]) -> HttpResponse:
        """`view` must answer with plain HTML, which depends on the records and not on the time."""
        if self._slot is None:
            return view(self._request)
        # Phones that ask at once wait for the first one's page.
        with self._slot.drawing:
            if response := self.kept():
                return response
            visit = _WatchedVisit(*(getattr(self._visit, column.name) for column in fields(Visit)))
            html = view(_StandIn(self._request, visit)).content
            if not visit.was_asked_who:
                self._slot.page = _Page(self._campaign, self._last_change, html)
        return self._filled_in(html)

    @cached_property
    def _campaign(self) -> list[Any]:
        return [getattr(self._visit.campaign, name) for name in columns_of(Campaign)]

    @cached_property
    def _last_change(self) -> str:
        return last_change(self._visit.campaign)

    def _filled_in(self, html: bytes) -> HttpResponse:
        html = html.replace(_CSRF_BLANK.encode(), get_token(self._request).encode())
        page, *after_each_blank = html.split(_TOKEN_BLANK.encode())
        for rest in after_each_blank:
            page += new_token().encode() + rest
        return HttpResponse(page)


@dataclass(frozen=True)
class _Page:
    # The values of its row, which include its revision.
    campaign: list[Any]
    # A transaction that is rolled back gives its revisions out again, but never this.
    last_change: str
    html: bytes


@dataclass
class _Slot:
    page: _Page | None = None
    drawing: threading.Lock = field(default_factory=threading.Lock)


@lru_cache(maxsize=_PAGES_KEPT)
def _slot(address: str, role: int, for_a_script: bool) -> _Slot:
    return _Slot()


def forget_shared_pages() -> None:
    _slot.cache_clear()


def _is_like_any_other(request: HttpRequest) -> bool:
    if request.method != "GET" or visit_of(request).may_have_seat_moves:
        return False
    has_messages = not is_refresh(request) and get_messages(request)
    # Django's own keys, which sign the owner in, begin with an underscore.
    remembers = any(value for key, value in request.session.items() if not key.startswith("_"))
    return not (has_messages or remembers)


class _WatchedVisit(Visit):
    was_asked_who = False

    def __getattribute__(self, name: str) -> Any:
        if name in _PERSONAL:
            self.was_asked_who = True
        return super().__getattribute__(name)


class _StandIn(HttpRequest):
    def __init__(self, real: HttpRequest, visit: Visit) -> None:
        super().__init__()
        self.method, self.user = "GET", AnonymousUser()
        self.path, self.path_info = real.path, real.path_info
        if is_for_a_script(real):
            self.META["HTTP_RINGSIDE_REFRESH"] = "true"
        vars(self).update(GET=real.GET, session=MappingProxyType({}), visit=visit)


def form_tokens(request: HttpRequest) -> tuple[str, str]:
    """The CSRF token and a new one-time token, or the blanks for them."""
    if isinstance(request, _StandIn):
        return _CSRF_BLANK, _TOKEN_BLANK
    return get_token(request), new_token()


def context(request: HttpRequest) -> dict[str, str]:
    """Makes Django's own `csrf_token` tag leave a blank too."""
    return {"csrf_token": _CSRF_BLANK} if isinstance(request, _StandIn) else {}
