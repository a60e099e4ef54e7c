"""The match in progress."""

from dataclasses import asdict, dataclass
from typing import Any

from django.db.models import Exists, OuterRef, QuerySet

from league.cards.queries.catalogue import CardFace
from league.models import Match, PendingMatch, Placement, Round
from league.prepared import Blank, Prepared
from league.sides import SIDES
from league.table.queries.proposed import Roll
from league.table.queries.table import Seated, Table

ROLLS = (*SIDES, "winner_purse", "loser_purse")


@dataclass(frozen=True)
class Throws:
    """The dice so far. Purses are kept by role, so that they follow an overruled result."""

    red: Roll | None = None
    blue: Roll | None = None
    winner_purse: Roll | None = None
    loser_purse: Roll | None = None
    # Red's die and blue's, for each throw.
    tiebreak: tuple[tuple[int, int], ...] = ()
    # Before any reroll, where the app rolled them with the cards' effects.
    red_first: tuple[int, ...] = ()
    blue_first: tuple[int, ...] = ()
    # What the players have let stand: a "tie", the "result", or nothing yet.
    stood: str = ""

    @property
    def in_app(self) -> bool:
        return bool(self.red_first and self.blue_first)

    def stored(self) -> dict[str, Any]:
        rolls = {name: getattr(self, name) for name in ROLLS}
        stored: dict[str, Any] = {
            name: {**asdict(r), "faces": list(r.faces)} for name, r in rolls.items() if r
        }
        rest = {
            "tiebreak": [list(pair) for pair in self.tiebreak],
            "red_first": list(self.red_first),
            "blue_first": list(self.blue_first),
            "stood": self.stood,
        }
        return stored | {name: value for name, value in rest.items() if value}

    @classmethod
    def read(cls, stored: dict[str, Any]) -> "Throws":
        rolls = {n: Roll(r["count"], r["total"], tuple(r["faces"])) for n in ROLLS if (r := stored.get(n))}
        return cls(
            **rolls,
            tiebreak=tuple((red, blue) for red, blue in stored.get("tiebreak", ())),
            red_first=tuple(stored.get("red_first", ())),
            blue_first=tuple(stored.get("blue_first", ())),
            stood=stored.get("stood", ""),
        )


@dataclass(frozen=True)
class PendingCorner:
    side: str
    wrestler: CardFace | None
    player: Seated | None
    extra: int
    count: int | None


@dataclass(frozen=True)
class Pending:
    row: PendingMatch
    event: CardFace
    red: PendingCorner
    blue: PendingCorner
    throws: Throws

    @property
    def corners(self) -> tuple[PendingCorner, PendingCorner]:
        return self.red, self.blue

    @property
    def picks_are_in(self) -> bool:
        return bool(self.red.wrestler and self.blue.wrestler)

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
    for row in open_matches(table.round):
        # Its event is missing if the entry that added the card has been undone.
        if event := table.catalogue.cards.get(row.event_id):
            return pending_of(table, row, event)
    return None


def lift_later_stickers(table: Table, pending: Pending) -> None:
    """A sticker placed after the roll works from the next match, so this takes it off the table's cards."""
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
        return PendingCorner(
            side, wrestler, player, getattr(row, f"{side}_extra"), getattr(row, f"{side}_count")
        )

    return Pending(row, event, corner("red"), corner("blue"), Throws.read(row.throws))
