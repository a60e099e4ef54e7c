"""The table as it stood part-way through a session."""

from collections.abc import Sequence
from dataclasses import replace

from django.db.models import Max

from league.models import Edit, Match, Placement, Plot, Round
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


def restore_effects(table: Table, match: Match, plots: Sequence[Plot]) -> None:
    """Gives the table's cards and stickers, and those plot cards, the effects that they had in that match."""
    cards = [card for pk, card in table.box.cards.items() if card.id == pk]
    carriers: list[tuple[str, int, object]] = [
        *(("card", card.id, card) for card in cards),
        *(("sticker", sticker.sticker_id, sticker) for card in cards for sticker in card.stickers),
        *(("plot", plot.pk, plot) for plot in plots),
    ]
    since = Edit.live.filter(
        campaign=table.campaign, field__endswith="effects", entry__revision__gt=match.entry.revision
    )
    # A merge only brings over what the duplicate had.
    edits = since.exclude(entry__kind="merge").order_by("-entry__revision", "-id")
    for model, row, field, before in edits.values_list("model", "row", "field", "before"):
        for carrier in (thing for kind, pk, thing in carriers if (kind, pk) == (model, row)):
            setattr(carrier, field, before)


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
    retired_later = retired_since(table)
    return [
        replace(
            belt,
            holder=lineages[belt.id].holder_before(now),
            retired=belt.retired and belt.id not in retired_later,
        )
        for belt in table.belts
    ]


def retired_since(table: Table) -> set[int]:
    """Belts that were retired after this session began."""
    edits = Edit.live.filter(campaign=table.campaign, model="belt", field="retired")
    last = edits.values("row").annotate(revision=Max("entry__revision"))
    return {edit["row"] for edit in last if edit["revision"] > table.session.entry.revision}
