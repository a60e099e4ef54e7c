"""The table as it stood part-way through a session."""

from dataclasses import replace

from django.db.models import Max

from league.models import Edit, Holding, Placement, Round
from league.records.order import place
from league.records.play.table import Table, load_table
from league.records.titles.champions import HeldBelt
from league.records.titles.handovers import first_holders, load_handovers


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
        holders=_holders(table, position),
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
    later = dict(placements.values_list("pk", "card_id"))
    for card_id in set(later.values()):
        card = table.box.cards[card_id]
        earlier = [placed for placed in (*card.covered, *card.stickers) if placed.placement_id not in later]
        card.stickers, card.covered = [], []
        for placed in earlier:
            card.stick(placed)


def _holders(table: Table, position: int) -> dict[int, int]:
    holdings = Holding.live.filter(session=table.session, position__lt=position).order_by("position", "id")
    last = {table.box.cards[card].id: player for card, player in holdings.values_list("card_id", "player_id")}
    return {card: table.box.players[player].id for card, player in last.items() if player}


def _belts(table: Table, position: int) -> list[HeldBelt]:
    now = place(table.session.date, table.session.number, position)
    holders = first_holders(table.campaign, table.box)
    holders |= {h.belt_id: h.wrestler for h in load_handovers(table.campaign, table.box) if h.place < now}
    retired_since = _retired_since(table)
    return [
        replace(belt, holder=holders.get(belt.id), retired=belt.retired and belt.id not in retired_since)
        for belt in table.belts
    ]


def _retired_since(table: Table) -> set[int]:
    """Belts that were retired after this session began."""
    edits = Edit.live.filter(campaign=table.campaign, model="belt", field="retired")
    last = edits.values("row").annotate(revision=Max("entry__revision"))
    return {edit["row"] for edit in last if edit["revision"] > table.session.entry.revision}
