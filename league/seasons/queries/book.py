"""The record book cut down to one season, so that every leaderboard can be read for it."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import TypeVar

from django.db.models import QuerySet
from django.utils import timezone

from league.cards.queries.catalogue import Catalogue
from league.journal.queries.order import GameNight, Place
from league.models import Belt, Fact
from league.phrases import counted
from league.record_book.queries.book import Book, cached_per_book
from league.record_book.queries.keeping import shared_property
from league.seasons.queries.calendar import SeasonSpan, play_order
from league.table.queries.results import Result
from league.titles.queries.reigns import Lineage, Reign

_F = TypeVar("_F", bound=Fact)
_PAST_EVERY_POSITION = 1 << 63


class SeasonBook(Book):
    def __init__(self, whole: Book, season: SeasonSpan) -> None:
        super().__init__(whole.campaign)
        self.whole, self.season, self.closed = whole, season, season.closed
        self.earlier = season_books(whole.earlier).get(season.id) if whole.earlier else None

    def facts(self, model: type[_F]) -> QuerySet[_F]:
        return self.whole.facts(model).filter(session__in=list(self.night_by_id))

    def new_facts(self, model: type[_F]) -> QuerySet[_F]:
        night_ids = [night.id for night in self.new_nights]
        return self.whole.facts(model).filter(session__in=night_ids)

    @shared_property
    def catalogue(self) -> Catalogue:
        return self.whole.catalogue

    @shared_property
    def new_nights(self) -> list[GameNight]:
        known = len(self.earlier.nights) if self.earlier else 0
        return self.season.nights[known:]

    @shared_property
    def new_results(self) -> list[Result]:
        results = []
        for night in self.new_nights:
            results += self.whole.results_by_night[night.number]
        return results

    @shared_property
    def lineages(self) -> list[Lineage]:
        """Each starts with the reign carried in, and has only this season's figures."""
        if not self.nights:
            return []
        lines = []
        for line in self.whole.lineages:
            if reigns := self._reigns_within(line):
                lines.append(replace(line, reigns=self._measured(line, reigns)))
        return lines

    @shared_property
    def _span(self) -> tuple[Place, Place]:
        """From before its first night until just before the night after its last."""
        start = (*play_order(self.nights[0]), 0)
        end = (*play_order(self.nights[-1]), _PAST_EVERY_POSITION)
        return start, end

    def _reigns_within(self, line: Lineage) -> list[Reign]:
        start, end = self._span
        earlier = bisect_left(line.reigns, start, key=lambda reign: reign.began)
        begun = bisect_right(line.reigns, end, key=lambda reign: reign.began)
        # As on the finale's own page, a belt that moved once play had ended is news later.
        finale = self.nights[-1].number
        while self.closed and begun and line.reigns[begun - 1].began_after(finale):
            begun -= 1
        if begun == earlier and line.retired_at(start) and line.retired_at(end):
            return []
        return line.reigns[max(earlier - 1, 0) : begun]

    def _measured(self, line: Lineage, reigns: list[Reign]) -> list[Reign]:
        start, end = self._span
        first_day, today = self.nights[0].date, timezone.localdate()
        dates = [max(reign.date or first_day, first_day) for reign in reigns]
        dates.append(self.nights[-1].date if self.closed else today)
        measured = []
        for reign, (since, until) in zip(reigns, pairwise(dates), strict=True):
            defended_at = [at for at in reign.defended_at if start <= at <= end]
            this_season = replace(
                reign,
                days=line.days_in_play(since, min(until, today)),
                rounds=None,
                defences=len(defended_at) if reign.wrestler else None,
                more_defences=False,
                defended_at=defended_at,
                current=reign is reigns[-1] and not line.retired_at(end),
            )
            measured.append(this_season)
        return measured


@cached_per_book
def season_books(book: Book) -> dict[int, SeasonBook]:
    """By season id, oldest first."""
    return {season.id: SeasonBook(book, season) for season in book.seasons}


@dataclass(frozen=True)
class BeltYear:
    belt: Belt
    # Any reign or vacancy that the season opened with, and then those that began in it.
    reigns: list[Reign]
    begun: list[Reign]

    @property
    def last(self) -> Reign:
        return self.reigns[-1]

    @property
    def story(self) -> str:
        if not self.last.current:
            return "Retired during the season"
        if crowned := sum(reign.wrestler is not None for reign in self.begun):
            return f"The belt had {counted(crowned, 'new reign')} this season"
        if self.last.wrestler is None:
            return "Vacated this season" if self.begun else "Vacant all season"
        if not self.last.defences:
            return "Held all season, with no defence"
        return f"Held all season, with {counted(self.last.defences, 'defence')}"


def belt_years(book: SeasonBook) -> list[BeltYear]:
    """What became of each belt in the season."""
    years = []
    for line in book.lineages:
        opening = play_order(book.nights[0])
        begun = [reign for reign in line.reigns if reign.began[:2] >= opening]
        years.append(BeltYear(line.belt, line.reigns, begun))
    return years
