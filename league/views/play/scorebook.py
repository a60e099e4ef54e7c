"""Logging a match by its outcome: winner, loser, two purses, save."""

from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render

from league.actions.cards import add_card
from league.actions.play.matches import record_match
from league.assistant.matches import collecting_territories, propose_match, undecided_territories
from league.forms.play.matches import NewCardsForm, ResultForm
from league.models import Card
from league.records.cards.decks import EVENTS, WRESTLERS
from league.records.play.board import load_board
from league.records.play.ring import rolled_but_unsaved
from league.records.play.table import Table, load_table
from league.refusal import Refusal
from league.views.doors import REFUSED, back, done, refusals_on, stamp_of, table_door
from league.views.play.announcements import announce
from league.views.play.tiles import event_tile, wrestler_tiles


def scorebook_page(
    request: HttpRequest, table: Table, form: ResultForm | None = None, adding: NewCardsForm | None = None
) -> HttpResponse:
    if form is None:
        booked = load_board(table).next_up if table.campaign.assistant else None
        initial = {
            "no_contest": "no_contest" in request.GET,
            "event": str(booked.event.id) if booked else None,
        }
        form = ResultForm(None, table=table, initial=initial)
    adding = adding or NewCardsForm()
    context = {
        "table": table,
        "form": form,
        "adding": adding,
        "unsaved": None if table.campaign.assistant else rolled_but_unsaved(table),
        "events": tuple(event_tile(table, event) for event in table.box.deck(Card.Kind.EVENT)),
        "tracks_territories": bool(table.held(Card.Kind.TERRITORY)),
        "drafted": any(pick.card and pick.card.kind == Card.Kind.WRESTLER for pick in table.picks),
        **wrestler_tiles(table),
        **(_preview(table, form.data) if form.is_bound else {}),
    }
    return render(
        request, "play/scorebook.html", context, status=REFUSED if form.errors or adding.errors else 200
    )


@table_door()
def match(request: HttpRequest, table: Table) -> HttpResponse:
    if request.method != "POST":
        return back(request)
    adding = NewCardsForm(request.POST)
    if adding.is_wanted():
        return _add_cards(request, table, adding)
    form = ResultForm(request.POST, table=table)
    if form.is_valid():
        with refusals_on(request, form):
            proposal = propose_match(table, form.report())
            record_match(stamp_of(request), table=table, proposal=proposal)
            announce(request, proposal)
            return done(request, None, warnings=proposal.warnings)
    return scorebook_page(request, table, form)


@table_door()
def preview(request: HttpRequest, table: Table) -> HttpResponse:
    return render(request, "play/scorebook.html#preview", _preview(table, request.GET))


def _preview(table: Table, data: Any) -> dict[str, Any]:
    form = ResultForm(data, table=table, unfinished=True)
    if not form.is_valid() or not form.names_both_corners():
        return {}
    report = form.report()
    try:
        proposal = propose_match(table, report)
    except Refusal as refusal:
        return {"problem": str(refusal)}
    pair = {report.red.wrestler.id, report.blue.wrestler.id}
    return {
        "proposal": proposal,
        "joining": [corner for corner in (proposal.red, proposal.blue) if not table.holder(corner.wrestler)],
        "unpaid": [] if report.dice else collecting_territories(table, report.event),
        "undecided": [
            (card, card.id in report.also_collect) for card in undecided_territories(table, report.event)
        ],
        "met_already": [r for r in table.round_results if {r.red_id, r.blue_id} == pair],
    }


def _add_cards(request: HttpRequest, table: Table, adding: NewCardsForm) -> HttpResponse:
    """Adds a wrestler or event by name, chooses it, and shows the half-entered match again."""
    data: QueryDict = request.POST.copy()
    if adding.is_valid():
        with refusals_on(request, adding):
            for deck in (EVENTS, WRESTLERS):
                if name := adding.cleaned_data[f"new_{deck.noun}"]:
                    stamp = stamp_of(request).again()
                    row = deck.find(table.campaign, name) or add_card(stamp, deck=deck, values={"name": name})
                    corner = "loser" if data.get("winner") not in (None, "", str(row.pk)) else "winner"
                    data["event" if deck is EVENTS else corner] = str(row.pk)
            adding = NewCardsForm()
    table = load_table(table.campaign, table.session)
    return scorebook_page(request, table, ResultForm(data, table=table, unfinished=True), adding)
