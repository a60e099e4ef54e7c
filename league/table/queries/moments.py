"""A table at other moments: wound back to part-way through a session, or kept up to date entry by entry."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from django.db.models import Max

from league.cards.queries.catalogue import stick_from
from league.journal.queries.order import place
from league.models import Campaign, Edit, Entry, Match, Placement, Plot, Round, Session
from league.prepared import Blank, Prepared
from league.table.queries.table import (
    Table,
    card_holders,
    extended,
    latest_round,
    load_table,
    with_belts_won,
)
from league.titles.queries.champions import HeldBelt, load_belts
from league.titles.queries.lineage import load_successions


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
    moves = [move for move in table.moves if move.position < position]
    return replace(
        table,
        round=round_,
        holders=card_holders(moves),
        belts=_belts_before(table, position),
        results=[result for result in table.results if result.position < position],
    )


def _restore_names(table: Table, position: int) -> None:
    """The nearest match has the last word."""
    cards = table.catalogue.cards
    for result in sorted(table.results, key=lambda result: -abs(result.position - position)):
        cards[result.red_id].name, cards[result.blue_id].name = result.red_name, result.blue_name
        if result.event_id:
            cards[result.event_id].name, cards[result.event_id].city = result.event_name, result.city


def _peel_later_stickers(table: Table, position: int) -> None:
    placements = Placement.live.filter(session=table.session, position__gt=position)
    for placement_id, card_id in placements.values_list("pk", "card_id"):
        table.catalogue.cards[card_id].lift(placement_id)


def _belts_before(table: Table, position: int) -> list[HeldBelt]:
    now = place(table.session.date, table.session.number, position)
    lineages = load_successions(table.campaign, table.catalogue)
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


def restore_effects(table: Table, match: Match, plots: Sequence[Plot]) -> None:
    """Gives the table's cards and stickers, and those plot cards, the effects that they had in that match."""
    # By table and id, as an Edit names them. One sticker may be on several cards.
    carriers: dict[tuple[str, int], list[object]] = defaultdict(list)
    for card in table.catalogue.faces():
        carriers["card", card.id].append(card)
        for sticker in card.stickers:
            carriers["sticker", sticker.sticker_id].append(sticker)
    for plot in plots:
        carriers["plot", plot.pk].append(plot)
    since = Edit.live.filter(
        campaign=table.campaign, field__endswith="effects", entry__revision__gt=match.entry.revision
    )
    # A merge only brings over what the duplicate had.
    edits = since.exclude(entry__kind="merge").order_by("-entry__revision", "-id")
    for model, row, field, before in edits.values_list("model", "row", "field", "before"):
        for carrier in carriers[model, row]:
            setattr(carrier, field, before)


# By the first word of a subject that an entry wrote. Any other makes the whole table be read again.
_ADDED_TO = {"payment", "holding", "match", "placement"}

_BELTS = {"belt", "titlechange"}

_FOLLOWED = {
    *_ADDED_TO,
    *_BELTS,
    "round",
    "session",
    "cornerdice",
    "effectuse",
    "challenge",
    "sticker",
    "name",
}

_WRITES = Prepared(
    lambda: Entry.objects.filter(campaign=Blank("campaign"), revision__gt=Blank("since")).values_list(
        "writes"
    )
)


class RunningTable:
    """A table that reads only what each new entry added, for playing a whole sheet.

    For use under the campaign's lock, by entries that each go last in the session and undo nothing.
    """

    def __init__(self, campaign: Campaign, session: Session) -> None:
        self._campaign, self._session = campaign, session
        self._table, self._revision = load_table(campaign, session), campaign.revision

    def now(self) -> Table:
        """A table that this gave earlier is spent."""
        if self._revision != self._campaign.revision:
            entries = _WRITES.rows(campaign=self._campaign.pk, since=self._revision)
            written = []
            for (subjects,) in entries:
                written += subjects
            self._table = self._after(written) or load_table(self._campaign, self._session)
            self._revision = self._campaign.revision
        return self._table

    def _after(self, written: list[str]) -> Table | None:
        """The table brought up to date, or None if it has to be read again."""
        kinds: set[str] = set()
        first: dict[str, int] = {}
        for subject in written:
            row, _, detail = subject.partition("/")
            kind, _, pk = row.partition("=")
            if kind not in _FOLLOWED or (kind in _ADDED_TO and detail):
                return None
            kinds.add(kind)
            if kind in _ADDED_TO:
                first[kind] = min(int(pk), first.get(kind, int(pk)))
        table = self._table
        if "placement" in first:
            stick_from(table.catalogue, first.pop("placement"), self._session)
        if "round" in kinds:
            table = replace(table, round=latest_round(self._session))
        if kinds & _BELTS:
            table = replace(table, belts=load_belts(self._campaign, table.catalogue, as_of=self._session))
            table = with_belts_won(table)
        return extended(table, **first)
