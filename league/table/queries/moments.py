"""A table at other moments: wound back to part-way through a session, or kept up to date entry by entry."""

from collections import defaultdict
from collections.abc import Sequence
from copy import copy
from dataclasses import replace
from operator import attrgetter

from django.db.models import Max

from league.cards.queries.catalogue import CardFace, stick_from
from league.journal.queries.order import place
from league.models import Campaign, Edit, Entry, Match, Placement, Plot, Round, Session
from league.prepared import Blank, Prepared
from league.table.queries.table import (
    Seated,
    Table,
    card_holders,
    extended,
    latest_round,
    load_table,
    with_belts_won,
)
from league.titles.queries.champions import load_belts
from league.titles.queries.lineage import load_successions

# `copy` takes ten times as long, and a correction may wind a table back thousands of times.
_FACE_COLUMNS = attrgetter(*CardFace.__slots__)


def table_before(round_: Round, position: int) -> Table:
    """Rosters, belts, stickers and cash just before that position. Cards go by the names they had that night."""
    session = round_.session
    table = wound_back(load_table(session.campaign, session), round_, position)
    now = place(session.date, session.number, position)
    lineages, belts = load_successions(table.campaign, table.catalogue), []
    for belt in table.belts:
        lineage = lineages[belt.id]
        belts.append(replace(belt, holder=lineage.holder_before(now), retired=lineage.retired_at(now)))
    return replace(table, belts=belts)


def wound_back(table: Table, round_: Round, position: int) -> Table:
    """As `table_before`, but for its belts, from a table that is left as it is."""
    faces = {card.id: CardFace(*_FACE_COLUMNS(card)) for card in table.catalogue.faces()}
    cards = {pk: faces[card.id] for pk, card in table.catalogue.cards.items()}
    seats = {pk: _seated_before(player, round_, position) for pk, player in table.seats.items()}
    table = replace(table, catalogue=replace(table.catalogue, cards=cards), seats=seats, round=round_)
    _restore_names(table, position)
    _peel_later_stickers(table, position)
    moves = [move for move in table.moves if move.position < position]
    results = [result for result in table.results if result.position < position]
    return replace(table, holders=card_holders(moves), results=results)


def _seated_before(player: Seated, round_: Round, position: int) -> Seated:
    seat = player.seat
    if seat.left_in is not None or seat.joined_in > round_.number:
        seat = copy(seat)
    if seat.left_in is not None and seat.left_in >= round_.number:
        seat.left_in = None
    if seat.joined_in > round_.number:
        # Not yet arrived, which to a form is the same as gone.
        seat.left_in = 0
    return replace(player, seat=seat, ledger=[line for line in player.ledger if line.position < position])


def _restore_names(table: Table, position: int) -> None:
    """The nearest match has the last word."""
    cards = table.catalogue.cards
    for result in sorted(table.results, key=lambda result: -abs(result.position - position)):
        cards[result.red_id].name, cards[result.blue_id].name = result.red_name, result.blue_name
        if result.event_id:
            cards[result.event_id].name, cards[result.event_id].city = result.event_name, result.city


_PLACED_LATER = Prepared(
    lambda: Placement.live.filter(session=Blank("session"), position__gt=Blank("position")).values_list(
        "pk", "card_id"
    )
)


def _peel_later_stickers(table: Table, position: int) -> None:
    for placement_id, card_id in _PLACED_LATER.rows(session=table.session.pk, position=position):
        table.catalogue.cards[card_id].lift(placement_id)


def retired_since(table: Table) -> set[int]:
    """Belts that were retired after this session began."""
    edits = Edit.live.filter(campaign=table.campaign, model="belt", field="retired")
    last = edits.values("row").annotate(revision=Max("entry__revision"))
    return {edit["row"] for edit in last if edit["revision"] > table.session.entry.revision}


# A merge only brings over what the duplicate had.
_EFFECTS_EDITED = Prepared(
    lambda: (
        Edit.live.filter(campaign=Blank("campaign"), model__in=("card", "sticker", "plot"))
        .filter(field__endswith="effects", entry__revision__gt=Blank("since"))
        .exclude(entry__kind="merge")
        .order_by("-entry__revision", "-id")
        .values_list("model", "row", "field", "before")
    )
)


def effects_edited_since(campaign: Campaign, revision: int) -> bool:
    return bool(_EFFECTS_EDITED.rows(campaign=campaign.pk, since=revision))


def restore_effects(table: Table, match: Match, plots: Sequence[Plot] = ()) -> None:
    """Gives the table's cards and stickers, and those plot cards, the effects that they had in that match."""
    edits = _EFFECTS_EDITED.rows(campaign=table.campaign.pk, since=match.entry.revision)
    # By table and id, as an Edit names them. One sticker may be on several cards.
    carriers: dict[tuple[str, int], list[object]] = defaultdict(list)
    for card in table.catalogue.faces() if edits else ():
        carriers["card", card.id].append(card)
        card.stickers = list(map(copy, card.stickers))
        for sticker in card.stickers:
            carriers["sticker", sticker.sticker_id].append(sticker)
    for plot in plots:
        carriers["plot", plot.pk].append(plot)
    for model, row, field, before in edits:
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
    "beltterm",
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
            if kind == "round" and "=" in detail:
                # Who met in the round, or what was used in it, is not on its row.
                continue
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
