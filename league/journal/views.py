"""The journal, with Undo and Redo."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from league.corrections.actions import undo as undo_actions
from league.corrections.views.results import may_correct
from league.journal.queries.entries import entries_about, fixes_tonight, last_entries, listed_entries
from league.models import Campaign, Entry, Match, Round
from league.refusal import Refusal
from league.web.access import ComputerTurn, Role, Visit, visit_of
from league.web.decorators import campaign_view
from league.web.responses import back, whole_number

_PAGE_SIZE = 80


@campaign_view()
def journal(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    number = whole_number(request.GET.get("session"))
    entries = entries_about(campaign, number) if number else listed_entries(campaign)
    pages = Paginator(entries.select_related("session"), _PAGE_SIZE)
    page = pages.get_page(request.GET.get("page"))
    visit, tonight = visit_of(request), fixes_tonight(campaign)
    fixable = _fixable_matches(visit, list(page))
    lines = [(entry, _may_reverse(visit, entry, tonight), fixable.get(entry.pk)) for entry in page]
    return render(request, "journal/journal.html", {"page": page, "lines": lines, "number": number})


@campaign_view(post=Role.PLAYER)
@require_POST
def undo(request: HttpRequest, campaign: Campaign, entry_id: int) -> HttpResponse:
    _check_whose(request, campaign, entry_id)
    standing = Match.live.filter(campaign=campaign, entry=entry_id)
    match = standing.select_related("session", "round").first()
    try:
        entry = undo_actions.undo(campaign, entry_id)
    except Refusal as refusal:
        if match and match.session and may_correct(visit_of(request), match.session):
            raise Refusal(f"{refusal} Or tap the result in the journal to fix it in place.") from None
        raise
    messages.info(request, f"Undone: {entry.summary}")
    visit_of(request).computer = ComputerTurn.WAITS
    if match and match.round and entry.kind == "match":
        _warn_if_its_round_is_over(request, match.round)
    return back(request)


@campaign_view(post=Role.PLAYER)
@require_POST
def redo(request: HttpRequest, campaign: Campaign, entry_id: int) -> HttpResponse:
    _check_whose(request, campaign, entry_id)
    entry = undo_actions.redo(campaign, entry_id)
    messages.info(request, f"Redone: {entry.summary}")
    if last_entries(campaign).redo:
        visit_of(request).computer = ComputerTurn.WAITS
    return back(request)


def _fixable_matches(visit: Visit, shown: list[Entry]) -> dict[int, int]:
    """Match ids, by the entry that logged each."""
    matches = Match.live.filter(entry__in=[entry.pk for entry in shown]).select_related("session")
    fixable = {}
    for match in matches:
        if match.session and may_correct(visit, match.session):
            fixable[match.entry_id] = match.pk
    return fixable


def _warn_if_its_round_is_over(request: HttpRequest, round_: Round) -> None:
    if Round.live.filter(session=round_.session_id, number__gt=round_.number).exists():
        messages.warning(
            request,
            f"That was in round {round_.number}, and a result entered now goes in the present round. "
            "To change it instead, tap Redo and then the result.",
        )


def _may_reverse(visit: Visit, entry: Entry, fixed_tonight: set[int]) -> bool:
    """A player may not reverse what only an organiser or the owner could have done."""
    if entry.kind in Entry.LASTING_KINDS:
        return False
    anyones = entry.kind not in Entry.ORGANISERS_KINDS or entry.pk in fixed_tonight
    return visit.runs_campaign or (visit.can_play and anyones)


def _check_whose(request: HttpRequest, campaign: Campaign, entry_id: int) -> None:
    guarded = (*Entry.ORGANISERS_KINDS, *Entry.LASTING_KINDS)
    entry = listed_entries(campaign).filter(pk=entry_id, kind__in=guarded).first()
    if entry and not _may_reverse(visit_of(request), entry, fixes_tonight(campaign)):
        raise PermissionDenied
