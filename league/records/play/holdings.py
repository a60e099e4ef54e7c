"""Who holds each card in a session."""

from collections.abc import Iterable
from typing import NamedTuple

from league.models import Holding, Session
from league.records.cards.box import Box, CardFace
from league.records.prepared import Blank, Prepared


class CardMove(NamedTuple):
    card: CardFace
    # None when the card left play.
    player_id: int | None
    how: str
    position: int


_HOLDINGS = Prepared(
    lambda: (
        Holding.live.filter(session=Blank("session"), id__gte=Blank("first"))
        .order_by("position", "id")
        .values_list("card_id", "player_id", "how", "position")
    )
)


def load_moves(session: Session, box: Box, *, first: int = 0) -> list[CardMove]:
    """In the order of play, with merges followed. `first` is the lowest id wanted."""
    return [
        CardMove(box.cards[card_id], player_id and box.players[player_id].id, how, position)
        for card_id, player_id, how, position in _HOLDINGS.rows(session=session.pk, first=first)
    ]


def card_holders(moves: Iterable[CardMove]) -> dict[int, int]:
    """Player ids by card id, after these moves."""
    latest = {move.card.id: move.player_id for move in moves}
    return {card_id: player_id for card_id, player_id in latest.items() if player_id}
