"""The end of a night: who won, whose goals were met, and which records fell."""

from dataclasses import dataclass

from league.models import Belt
from league.records.history.book import Book
from league.records.history.night import ChampionLine, Night, load_night
from league.records.play.standings import Standing
from league.records.play.table import Table
from league.records.story.records_broken import BrokenRecord, records_broken
from league.records.story.rewards import Reward, is_last_night, load_rewards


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
