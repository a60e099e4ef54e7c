"""The booking board of the round being played."""

from dataclasses import dataclass, field

from django.db.models import Exists, OuterRef
from django.db.models.functions import Coalesce

from league.cards.queries.catalogue import CardFace
from league.models import Booking, Challenge, Reveal
from league.prepared import Blank, Prepared
from league.table.queries.results import Result
from league.table.queries.table import Seated, Table

# A challenge's promo. One that was made on the board is kept with its callout.
PROMO = Coalesce("callout__promo", "promo")


@dataclass(frozen=True)
class PlacedPawn:
    id: int
    space: int
    position: int
    player: Seated
    by_challenge: bool


@dataclass
class Slot:
    """A revealed event. `id` is its booking's."""

    id: int
    event: CardFace
    revealed_at: int
    pawns: list[PlacedPawn] = field(default_factory=list)
    # Or scratched: either way, it is over.
    played: bool = False

    @property
    def players(self) -> list[Seated]:
        return [pawn.player for pawn in self.pawns]

    @property
    def is_open(self) -> bool:
        return len(self.pawns) < 2 and not self.played


@dataclass(frozen=True)
class Called:
    id: int
    slot: Slot
    challenger: Seated
    challenged: Seated
    offer: int
    answered: bool
    promo: str = ""


@dataclass(frozen=True)
class Board:
    slots: list[Slot]
    # This round's results from before any event was revealed, as when the assistant is switched on midway.
    earlier: list[Result]
    callouts: list[Called]

    @property
    def events_left(self) -> list[CardFace]:
        return [slot.event for slot in self.slots if not slot.played]

    @property
    def has_pawns(self) -> bool:
        return any(slot.pawns for slot in self.slots)

    @property
    def has_a_space(self) -> bool:
        return any(slot.is_open for slot in self.slots)

    @property
    def next_up(self) -> Slot | None:
        return next((slot for slot in self.slots if not slot.played), None)

    def slot(self, booking_id: int | None) -> Slot | None:
        return next((slot for slot in self.slots if slot.id == booking_id), None)

    def unanswered(self, challenger: Seated, challenged: Seated) -> Called | None:
        for called in self.callouts:
            same_players = called.challenger is challenger and called.challenged is challenged
            if same_players and called.slot.is_open and not called.answered:
                return called
        return None

    def slot_of(self, event: CardFace) -> Slot | None:
        return next((slot for slot in self.slots if slot.event is event and not slot.played), None)


_PAWN = [f"pawns__{name}" for name in ("voided", "id", "space", "position", "player_id", "by_challenge")]
_CALLOUT = [
    f"callouts__{name}" for name in ("voided", "id", "challenger_id", "challenged_id", "offer", "promo")
]
# A row for each pairing of an event's pawns and challenges.
_BOARD = Prepared(
    lambda: (
        Booking.live.filter(round=Blank("round"))
        .order_by("id", "pawns__space")
        .values_list(
            *("id", "event_id", "position", "scratched", *_PAWN, *_CALLOUT),
            Exists(Challenge.live.filter(callout=OuterRef("callouts__id"))),
        )
    )
)


def load_board(table: Table) -> Board:
    """This round's events, with their pawns and challenges and whether each is over."""
    slots: dict[int, Slot] = {}
    callouts: dict[int, Called] = {}
    cards = table.catalogue.cards
    for pk, event_id, revealed_at, scratched, *joined in _BOARD.rows(round=table.round.pk):
        slot = slots.setdefault(pk, Slot(pk, cards[event_id], revealed_at, played=scratched))
        voided, pawn_id, space, position, player_id, by_challenge = joined[: len(_PAWN)]
        if voided is False and all(pawn.id != pawn_id for pawn in slot.pawns):
            slot.pawns.append(PlacedPawn(pawn_id, space, position, table.seated(player_id), by_challenge))
        voided, callout_id, by, to, offer, promo, answered = joined[len(_PAWN) :]
        if voided is False:
            challenger, challenged = table.seated(by), table.seated(to)
            callouts[callout_id] = Called(callout_id, slot, challenger, challenged, offer, answered, promo)
    board = Board(list(slots.values()), [], [callouts[pk] for pk in sorted(callouts)])
    for result in table.regular_results:
        if not board.slots or result.position < board.slots[0].revealed_at:
            board.earlier.append(result)
            continue
        # A result logged with no event is taken to be the next one on the card.
        played = board.slot_of(cards[result.event_id]) if result.event_id else board.next_up
        if played:
            played.played = True
    return board


def load_pool(table: Table) -> list[CardFace]:
    """The cards revealed for the draft; empty if the assistant was not told."""
    revealed = Reveal.live.filter(session=table.session).values_list("card_id", flat=True)
    return [table.catalogue.cards[pk] for pk in revealed]
