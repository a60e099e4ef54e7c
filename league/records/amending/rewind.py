"""The table as it stood part-way through a session."""

from dataclasses import replace

from django.db.models import Max

from league.models import Edit, Placement, Round
from league.records.order import place
from league.records.play.holdings import card_holders, load_moves
from league.records.play.table import Table, load_table
from league.records.titles.champions import HeldBelt
from league.records.titles.lineage import load_successions


def table_before(round_: Round, position: int) -> Table:
    """Rosters, belts, stickers and cash just before that position. Cards go by the names they had that night."""
    session = round_.session
    table = load_table(session.campaign, session)
    _restore_names(table, position)
    _peel_later_stickers(table, position)
    for player in table.seats.values():
        player.ledger = [line for line in player.ledger if line.position < position]
        if player.seat.left_in is not None and player.seat.left_in >= round_.number:
            player.seat.left_in = None
        if player.seat.joined_in > round_.number:
            # Not yet arrived, which to a form is the same as gone.
            player.seat.left_in = 0
    return replace(
        table,
        round=round_,
        holders=card_holders(move for move in load_moves(session, table.box) if move.position < position),
        belts=_belts(table, position),
        results=[result for result in table.results if result.position < position],
    )


def _restore_names(table: Table, position: int) -> None:
    """The nearest match has the last word."""
    cards = table.box.cards
    for result in sorted(table.results, key=lambda result: -abs(result.position - position)):
        cards[result.red_id].name, cards[result.blue_id].name = result.red_name, result.blue_name
        if result.event_id:
            cards[result.event_id].name, cards[result.event_id].city = result.event_name, result.city


def _peel_later_stickers(table: Table, position: int) -> None:
    placements = Placement.live.filter(session=table.session, position__gt=position)
    for placement_id, card_id in placements.values_list("pk", "card_id"):
        table.box.cards[card_id].lift(placement_id)


def _belts(table: Table, position: int) -> list[HeldBelt]:
    now = place(table.session.date, table.session.number, position)
    lineages = load_successions(table.campaign, table.box)
    retired_since = _retired_since(table)
    return [
        replace(
            belt,
            holder=lineages[belt.id].holder_before(now),
            retired=belt.retired and belt.id not in retired_since,
        )
        for belt in table.belts
    ]


def _retired_since(table: Table) -> set[int]:
    """Belts that were retired after this session began."""
    edits = Edit.live.filter(campaign=table.campaign, model="belt", field="retired")
    last = edits.values("row").annotate(revision=Max("entry__revision"))
    return {edit["row"] for edit in last if edit["revision"] > table.session.entry.revision}
