"""What the match form shows, at the table and in a correction."""

from collections.abc import Callable, Mapping
from typing import Any

from django.http import HttpRequest, QueryDict

from league.cards.actions.cards import find_or_add
from league.cards.queries.decks import EVENTS, WRESTLERS
from league.matches.forms import NewCardsForm, ResultForm
from league.matches.proposals.chips import chips, left_to_the_table
from league.matches.proposals.match import proposal_of
from league.matches.proposals.reading import Reading, collecting_territories, undecided_territories
from league.matches.views.card_lines import card_lines
from league.matches.views.tiles import event_tile, likeliest_first, wrestler_tiles
from league.models import Card, Payment
from league.refusal import Refusal
from league.table.queries.proposed import MatchProposal
from league.table.queries.table import Table
from league.web.decorators import stamp_of
from league.web.responses import refusals_on


def form_context(form: ResultForm, adding: NewCardsForm) -> dict[str, Any]:
    """For `matches/match_form.html`. A card that has been retired is offered if the form names it."""
    table = form.table
    named = {str(form[name].value()) for name in ("event", "winner", "loser")}
    tiles = wrestler_tiles(table, also=named)
    tiles["rostered"] = likeliest_first(table, tiles["rostered"])
    events = table.catalogue.deck(Card.Kind.EVENT, retired=True)
    played = [result.event_id for result in table.round_results]
    return {
        "table": table,
        "form": form,
        "adding": adding,
        "events": tuple(
            event_tile(table, card) for card in events if not card.retired or str(card.id) in named
        ),
        "events_played": [table.catalogue.cards[pk].id for pk in played if pk],
        "territories": [] if table.session.results_only else table.held(Card.Kind.TERRITORY),
        "staked": form["stakes"].value() or (),
        "drafted": any(pick.card and pick.card.kind == Card.Kind.WRESTLER for pick in table.picks),
        **tiles,
    }


def form_preview(form: ResultForm, read: Callable[[], Reading]) -> dict[str, Any]:
    """What will happen, once the form names both corners."""
    if not form.can_be_previewed():
        return {}
    try:
        reading = read()
        proposal = proposal_of(reading)
    except Refusal as refusal:
        return {"problem": str(refusal)}
    table, report = reading.table, reading.report
    pair = {report.red.wrestler.id, report.blue.wrestler.id}
    pays = not table.session.results_only
    undecided = undecided_territories(table, report.event) if pays else []
    return {
        "vacant_shown": form.cleaned_data["vacant_shown"],
        "proposal": proposal,
        "joining": [corner for corner in (proposal.red, proposal.blue) if not table.holder(corner.wrestler)],
        "unpaid": [] if report.dice or not pays else collecting_territories(table, report.event),
        "unused_dice": unused_dice(table, proposal),
        "undecided": [(card, card.id in report.also_collect) for card in undecided],
        "met_already": [r for r in table.round_results if {r.red_id, r.blue_id} == pair],
        "cards": _cards(reading, proposal) if report.effects else None,
        **belt_switches(table, proposal, form.data, rematch=form.cleaned_data["rematch"]),
    }


def belt_switches(
    table: Table, proposal: MatchProposal, data: Mapping[str, Any], *, rematch: bool
) -> dict[str, Any]:
    """For `matches/belt_switches.html`. A match can be non-title wherever a champion is in it."""
    non_title = bool(data.get("non_title"))
    has_a_champion = any(table.belts_of(corner.wrestler) for corner in (proposal.red, proposal.blue))
    can_be = non_title or (has_a_champion and bool(proposal.winner) and not rematch)
    return {"non_title": non_title, "can_be_non_title": can_be}


def _cards(reading: Reading, proposal: MatchProposal) -> dict[str, Any]:
    offered = [] if reading.table.session.results_only else list(chips(reading))
    return {
        **card_lines(reading, proposal),
        "chips": [chip for chip in offered if not chip.is_an_unplayed_plot],
        "plot_chips": [chip for chip in offered if chip.is_an_unplayed_plot],
        "texts": left_to_the_table(reading),
    }


def unused_dice(table: Table, proposal: MatchProposal) -> list[str]:
    collected = any(payout.kind == Payment.Kind.TERRITORY for payout in proposal.payouts)
    if collected or not (proposal.dice and undecided_territories(table, proposal.event)):
        return []
    no_event = "" if proposal.event else "there is no event, and "
    return [f"Nobody collects on the dice: {no_event}no territory is switched on."]


def with_new_cards(request: HttpRequest) -> tuple[QueryDict, NewCardsForm]:
    """Adds a wrestler or event by name, and gives the half-entered match with it chosen."""
    data, adding = request.POST.copy(), NewCardsForm(request.POST)
    if adding.is_valid():
        with refusals_on(request, adding):
            for deck in (EVENTS, WRESTLERS):
                if name := adding.names().get(deck.noun):
                    row, _ = find_or_add(stamp_of(request), deck, name)
                    corner = "loser" if data.get("winner") not in (None, "", str(row.pk)) else "winner"
                    data["event" if deck is EVENTS else corner] = str(row.pk)
            adding = NewCardsForm()
    return data, adding
