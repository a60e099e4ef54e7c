"""Which nights make up each season."""

import datetime
from bisect import bisect_right
from dataclasses import dataclass

from django.db.models import F

from league.journal.queries.order import GameNight, load_calendar
from league.models import Campaign, Season
from league.names import name_key
from league.phrases import full_date
from league.refusal import Refusal


@dataclass(frozen=True)
class SeasonSpan:
    row: Season
    number: int
    nights: list[GameNight]

    @property
    def id(self) -> int:
        return self.row.pk

    @property
    def name(self) -> str:
        return self.row.name

    @property
    def closed(self) -> bool:
        """Another season follows it."""
        return self.row.last_date is not None

    @property
    def finished(self) -> bool:
        """It is closed, and its nights have all been played out."""
        played_out = bool(self.nights) and all(night.ended for night in self.nights)
        return self.closed and played_out

    @property
    def dates(self) -> str:
        """`14 March to 2 May 2026`."""
        if not self.nights:
            return ""
        first, last = self.nights[0].date, self.nights[-1].date
        since = full_date(first)
        if not self.closed:
            return f"Since {since}"
        if first == last:
            return since
        return f"{since.removesuffix(f' {last.year}')} to {full_date(last)}"


def play_order(night: GameNight) -> tuple[datetime.date, int]:
    return night.date, night.number


def load_seasons(campaign: Campaign, nights: list[GameNight] | None = None) -> list[SeasonSpan]:
    """The seasons, oldest first. If there are any, they hold every night between them."""
    open_one_last = F("last_date").asc(nulls_last=True)
    rows = Season.live.filter(campaign=campaign).order_by(open_one_last, "last_number")
    if not rows:
        return []
    nights = load_calendar(campaign) if nights is None else nights
    seasons, start = [], 0
    for number, row in enumerate(rows, start=1):
        end = len(nights)
        if row.last_date and row.last_number is not None:
            end = bisect_right(nights, (row.last_date, row.last_number), key=play_order)
        seasons.append(SeasonSpan(row, number, nights[start:end]))
        start = end
    return seasons


def season_of(seasons: list[SeasonSpan], night_id: int) -> SeasonSpan | None:
    """The season that has the night."""
    for season in seasons:
        if any(night.id == night_id for night in season.nights):
            return season
    return None


def season_called(seasons: list[SeasonSpan], name: str) -> SeasonSpan | None:
    return next((season for season in seasons if season.row.key == name_key(name)), None)


def season_with_id(seasons: list[SeasonSpan], season_id: int) -> SeasonSpan:
    """The season, or a refusal if it is no longer there."""
    for season in seasons:
        if season.id == season_id:
            return season
    raise Refusal("That season has been joined to another, or undone.")


def next_after(seasons: list[SeasonSpan], season: SeasonSpan) -> SeasonSpan | None:
    """The season that follows it."""
    return seasons[season.number] if season.number < len(seasons) else None


def possible_finales(seasons: list[SeasonSpan], season: SeasonSpan) -> list[GameNight]:
    """The nights that its end can move to. A finished season that follows must keep a night."""
    if (following := next_after(seasons, season)) is None:
        return []
    nights = [*season.nights, *following.nights]
    return nights[:-1] if following.closed and following.nights else nights


def possible_divisions(season: SeasonSpan) -> list[GameNight]:
    """The nights after which a new season can start. Only the latest season may be left empty."""
    return season.nights[:-1] if season.closed else season.nights
