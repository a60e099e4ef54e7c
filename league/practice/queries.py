"""Where a practice has got to."""

from league.cards.queries.decks import STICKERS
from league.models import Placement, Sticker
from league.table.queries.table import Seated, Table


def learner_at(table: Table) -> Seated | None:
    """The person being coached, which is only in a practice's first round."""
    if not table.campaign.practice or table.round.number != 1:
        return None
    return next((player for player in table.players if not player.computer), None)


def sticker_to_place(table: Table) -> Sticker | None:
    """What the round earns the learner, until a sticker has been placed in it."""
    if Placement.live.filter(round=table.round).exists():
        return None
    return STICKERS.in_use(table.campaign).filter(kind="ability", dice=1).order_by("id").first()
