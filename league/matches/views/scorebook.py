"""Logging a match by its outcome, in the round being played or in the one in which it was entered."""

from dataclasses import replace
from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render

from league.cards.actions.cards import find_or_add
from league.cards.queries.catalogue import CardFace
from league.cards.queries.decks import EVENTS, WRESTLERS
from league.commentary.queries.introduction import Introduction, introduce
from league.corrections.actions.results import at_gap, correct_result
from league.corrections.proposals.effects import spent_later
from league.corrections.queries.results import Correction
from league.matches.actions import record_match
from league.matches.forms import NewCardsForm, ResultForm
from league.matches.proposals.chips import chips, left_to_the_table, refuse_if_paid_twice
from league.matches.proposals.match import proposal_of
from league.matches.proposals.reading import (
    Reading,
    collecting_territories,
    read_match,
    undecided_territories,
)
from league.matches.proposals.report import MatchReport
from league.matches.views.card_lines import card_lines, follow_up
from league.matches.views.tiles import event_tile, likeliest_first, wrestler_tiles
from league.models import Card, Payment, Round
from league.notes.views import with_notes
from league.refusal import Refusal
from league.table.queries.board import load_board
from league.table.queries.pending import load_pending, rolled_but_unsaved
from league.table.queries.proposed import MatchProposal
from league.table.queries.standings import standings
from league.table.queries.table import Table, load_table
from league.table.views.duplicates import is_duplicate_result
from league.table.views.waiting import check_round, check_session, round_entered, stamp_in_round
from league.titles.views import announce
from league.web.decorators import stamp_of, table_view
from league.web.responses import REFUSED, back, done, refusals_on, whole_number


def scorebook_page(
    request: HttpRequest, table: Table, form: ResultForm | None = None, adding: NewCardsForm | None = None
) -> HttpResponse:
    """The table with the match form, blank or as it was sent."""
    asked_for = bool(form or {"extra", "by_outcome", "no_contest"} & set(request.GET))
    tiles = wrestler_tiles(table)
    tiles["rostered"] = likeliest_first(table, tiles["rostered"])
    if form is None:
        event, rematch = _event_in_hand(table), "rematch" in request.GET and table.results
        if rematch:
            last = table.results[-1]
            event, pair = table.catalogue.cards.get(last.event_id or 0), (last.red_id, last.blue_id)
            tiles["rostered"] = tuple(sorted(tiles["rostered"], key=lambda tile: tile.id not in pair))
        initial = {
            "no_contest": "no_contest" in request.GET,
            "event": str(event.id) if event else request.GET.get("event"),
            "rematch": "on" if rematch else None,
        }
        form = ResultForm(None, table=table, initial=initial)
    adding = adding or NewCardsForm()
    played = [result.event_id for result in table.round_results]
    context = {
        "table": table,
        "form": form,
        "adding": adding,
        "unsaved": None if table.campaign.assistant else rolled_but_unsaved(table),
        "events": tuple(event_tile(table, event) for event in table.catalogue.deck(Card.Kind.EVENT)),
        "events_played": [table.catalogue.cards[pk].id for pk in played if pk],
        "territories": [] if table.session.results_only else table.held(Card.Kind.TERRITORY),
        "staked": form["stakes"].value() or (),
        # A finished round has the form too, out of sight, so that the next can be played offline.
        "standings": None if table.matches_left or asked_for else standings(table),
        "drafted": any(pick.card and pick.card.kind == Card.Kind.WRESTLER for pick in table.picks),
        **tiles,
        **(_preview(table, form.data) if form.is_bound else {}),
    }
    return render(
        request, "matches/scorebook.html", context, status=REFUSED if form.errors or adding.errors else 200
    )


def _event_in_hand(table: Table) -> CardFace | None:
    if not table.campaign.assistant:
        return None
    current = load_pending(table) or load_board(table).next_up
    return current.event if current else None


@table_view()
def match(request: HttpRequest, table: Table) -> HttpResponse:
    if request.method != "POST":
        return back(request)
    adding = NewCardsForm(request.POST)
    if adding.is_wanted():
        return _add_cards(request, table, adding)
    place = _own_place(table, request.POST)
    then = place.table if place else table
    form = ResultForm(request.POST, table=then)
    if is_duplicate_result(request, then, form):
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
        entry = correct_result(stamp, correction=replace(place, proposal=proposal), later_reigns="keep")
    else:
        entry = record_match(stamp, table=table, proposal=proposal)
    check_round(request, table)
    announce(request, proposal)
    warnings = [*proposal.warnings, *_unused_dice(table, proposal)]
    return done(request, None, warnings=warnings, then=follow_up(request, table, reading.lines, entry))


def _read(table: Table, place: Correction | None, report: MatchReport) -> Reading:
    """In an earlier round, the effects whose limit a later match has used are switched off."""
    reading = read_match(place.table if place else table, report)
    if not (place and report.effects):
        return reading
    spent = [line.key for line in spent_later(place, reading)]
    return reading.with_choices(report.effects.choices.without(spent))


@table_view()
def preview(request: HttpRequest, table: Table) -> HttpResponse:
    return render(request, "matches/scorebook.html#preview", _preview(table, request.GET))


def _preview(table: Table, data: Any) -> dict[str, Any]:
    late = {"entered_in": _earlier_round(table, data), "now_in": table.round.number}
    if place := _own_place(table, data):
        table = place.table
    form = ResultForm(data, table=table, unfinished=True)
    if not form.is_valid() or not form.names_both_corners():
        return {}
    report = form.report()
    try:
        reading = _read(table, place, report)
        proposal = proposal_of(reading)
    except Refusal as refusal:
        return {"problem": str(refusal)}
    pair = {report.red.wrestler.id, report.blue.wrestler.id}
    pays = not table.session.results_only
    undecided = undecided_territories(table, report.event) if pays else []
    return {
        **late,
        "vacant_shown": form.cleaned_data["vacant_shown"],
        "in_own_round": bool(place),
        "proposal": proposal,
        "intro": None if place else _introduction(table, report),
        "joining": [corner for corner in (proposal.red, proposal.blue) if not table.holder(corner.wrestler)],
        "unpaid": [] if report.dice or not pays else collecting_territories(table, report.event),
        "unused_dice": _unused_dice(table, proposal),
        "undecided": [(card, card.id in report.also_collect) for card in undecided],
        "met_already": [r for r in table.round_results if {r.red_id, r.blue_id} == pair],
        "cards": _cards(reading, proposal) if report.effects else None,
    }


def _introduction(table: Table, report: MatchReport) -> Introduction:
    wrestlers = report.red.wrestler, report.blue.wrestler
    return introduce(table, *wrestlers, declines=report.declines, stakes=report.stakes)


def _cards(reading: Reading, proposal: MatchProposal) -> dict[str, Any]:
    return {
        **card_lines(reading, proposal),
        "chips": [] if reading.table.session.results_only else list(chips(reading)),
        "texts": left_to_the_table(reading),
    }


def _unused_dice(table: Table, proposal: MatchProposal) -> list[str]:
    collected = any(payout.kind == Payment.Kind.TERRITORY for payout in proposal.payouts)
    if collected or not (proposal.dice and undecided_territories(table, proposal.event)):
        return []
    no_event = "" if proposal.event else "there is no event, and "
    return [f"Nobody collects on the dice: {no_event}no territory is switched on."]


def _add_cards(request: HttpRequest, table: Table, adding: NewCardsForm) -> HttpResponse:
    """Adds a wrestler or event by name, chooses it, and shows the half-entered match again."""
    data: QueryDict = request.POST.copy()
    if adding.is_valid():
        with refusals_on(request, adding):
            for deck in (EVENTS, WRESTLERS):
                if name := adding.names().get(deck.noun):
                    row, _ = find_or_add(stamp_of(request), deck, name)
                    corner = "loser" if data.get("winner") not in (None, "", str(row.pk)) else "winner"
                    data["event" if deck is EVENTS else corner] = str(row.pk)
            adding = NewCardsForm()
    table = load_table(table.campaign, table.session)
    return scorebook_page(request, table, ResultForm(data, table=table, unfinished=True), adding)


def _earlier_round(table: Table, data: Any) -> int | None:
    number = whole_number(data.get("entered_in"))
    return number if number and number < table.round.number else None


def _own_place(table: Table, data: Any) -> Correction | None:
    """The end of its own round, unless the players say that it belongs to this one."""
    number = _earlier_round(table, data)
    if number is None or "this_round" in data:
        return None
    return at_gap(Round.live.get(session=table.session, number=number))
