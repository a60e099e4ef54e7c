"""Logging a match by its outcome, in the round being played or in the one in which it was entered."""

from dataclasses import replace
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from league.assisted.proposals.by_outcome import with_cards_in_play
from league.cards.queries.catalogue import CardFace
from league.commentary.queries.introduction import Introduction, introduce
from league.corrections.actions.results import at_gap
from league.corrections.past import correct_in_place, playing
from league.corrections.proposals.results import read_in_place
from league.corrections.queries.results import Correction
from league.matches.actions import record_match
from league.matches.forms import NewCardsForm, ResultForm
from league.matches.proposals.chips import refuse_if_paid_twice
from league.matches.proposals.match import proposal_of
from league.matches.proposals.reading import Reading, read_match
from league.matches.proposals.report import MatchReport
from league.matches.views.card_lines import follow_up
from league.matches.views.match_form import form_context, form_preview, unused_dice, with_new_cards
from league.matches.views.unasked import ask_later
from league.models import Round
from league.notes.views import with_notes
from league.table.queries.board import load_board
from league.table.queries.pending import load_pending, rolled_but_unsaved
from league.table.queries.standings import standings
from league.table.queries.table import Table, load_table
from league.table.views.duplicates import is_duplicate_result
from league.table.views.waiting import check_round, check_session, round_entered, stamp_in_round
from league.titles.views import announce
from league.web.decorators import table_view
from league.web.responses import REFUSED, back, done, refusals_on, whole_number


def scorebook_page(
    request: HttpRequest, table: Table, form: ResultForm | None = None, adding: NewCardsForm | None = None
) -> HttpResponse:
    """The table with the match form, blank or as it was sent."""
    asked_for = bool(form or {"extra", "by_outcome", "no_contest"} & set(request.GET))
    pair: tuple[int, ...] = ()
    if form is None:
        event, rematch = _event_in_hand(table), "rematch" in request.GET and table.results
        if rematch:
            last = table.results[-1]
            event, pair = table.catalogue.cards.get(last.event_id or 0), (last.red_id, last.blue_id)
        initial = {
            "no_contest": "no_contest" in request.GET,
            "event": str(event.id) if event else request.GET.get("event"),
            "rematch": "on" if rematch else None,
        }
        form = ResultForm(None, table=table, initial=initial)
    adding = adding or NewCardsForm()
    may_be_unsaved = table.may_have_a_pending_match and not table.campaign.assistant
    context: dict[str, Any] = form_context(form, adding) | {
        "unsaved": rolled_but_unsaved(table) if may_be_unsaved else None,
        # A finished round has the form too, out of sight, so that the next can be played offline.
        "standings": None if table.matches_left or asked_for else standings(table),
        **(_preview(table, form.data) if form.is_bound else {}),
    }
    context["rostered"] = tuple(sorted(context["rostered"], key=lambda tile: tile.id not in pair))
    return render(
        request, "matches/scorebook.html", context, status=REFUSED if form.errors or adding.errors else 200
    )


def _event_in_hand(table: Table) -> CardFace | None:
    if not table.campaign.assistant:
        return None
    current = load_pending(table) or load_board(table).next_up
    return current.event if current else None


@table_view
def match(request: HttpRequest, table: Table) -> HttpResponse:
    if request.method != "POST":
        return back(request)
    if NewCardsForm(request.POST).is_wanted():
        data, adding = with_new_cards(request)
        table = load_table(table.campaign, table.session)
        return scorebook_page(request, table, ResultForm(data, table=table, unfinished=True), adding)
    place = _own_place(table, request.POST)
    form = ResultForm(request.POST, table=place.table if place else table)
    if is_duplicate_result(request, form.table, form):
        return back(request)
    if form.is_valid():
        with refusals_on(request, form):
            check_session(request, table)
            return _save(request, table, place, with_notes(request, form.report()))
    # Saved again, it goes into the round that it was entered in.
    form.data = request.POST.copy()
    form.data["entered_in"] = request.POST.get("entered_in") or str(round_entered(request, table) or "")
    return scorebook_page(request, table, form)


def _save(request: HttpRequest, table: Table, place: Correction | None, report: MatchReport) -> HttpResponse:
    stamp = stamp_in_round(request, table)
    reading = _read(table, place, report)
    refuse_if_paid_twice(reading)
    proposal = proposal_of(reading)
    if place:
        stamp = replace(stamp, reason="It was saved after its round had ended")
        change = correct_in_place(stamp, replace(place, proposal=proposal), is_play=True)
    else:
        with playing(stamp, table.session) as change:
            change.entry = record_match(stamp, table=table, proposal=proposal)
    assert change.entry
    check_round(request, table)
    announce(request, proposal)
    ask_later(request, table, reading, change.entry)
    warnings = [*proposal.warnings, *unused_dice(table, proposal)]
    return done(request, None, warnings=warnings, then=follow_up(request, table, reading.lines, change.entry))


def _read(table: Table, place: Correction | None, report: MatchReport, *, offering: bool = False) -> Reading:
    if place:
        return read_in_place(place, report, is_play=True)
    return read_match(table, with_cards_in_play(table, report, offering=offering))


@table_view
def preview(request: HttpRequest, table: Table) -> HttpResponse:
    return render(request, "matches/match_form.html#preview", _preview(table, request.GET))


def _preview(table: Table, data: Any) -> dict[str, Any]:
    late = {"entered_in": _earlier_round(table, data), "now_in": table.round.number}
    if place := _own_place(table, data):
        table = place.table
    form = ResultForm(data, table=table, unfinished=True)
    shown = form_preview(form, lambda: _read(table, place, form.report(), offering=True))
    if "proposal" not in shown:
        return shown
    intro = None if place else _introduction(table, form.report())
    return shown | late | {"in_own_round": bool(place), "intro": intro}


def _introduction(table: Table, report: MatchReport) -> Introduction:
    terms, wrestlers = report.terms, (report.red.wrestler, report.blue.wrestler)
    staying = terms.left.union(belt.id for belt in table.belts if not terms.at_stake(belt.id))
    return introduce(table, *wrestlers, declines=staying, stakes=terms.put_up)


def _earlier_round(table: Table, data: Any) -> int | None:
    number = whole_number(data.get("entered_in"))
    return number if number and number < table.round.number else None


def _own_place(table: Table, data: Any) -> Correction | None:
    """The end of its own round, unless the players say that it belongs to this one."""
    number = _earlier_round(table, data)
    if number is None or "this_round" in data:
        return None
    return at_gap(Round.live.get(session=table.session, number=number))
