"""What every campaign view shares: who may enter, the lock and the one-time token."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial, wraps
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import redirect_to_login
from django.contrib.messages.storage import default_storage
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render

from league.computer.turns.playing import play_on
from league.corrections.queries.account import NeedsPreview
from league.corrections.views.preview import preview_page
from league.journal.actions.entries import Stamp, check_stamp, new_token
from league.journal.actions.long_work import KeptChanging, locked_unless_long
from league.models import Campaign
from league.names import tidy
from league.refusal import AlreadyRecorded, Refusal
from league.table.queries.table import Table, open_table
from league.web.access import (
    DEVICE_COOKIE,
    ComputerTurn,
    Role,
    Visit,
    admit,
    is_refresh,
    remember_device,
    visit_of,
)
from league.web.responses import back, say_already_recorded, whole_number

View = Callable[..., HttpResponse]
NO_SESSION = "No session is being played. Start one, or undo the end of the last."
# Routes that would let others into a practice, put real records there, or pass its records off as real.
NOT_IN_PRACTICE = {
    *("invite", "invite-renew", "rename", "archive", "delete", "start", "galaxy-start", "galaxy-score"),
    *("import-export", "sheets", "spreadsheet", "card-set", "catch-up", "night-sheet", "night-sheet-send"),
    *("backup", "campaign-backups", "book-zip", "almanac-file", "session-sheet", "session-replace"),
    *("campaign-restore", "campaign-snapshot", "organiser"),
}


def campaign_view(
    *, get: Role = Role.SPECTATOR, post: Role = Role.ORGANISER, lock: bool = True
) -> Callable[[View], View]:
    """Turns `view(request, campaign, ...)` into a view of `campaign_id`.

    `get` and `post` are the least role for each method. A POST runs whole under the
    campaign's lock, so what it reads still holds when it writes. A view with slow work to do
    first passes `lock=False`, and takes the lock when it needs it. One that changes the past
    may be run again on a copy of the campaign, where only what it puts in the journal is kept.
    """
    post = max(get, post)

    def decorate(view: View) -> View:
        @wraps(view)
        def opened(request: HttpRequest, campaign_id: int, **arguments: Any) -> HttpResponse:
            visit = admit(request, campaign_id)
            if visit is None:
                return redirect_to_login(request.get_full_path() if request.method == "GET" else "/")
            if visit.role < (get if request.method in ("GET", "HEAD") else post):
                raise PermissionDenied
            if request.headers.get("Ringside-Campaign", visit.mark) != visit.mark:
                return render(request, "devices/other_campaign.html", status=409)
            run = partial(view, request, visit.campaign, **arguments)
            revision = visit.campaign.revision
            response = _answer(request, visit, run, lock=lock)
            if request.method == "POST" and isinstance(response, HttpResponseRedirect):
                _let_the_computer_move(request, visit, is_changed=visit.campaign.revision != revision)
            if visit.device_id and request.method == "POST":
                remember_device(response, request.COOKIES[DEVICE_COOKIE])
            return response

        vars(opened)["roles"] = {"GET": get, "POST": post}
        # Every view without this is the owner's alone.
        return login_not_required(opened)

    return decorate


def table_view(view: View) -> View:
    """As `campaign_view` for players, with `view(request, table, ...)` on the session being played."""

    @wraps(view)
    def seated(request: HttpRequest, campaign: Campaign, **arguments: Any) -> HttpResponse:
        if (table := table_of(request)) is None:
            raise Refusal(NO_SESSION)
        return view(request, table, **arguments)

    return campaign_view(get=Role.PLAYER, post=Role.PLAYER)(seated)


def table_of(request: HttpRequest) -> Table | None:
    """The session being played. With no computer seat there, none is looked for after the request."""
    visit = visit_of(request)
    table = open_table(visit.campaign)
    if table and not table.computers:
        visit.computer = ComputerTurn.WAITS
    return table


def stamp_of(request: HttpRequest, *, reason: str = "") -> Stamp:
    """Who sent the form, with its one-time token and what it was based on."""
    visit = visit_of(request)
    token = tidy(request.POST.get("token", ""))[:64] or new_token()
    follows = frozenset(request.POST.get("follows", "").split())
    stamp = Stamp(visit.campaign, visit.author, token, visit.based_on, reason, follows)
    previewed = request.POST.get("shown", "")
    if previewed and request.POST.get("step") != "save":
        # A preview's other buttons and switches never save.
        previewed = "not accepted"
    return replace(stamp, keeps_later=request.POST.get("later") == "keep", previewed=previewed)


def _answer(
    request: HttpRequest, visit: Visit, view: Callable[[], HttpResponse], *, lock: bool
) -> HttpResponse:
    try:
        if visit.campaign.practice and getattr(request.resolver_match, "url_name", "") in NOT_IN_PRACTICE:
            raise Refusal("That is for a real campaign. This is practice, and nothing in it is kept.")
        if request.method != "POST":
            return view()
        visit.based_on = whole_number(request.POST.get("based_on"))
        if not lock:
            return _attempt(request, visit, view)
        return locked_unless_long(visit.campaign, partial(_attempt_afresh, request, visit, view))
    except NeedsPreview as unseen:
        visit.campaign.refresh_from_db()
        if request.POST.get("step") == "edit":
            return redirect(request.get_full_path())
        return preview_page(request, unseen.account)
    except AlreadyRecorded as repeat:
        say_already_recorded(request, str(repeat))
    except Refusal as refusal:
        if isinstance(refusal, KeptChanging):
            _forget_new_notices(request)
        if not is_refresh(request):
            messages.error(request, str(refusal))
    return back(request)


def _let_the_computer_move(request: HttpRequest, visit: Visit, *, is_changed: bool) -> None:
    """In a transaction of its own, so that nothing it does can cost the person their move."""
    is_asked = visit.computer is ComputerTurn.ASKED
    if is_asked or (is_changed and visit.computer is ComputerTurn.FOLLOWS):
        try:
            play_on(visit.campaign, passed_at=visit.based_on if is_asked else None)
        except Refusal as refusal:
            messages.warning(request, str(refusal))


def _attempt_afresh(request: HttpRequest, visit: Visit, view: Callable[[], HttpResponse]) -> HttpResponse:
    """Work under the lock may be begun again on a copy."""
    _forget_new_notices(request)
    return _attempt(request, visit, view)


def _attempt(request: HttpRequest, visit: Visit, view: Callable[[], HttpResponse]) -> HttpResponse:
    check_stamp(stamp_of(request))
    if visit.based_on and visit.based_on > visit.campaign.revision:
        raise Refusal("That page showed other records than these, so nothing was saved from it.")
    return view()


def _forget_new_notices(request: HttpRequest) -> None:
    """Those of an attempt that was not stored."""
    vars(request)["_messages"] = default_storage(request)
