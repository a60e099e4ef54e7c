"""What every campaign view shares: who may enter, the lock, the token, and showing refusals."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, nullcontext
from functools import partial, wraps
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme

from league.actions.deeds import Stamp, check_stamp, locked, new_token
from league.models import Campaign, Entry
from league.names import tidy
from league.records.play.table import open_table
from league.refusal import AlreadyRecorded, Overtaken, Refusal
from league.views.access import DEVICE_COOKIE, Role, Visit, admit, is_refresh, remember_device, visit_of

View = Callable[..., HttpResponse]

# htmx is configured to show pages with this status, and a program can tell them from success.
REFUSED = 422
NO_SESSION = "No session is being played. Start one, or undo the end of the last."


def door(*, get: Role = Role.SPECTATOR, post: Role = Role.OWNER, lock: bool = True) -> Callable[[View], View]:
    """Turns `view(request, campaign, ...)` into a view of `campaign_id`, with the least role for each method.

    A POST runs whole under the campaign's lock, so what it reads still holds when it writes. A view with
    slow work to do first passes `lock=False`, and takes the lock when it needs it.
    """

    def decorate(view: View) -> View:
        @wraps(view)
        def opened(request: HttpRequest, campaign_id: int, **arguments: Any) -> HttpResponse:
            visit = admit(request, campaign_id)
            if visit is None:
                return redirect_to_login(request.get_full_path() if request.method == "GET" else "/")
            if visit.role < (get if request.method in ("GET", "HEAD") else post):
                raise PermissionDenied
            if request.headers.get("Ringside-Campaign", visit.mark) != visit.mark:
                return render(request, "phones/other_campaign.html", status=409)
            response = _answer(request, visit, partial(view, request, visit.campaign, **arguments), lock=lock)
            if visit.device_id and request.method == "POST":
                remember_device(response, request.COOKIES[DEVICE_COOKIE])
            return response

        vars(opened)["roles"] = {"GET": get, "POST": post}
        # Every view without a door is the owner's alone.
        return login_not_required(opened)

    return decorate


def _answer(
    request: HttpRequest, visit: Visit, view: Callable[[], HttpResponse], *, lock: bool
) -> HttpResponse:
    try:
        if request.method != "POST":
            return view()
        visit.based_on = whole_number(request.POST.get("based_on"))
        with locked(visit.campaign) if lock else nullcontext():
            check_stamp(stamp_of(request))
            if visit.based_on and visit.based_on > visit.campaign.revision:
                raise Refusal("That page showed other records than these, so nothing was saved from it.")
            return view()
    except AlreadyRecorded as repeat:
        messages.info(request, str(repeat))
    except Refusal as refusal:
        if not is_refresh(request):
            messages.error(request, str(refusal))
    return back(request)


def table_door(*, get: Role = Role.PLAYER, post: Role = Role.PLAYER) -> Callable[[View], View]:
    """As `door`, for `view(request, table, ...)` on the session being played."""

    def decorate(view: View) -> View:
        @wraps(view)
        def seated(request: HttpRequest, campaign: Campaign, **arguments: Any) -> HttpResponse:
            if (table := open_table(campaign)) is None:
                raise Refusal(NO_SESSION)
            return view(request, table, **arguments)

        return door(get=get, post=post)(seated)

    return decorate


def stamp_of(request: HttpRequest, *, reason: str = "") -> Stamp:
    visit = visit_of(request)
    token = tidy(request.POST.get("token", ""))[:64] or new_token()
    follows = frozenset(request.POST.get("follows", "").split())
    return Stamp(visit.campaign, visit.author, token, visit.based_on, reason, follows)


def posted(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


def whole_number(text: str | None) -> int | None:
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
    return reverse(name, args=[campaign.pk, *arguments])


def is_local(address: str) -> bool:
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
    """Pass the entry to confirm it in words. The table needs none: its undo line names the last deed."""
    if entry:
        messages.success(request, entry.summary)
    for warning in warnings:
        messages.warning(request, warning)
    return back(request, then)


def form_page(
    request: HttpRequest, form: BaseForm, template: str = "form.html", **context: Any
) -> HttpResponse:
    status = REFUSED if form.is_bound and form.errors else 200
    return render(request, template, {"form": form, **context}, status=status)
