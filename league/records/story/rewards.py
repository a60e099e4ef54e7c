"""Stickers earned by goals, under the house rule `sticker_rewards`."""

from dataclasses import dataclass

from django.db.models import Q

from league.models import Placement, Session
from league.records.cards.box import CardFace
from league.records.play.standings import goal_verdicts
from league.records.play.table import Seated, Table


@dataclass(frozen=True)
class Reward:
    player: Seated
    placement: Placement | None
    card: CardFace | None
    # Neither placed nor skipped, and the next night has not begun.
    due: bool


def load_rewards(table: Table) -> dict[int, Reward]:
    """By player id. A sticker that was placed stays, whatever becomes of the verdict."""
    session = table.session
    if session.sticker_rewards == "no" or not session.ended:
        return {}
    earned = Placement.live.filter(session=session, earned_by__isnull=False).select_related("sticker")
    placed = {table.box.players[placement.earned_by_id or 0].id: placement for placement in earned}
    met, still_open = goal_verdicts(table), is_last_night(session)
    rewards = {}
    for pk, player in table.seats.items():
        if placement := placed.get(pk):
            rewards[pk] = Reward(player, placement, table.box.cards[placement.card_id], due=False)
        elif met[pk]:
            rewards[pk] = Reward(player, None, None, due=still_open and not player.seat.reward_skipped)
    return rewards


def is_last_night(session: Session) -> bool:
    later = Q(date__gt=session.date) | Q(date=session.date, number__gt=session.number)
    return not Session.live.filter(later | Q(ended=False), campaign_id=session.campaign_id).exists()
