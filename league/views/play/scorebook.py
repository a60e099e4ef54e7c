"""Logging a match by its outcome: winner, loser, two purses, save."""

from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render

from league.actions.play.matches import record_match
from league.actions.play.new_cards import find_or_add
from league.assistant.effects.chips import chips
from league.assistant.effects.reminders import left_to_the_table
from league.assistant.match_reading import Reading, collecting_territories, read_match, undecided_territories
from league.assistant.match_report import MatchReport
from league.assistant.matches import propose_match
from league.forms.play.matches import NewCardsForm, ResultForm
from league.models import Card, Payment
from league.records.cards.box import CardFace
from league.records.cards.decks import EVENTS, WRESTLERS
from league.records.play.board import load_board
from league.records.play.proposals import MatchProposal
from league.records.play.ring import load_ring, rolled_but_unsaved
from league.records.play.standings import standings
from league.records.play.table import Table, load_table
from league.records.story.introduction import Introduction, introduce
from league.refusal import Refusal
from league.views.doors import REFUSED, back, done, refusals_on, stamp_of, table_door
from league.views.play import late_results
from league.views.play.announcements import announce
from league.views.play.card_lines import card_lines
from league.views.play.follow_ups import follow_up, has_follow_ups
from league.views.play.tiles import event_tile, likeliest_first, wrestler_tiles
from league.views.play.waiting import check_round, check_session, round_entered, stamp_in_round
from league.views.words.with_result import with_words


def scorebook_page(
    request: HttpRequest, table: Table, form: ResultForm | None = None, adding: NewCardsForm | None = None
) -> HttpResponse:
    asked_for = bool(form or {"extra", "by_outcome", "no_contest"} & set(request.GET))
    tiles = wrestler_tiles(table)
    tiles["rostered"] = likeliest_first(table, tiles["rostered"])
    if form is None:
        event, rematch = _event_in_hand(table), "rematch" in request.GET and table.results
        if rematch:
            last = table.results[-1]
            event, pair = table.box.cards.get(last.event_id or 0), (last.red_id, last.blue_id)
            tiles["rostered"] = tuple(sorted(tiles["rostered"], key=lambda tile: tile.id not in pair))
        initial = {
            "no_contest": "no_contest" in request.GET,
            "event": str(event.id) if event else None,
            "rematch": "on" if rematch else None,
        }
        form = ResultForm(None, table=table, initial=initial)
    adding = adding or NewCardsForm()
    context = {
        "table": table,
        "form": form,
        "adding": adding,
        "unsaved": None if table.campaign.assistant else rolled_but_unsaved(table),
        "events": tuple(event_tile(table, event) for event in table.box.deck(Card.Kind.EVENT)),
        "events_played": [
            event.id for r in table.round_results if (event := table.box.cards.get(r.event_id or 0))
        ],
        "territories": [] if table.session.results_only else table.held(Card.Kind.TERRITORY),
        "staked": form["stakes"].value() or (),
        # A finished round has the form too, out of sight, so that the next can be played offline.
        "standings": None if table.matches_left or asked_for else standings(table),
        "drafted": any(pick.card and pick.card.kind == Card.Kind.WRESTLER for pick in table.picks),
        **tiles,
        **(_preview(table, form.data) if form.is_bound else {}),
    }
    return render(
        request, "play/scorebook.html", context, status=REFUSED if form.errors or adding.errors else 200
    )


def _event_in_hand(table: Table) -> CardFace | None:
    if not table.campaign.assistant:
        return None
    current = load_ring(table) or load_board(table).next_up
    return current.event if current else None


@table_door()
def match(request: HttpRequest, table: Table) -> HttpResponse:
    if request.method != "POST":
        return back(request)
    adding = NewCardsForm(request.POST)
    if adding.is_wanted():
        return _add_cards(request, table, adding)
    place = late_results.own_place(table, request.POST)
    then = place.table if place else table
    form = ResultForm(request.POST, table=then)
    if form.is_valid():
        with refusals_on(request, form):
            check_session(request, table)
            report, stamp = late_results.as_of(place, form.report()), stamp_in_round(request, table)
            proposal = with_words(request, propose_match(then, report))
            if place:
                entry = late_results.insert(stamp, place, proposal)
            else:
                entry = record_match(stamp, table=table, proposal=proposal)
            check_round(request, table)
            announce(request, proposal)
            opens = has_follow_ups(proposal.applied)
            address = follow_up(request, table, read_match(then, report), entry) if opens else ""
            return done(
                request, None, warnings=[*proposal.warnings, *_unused_dice(table, proposal)], then=address
            )
    # Saved again, it goes into the round that it was entered in.
    form.data = request.POST.copy()
    form.data["entered_in"] = request.POST.get("entered_in") or str(round_entered(request, table) or "")
    return scorebook_page(request, table, form)


@table_door()
def preview(request: HttpRequest, table: Table) -> HttpResponse:
    return render(request, "play/scorebook.html#preview", _preview(table, request.GET))


def _preview(table: Table, data: Any) -> dict[str, Any]:
    late = {"entered_in": late_results.earlier_round(table, data), "now_in": table.round.number}
    if place := late_results.own_place(table, data):
        table = place.table
    form = ResultForm(data, table=table, unfinished=True)
    if not form.is_valid() or not form.names_both_corners():
        return {}
    report = late_results.as_of(place, form.report())
    try:
        reading = read_match(table, report)
        proposal = propose_match(table, report, reading=reading)
    except Refusal as refusal:
        return {"problem": str(refusal)}
    pair = {report.red.wrestler.id, report.blue.wrestler.id}
    pays = not table.session.results_only
    return {
        **late,
        "vacant_shown": form.cleaned_data["vacant_shown"],
        "in_own_round": bool(place),
        "proposal": proposal,
        "intro": None if place else _introduction(table, report),
        "joining": [corner for corner in (proposal.red, proposal.blue) if not table.holder(corner.wrestler)],
        "unpaid": [] if report.dice or not pays else collecting_territories(table, report.event),
        "unused_dice": _unused_dice(table, proposal),
        "undecided": [
            (card, card.id in report.also_collect)
            for card in undecided_territories(table, report.event)
            if pays
        ],
        "met_already": [r for r in table.round_results if {r.red_id, r.blue_id} == pair],
        "cards": _cards(table, report, reading, proposal) if report.effects else None,
    }


def _introduction(table: Table, report: MatchReport) -> Introduction:
    wrestlers = report.red.wrestler, report.blue.wrestler
    return introduce(table, *wrestlers, declines=report.declines, stakes=report.stakes)


def _cards(table: Table, report: MatchReport, reading: Reading, proposal: MatchProposal) -> dict[str, Any]:
    return {
        **card_lines(table, report, reading, proposal),
        "chips": [] if table.session.results_only else list(chips(table, reading, proposal)),
        "texts": left_to_the_table(reading),
    }


def _unused_dice(table: Table, proposal: MatchProposal) -> list[str]:
    collected = any(payout.kind == Payment.Kind.TERRITORY for payout in proposal.payouts)
    if proposal.dice and not collected and undecided_territories(table, proposal.event):
        cause = (
            "no territory is switched on"
            if proposal.event
            else "there is no event, and no territory is switched on"
        )
        return [f"Nobody collects on the dice: {cause}."]
    return []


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
