"""The end of a night: who won, whose goals were met, the stickers that they earned, and which records fell."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import Q

from league.cards.queries.catalogue import CardFace
from league.cards.queries.decks import STICKERS
from league.journal.queries.schema import origin_of
from league.models import Belt, Campaign, Edit, Placement, Session, Sticker
from league.record_book.queries.book import Book
from league.record_book.queries.night import ChampionLine, Night, load_night
from league.record_book.queries.records_broken import BrokenRecord, records_broken
from league.table.queries.standings import Standing, goal_verdicts
from league.table.queries.table import Seated, Table

DRAWN = 2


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
    placed = {table.catalogue.players[placement.earned_by_id or 0].id: placement for placement in earned}
    met, still_open = goal_verdicts(table), is_last_night(session)
    rewards = {}
    for pk, player in table.seats.items():
        if placement := placed.get(pk):
            rewards[pk] = Reward(player, placement, table.catalogue.cards[placement.card_id], due=False)
        elif met[pk]:
            rewards[pk] = Reward(player, None, None, due=still_open and not player.seat.reward_skipped)
    return rewards


def is_last_night(session: Session) -> bool:
    later = Q(date__gt=session.date) | Q(date=session.date, number__gt=session.number)
    return not Session.live.filter(later | Q(ended=False), campaign_id=session.campaign_id).exists()


def sticker_order(campaign: Campaign, stickers: Iterable[Sticker]) -> list[Sticker]:
    """Shuffled afresh whenever a sticker is placed."""
    placed = Placement.live.filter(campaign=campaign).count()
    return _shuffled(stickers, f"{origin_of(campaign.pk)} {placed}")


def reward_draw(table: Table, player: Seated) -> list[Sticker]:
    """Dealt from the stickers as they were when the night ended, so one player's choice changes no other's."""
    session = table.session
    endings = Edit.live.filter(model="session", row=session.pk, field="ended").order_by("id")
    ended_at = endings.values_list("entry__revision", flat=True).last() or table.campaign.revision
    by_then = {"entry__revision__lte": ended_at}
    deck = [
        sticker
        for sticker in STICKERS.rows(table.campaign).filter(retired=False, **by_then)
        if not sticker.kind or table.catalogue.deck(Sticker.GOES_ON[sticker.kind])
    ]
    used = set(Placement.live.filter(campaign=table.campaign, **by_then).values_list("sticker_id", flat=True))
    # Those that are on a card already go to the bottom.
    deck = sorted(_shuffled(deck, session.entry.token), key=lambda sticker: sticker.pk in used)
    first = list(table.seats).index(player.id) * DRAWN
    return [deck[(first + n) % len(deck)] for n in range(min(DRAWN, len(deck)))]


def _shuffled(stickers: Iterable[Sticker], seed: str) -> list[Sticker]:
    return sorted(stickers, key=lambda sticker: hashlib.sha256(f"{seed} {sticker.key}".encode()).digest())


@dataclass(frozen=True)
class Ceremony:
    night: Night
    # Those who had a goal or met one, in the order of the standings.
    goals: list[tuple[Standing, Reward | None]]
    records: list[BrokenRecord]
    # With a past that is not on record, the number of the first session that is.
    records_since: int | None
    last_night: bool

    @property
    def champions(self) -> list[ChampionLine]:
        return [line for line in self.night.champions if line.reign]

    @property
    def vacant(self) -> list[Belt]:
        return [line.belt for line in self.night.champions if not line.reign]

    @property
    def rewards_due(self) -> list[Reward]:
        return [reward for _, reward in self.goals if reward and reward.due]


def load_ceremony(book: Book, table: Table) -> Ceremony:
    night, rewards = load_night(table, book), load_rewards(table)
    judged = (
        row for row in night.standings if row.player.seat.goal or row.goal_met or row.player.id in rewards
    )
    return Ceremony(
        night=night,
        goals=[(row, rewards.get(row.player.id)) for row in judged],
        records=records_broken(book, book.night_by_id[table.session.pk]),
        records_since=book.first_number if book.caught_up else None,
        last_night=is_last_night(table.session),
    )
