"""The end of a night: who won, whose goals were met, and which records fell."""

from dataclasses import dataclass

from league.goals.queries.rewards import Reward, is_last_night, load_rewards
from league.models import Belt
from league.record_book.queries.all_time import BrokenRecord, records_broken
from league.record_book.queries.book import Book
from league.record_book.queries.night import Night, load_night
from league.table.queries.standings import Standing
from league.table.queries.table import Table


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
    def vacant(self) -> list[Belt]:
        return [line.belt for line in self.night.champions if not line.reign]

    @property
    def rewards_due(self) -> list[Reward]:
        return [reward for _, reward in self.goals if reward and reward.due]


def load_ceremony(book: Book, table: Table) -> Ceremony:
    """All that the page for an ended session's final bell shows."""
    night, rewards = load_night(table, book), load_rewards(table)
    goals = []
    for row in night.standings:
        reward = rewards.get(row.player.id)
        if row.player.seat.goal or row.goal_met or reward:
            goals.append((row, reward))
    return Ceremony(
        night=night,
        goals=goals,
        records=records_broken(book, book.night_by_id[table.session.pk]),
        records_since=book.first_number if book.caught_up else None,
        last_night=is_last_night(table.session),
    )
