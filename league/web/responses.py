"""Answering a request: redirects, refused forms, files and pages of long lists."""

import math
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from django.contrib import messages
from django.core.paginator import Page, Paginator
from django.db import transaction
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.http import content_disposition_header, url_has_allowed_host_and_scheme

from league.models import Campaign, Entry, Session
from league.refusal import AlreadyRecorded, Overtaken, Refusal
from league.web.access import visit_of

# htmx is configured to show pages with this status, and a program can tell them from success.
REFUSED = 422
_T = TypeVar("_T")


def posted(request: HttpRequest) -> QueryDict | None:
    """The data for a form, or None to leave it unbound."""
    return request.POST if request.method == "POST" else None


def numbered_session(campaign: Campaign, number: int) -> Session:
    """The session that an address names, or else a 404."""
    return get_object_or_404(Session.live, campaign=campaign, number=number)


def whole_number(text: str | None) -> int | None:
    """None for anything but digits that a database could hold."""
    return int(text) if text and text.isascii() and text.isdigit() and len(text) < 16 else None


@contextmanager
def refusals_on(request: HttpRequest, form: BaseForm, *, lock: bool = True) -> Iterator[None]:
    """Rolls back the block if it is refused, and puts the message on the form.

    With `lock=False` it opens no transaction, for a block that sees to its own.
    """
    try:
        with transaction.atomic() if lock else nullcontext():
            yield
    except AlreadyRecorded:
        raise
    except Refusal as refusal:
        form.add_error(refusal.field if refusal.field in form.fields else None, str(refusal))
        if visit := vars(request).get("visit"):
            visit.campaign.refresh_from_db()
            if isinstance(refusal, Overtaken):
                # They have now been told, so saving again is deliberate.
                visit.based_on = None


def to(campaign: Campaign, name: str, *arguments: object) -> str:
    """The address of one of the campaign's pages."""
    return reverse(name, args=[campaign.pk, *arguments])


def is_local(address: str) -> bool:
    """Whether it is safe to redirect to."""
    return address.startswith("/") and url_has_allowed_host_and_scheme(address, allowed_hosts=None)


def back(request: HttpRequest, default: str = "") -> HttpResponse:
    """To the page that the form named as `next`, or else the default, or else the table."""
    wanted = request.POST.get("next", "")
    if is_local(wanted):
        return redirect(wanted)
    return redirect(default or to(visit_of(request).campaign, "table"))


def done(
    request: HttpRequest, entry: Entry | None, *, warnings: Iterable[str] = (), then: str = ""
) -> HttpResponse:
    """Goes back after a save. Pass the entry to confirm it in a notice.

    The table needs none, as its undo line names the last entry.
    """
    if entry:
        messages.success(request, entry.summary)
    for warning in warnings:
        messages.warning(request, warning)
    return back(request, then)


def say_already_recorded(request: HttpRequest, text: str, *, tags: str = "") -> None:
    """The form added nothing, so a phone on which it waited does not go on to call it saved."""
    messages.info(request, text, extra_tags=f"already-recorded {tags}".strip())


def form_page(
    request: HttpRequest, form: BaseForm, template: str = "form.html", **context: Any
) -> HttpResponse:
    """A page with a form on it. One that was refused has status 422."""
    status = REFUSED if form.is_bound and form.errors else 200
    return render(request, template, {"form": form, **context}, status=status)


def named_file(name: str, content: bytes | str, content_type: str, *, to_save: bool = True) -> HttpResponse:
    headers = {"Content-Disposition": content_disposition_header(to_save, name) or ""}
    return HttpResponse(content, content_type=content_type, headers=headers)


def picture_file(request: HttpRequest, name: str, png: bytes) -> HttpResponse:
    """Shown in the page, or saved if the address says `download`."""
    return named_file(name, png, "image/png", to_save="download" in request.GET)


# Each page of a list costs as much as the whole, so a published book's pages grow instead.
_MOST_PUBLISHED_PAGES = 3
_FEWEST_PUBLISHED_ROWS = 50
# There, "Show all" is a second copy of the whole page, which a short list is not worth.
_LONGEST_PUBLISHED_WHOLE = 30


def newest_first(request: HttpRequest, oldest_first: Sequence[_T], size: int) -> Page[_T]:
    """The page of a long list that the address asks for."""
    if _is_published(request):
        size = max(_FEWEST_PUBLISHED_ROWS, math.ceil(len(oldest_first) / _MOST_PUBLISHED_PAGES))
    pages = Paginator(oldest_first[::-1], size, orphans=size // 5)
    return pages.get_page(request.GET.get("page"))


@dataclass(frozen=True)
class Few(Generic[_T]):
    """The top of a list. `?all=NAME` shows the whole of it."""

    name: str
    rows: Sequence[_T]
    total: int


def few(request: HttpRequest, name: str, rows: Sequence[_T], size: int = 6) -> Few[_T]:
    """The first rows of a list, or all of them if it is short or the address asks."""
    longest_whole = _LONGEST_PUBLISHED_WHOLE if _is_published(request) else size + 1
    whole = request.GET.get("all") == name or len(rows) <= longest_whole
    return Few(name, rows if whole else rows[:size], len(rows))


def _is_published(request: HttpRequest) -> bool:
    return bool((visit := vars(request).get("visit")) and visit.published)
