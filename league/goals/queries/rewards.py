"""The stickers that goals earn: who is owed one, and which are drawn for them."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import Q

from league.cards.queries.catalogue import CardFace
from league.cards.queries.decks import STICKERS
from league.goals.queries.judging import goal_verdicts
from league.journal.queries.schema import origin_of
from league.models import Campaign, Edit, Placement, Session, Sticker
from league.table.queries.table import Seated, Table

_DRAWN = 2


@dataclass(frozen=True)
class Reward:
    player: Seated
    placement: Placement | None = None
    card: CardFace | None = None
    # Neither placed nor skipped, and the next night has not begun.
    due: bool = False


def load_rewards(table: Table) -> dict[int, Reward]:
    """By player id. A sticker that was placed stays, whatever becomes of the verdict."""
    session, catalogue = table.session, table.catalogue
    if session.sticker_rewards == "no" or not session.ended:
        return {}
    placed = {}
    for earned in Placement.live.filter(session=session).select_related("sticker"):
        if earned.earned_by_id:
            placed[catalogue.players[earned.earned_by_id].id] = earned
    met, still_open = goal_verdicts(table), is_last_night(session)
    rewards = {}
    for pk, player in table.seats.items():
        if placement := placed.get(pk):
            rewards[pk] = Reward(player, placement, catalogue.cards[placement.card_id])
        elif met[pk]:
            rewards[pk] = Reward(player, due=still_open and not player.seat.reward_skipped)
    return rewards


def is_last_night(session: Session) -> bool:
    """Whether no session comes after it, and none is being played."""
    later = Q(date__gt=session.date) | Q(date=session.date, number__gt=session.number)
    sessions = Session.live.filter(campaign_id=session.campaign_id)
    return not sessions.filter(later | Q(ended=False)).exists()


def reward_draw(table: Table, player: Seated) -> list[Sticker]:
    """The stickers that the player chooses between.

    They are dealt as things were when the night ended, so one choice changes no other.
    """
    campaign, session = table.campaign, table.session
    endings = Edit.live.filter(model="session", row=session.pk, field="ended")
    ended_at = endings.order_by("id").values_list("entry__revision", flat=True).last()
    by_then = Q(entry__revision__lte=ended_at or campaign.revision)
    usable = []
    for sticker in STICKERS.rows(campaign).filter(by_then, retired=False):
        if not sticker.kind or table.catalogue.deck(Sticker.GOES_ON[sticker.kind]):
            usable.append(sticker)
    placements = Placement.live.filter(by_then, campaign=campaign)
    used = set(placements.values_list("sticker_id", flat=True))
    deck = _shuffled(usable, session.entry.token)
    # Those that are on a card already go to the bottom.
    deck.sort(key=lambda sticker: sticker.pk in used)
    first = list(table.seats).index(player.id) * _DRAWN
    return [deck[(first + n) % len(deck)] for n in range(min(_DRAWN, len(deck)))]


def sticker_order(campaign: Campaign, stickers: Iterable[Sticker]) -> list[Sticker]:
    """The order of a draw at the table, shuffled afresh whenever a sticker is placed."""
    placed = Placement.live.filter(campaign=campaign).count()
    return _shuffled(stickers, f"{origin_of(campaign.pk)} {placed}")


def _shuffled(stickers: Iterable[Sticker], seed: str) -> list[Sticker]:
    def digest(sticker: Sticker) -> bytes:
        return hashlib.sha256(f"{seed} {sticker.key}".encode()).digest()

    return sorted(stickers, key=digest)
