"""The pending match: one that the assistant has begun and nobody has saved."""

from dataclasses import dataclass
from functools import partial

from django.db.models import Exists, F, OuterRef, Q, QuerySet

from league.cards.queries.catalogue import CardFace
from league.models import EffectUse, Match, PendingMatch, Placement, PlotMove, Round
from league.prepared import Blank, Prepared
from league.table.queries.board import Slot
from league.table.queries.table import Seated, Table
from league.throws import Throws


@dataclass(frozen=True)
class PendingCorner:
    side: str
    wrestler: CardFace | None
    player: Seated | None
    extra: int
    count: int | None
    count_of: int | None


@dataclass(frozen=True)
class Pending:
    """A pending match, with the cards and players that its row points to."""

    row: PendingMatch
    event: CardFace
    red: PendingCorner
    blue: PendingCorner
    throws: Throws

    @property
    def corners(self) -> tuple[PendingCorner, PendingCorner]:
        return self.red, self.blue

    def corner(self, side: str) -> PendingCorner:
        return self.red if side == "red" else self.blue

    @property
    def picks_are_in(self) -> bool:
        return bool(self.red.wrestler and self.blue.wrestler)

    @property
    def has_both_players(self) -> bool:
        return bool(self.red.player and self.blue.player)

    @property
    def gives_way_to_booking(self) -> bool:
        """Until it is rolled, since Undo may have taken a pawn off another event."""
        return bool(self.row.booked_by_id and not self.row.throws)

    @property
    def wrestlers(self) -> tuple[CardFace, CardFace]:
        assert self.red.wrestler and self.blue.wrestler
        return self.red.wrestler, self.blue.wrestler

    @property
    def billing(self) -> str:
        return " v ".join(wrestler.name for wrestler in self.wrestlers)


def _open_matches() -> QuerySet[PendingMatch]:
    saved = Exists(Match.objects.filter(pending=OuterRef("pk"), entry__voided=False))
    begun = PendingMatch.objects.filter(~saved, round=Blank("round"), called_off=False)
    return begun.exclude(booked_by__voided=True).order_by("id")


_OPEN = Prepared(_open_matches)


def open_matches(round_: Round) -> list[PendingMatch]:
    """Oldest first, so that one reopened by Undo comes before one begun since."""
    return _OPEN.objects(round=round_.pk)


def load_pending(table: Table) -> Pending | None:
    """The one that the table is playing, if any."""
    for row in open_matches(table.round):
        # Its event is missing if the entry that added the card has been undone.
        if event := table.catalogue.cards.get(row.event_id):
            return pending_of(table, row, event)
    return None


def _plot_moves(*, ended: bool) -> QuerySet[PlotMove]:
    saved = Exists(Match.objects.filter(pending=OuterRef("pending"), entry__voided=False))
    given_up = EffectUse.live.filter(~saved, session=Blank("session"), pending__isnull=False)
    if not ended:
        put_aside = Q(pending__called_off=True) | Q(pending__booked_by__voided=True)
        given_up = given_up.filter(put_aside | ~Q(round=Blank("round")))
    moves = PlotMove.live.filter(session=Blank("session")).exclude(entry__in=given_up.values("entry"))
    return moves.annotate(round_number=F("round__number")).select_related("plot").order_by("position", "id")


_PLOT_MOVES = {ended: Prepared(partial(_plot_moves, ended=ended)) for ended in (False, True)}


def standing_plot_moves(table: Table) -> list[PlotMove]:
    """Tonight's in order, apart from the cards that were played in a match that then never took place."""
    return _PLOT_MOVES[table.session.ended].objects(session=table.session.pk, round=table.round.pk)


def lift_later_stickers(table: Table, pending: Pending) -> None:
    """A sticker placed after the roll works from the next match, so this takes it off."""
    rolled_at = pending.row.rolled_at
    if not rolled_at or table.campaign.revision == rolled_at + 1:
        return
    later = Placement.live.filter(session=table.session, entry__revision__gt=rolled_at)
    for placement_id, card_id in later.values_list("id", "card_id"):
        table.catalogue.cards[card_id].lift(placement_id)


def rolled_but_unsaved(table: Table) -> Pending | None:
    pending = load_pending(table)
    return pending if pending and pending.row.throws and pending.picks_are_in else None


def pending_of(table: Table, row: PendingMatch, event: CardFace) -> Pending:
    def corner(side: str) -> PendingCorner:
        wrestler = table.catalogue.cards.get(getattr(row, f"{side}_id"))
        person = table.catalogue.players.get(getattr(row, f"{side}_player_id"))
        player = table.seats.get(person.id) if person else None
        player = player or (table.holder(wrestler) if wrestler else None)
        dice = (getattr(row, f"{side}_{column}") for column in ("extra", "count", "count_of"))
        return PendingCorner(side, wrestler, player, *dice)

    return Pending(row, event, corner("red"), corner("blue"), Throws.read(row.throws))


def pending_for(table: Table, slot: Slot) -> Pending:
    """The match that a booked event will be. Nothing is stored until the first pick."""
    return pending_of(table, PendingMatch(**pawns_in_corners(slot.players)), slot.event)


def pawns_in_corners(players: list[Seated]) -> dict[str, int]:
    """The columns of a pending match that say whose pawns are on its event."""
    columns = ("red_player_id", "blue_player_id")
    return {column: player.id for column, player in zip(columns, players, strict=False)}
