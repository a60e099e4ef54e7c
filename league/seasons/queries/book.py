"""The record book cut down to one season, so that every leaderboard can be read for it."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TypeVar

from django.db.models import QuerySet
from django.utils import timezone

from league.cards.queries.catalogue import Catalogue, Person
from league.journal.queries.order import GameNight, Place
from league.models import Belt, Fact
from league.phrases import counted
from league.record_book.queries.book import Book, chapter
from league.record_book.queries.players import finishes
from league.record_book.queries.prose import Prose
from league.record_book.queries.recaps import headline
from league.seasons.queries.calendar import SeasonSpan, play_order
from league.table.queries.results import Result
from league.titles.queries.lineage import Lineage, Reign

_F = TypeVar("_F", bound=Fact)
_PAST_EVERY_POSITION = 1 << 63


class SeasonBook(Book):
    def __init__(self, whole: Book, season: SeasonSpan) -> None:
        super().__init__(whole.campaign)
        self.whole, self.season, self.closed = whole, season, season.closed

    def facts(self, model: type[_F]) -> QuerySet[_F]:
        return self.whole.facts(model).filter(session__in=list(self.night_by_id))

    @cached_property
    def catalogue(self) -> Catalogue:
        return self.whole.catalogue

    @cached_property
    def nights(self) -> list[GameNight]:
        return self.season.nights

    @cached_property
    def results(self) -> list[Result]:
        return [result for night in self.nights for result in self.whole.results_by_night[night.number]]

    @cached_property
    def lineages(self) -> list[Lineage]:
        """Each starts with the reign that was carried in, and counts only this season's days and defences."""
        if not self.nights:
            return []
        lines = (replace(line, reigns=self._reigns_within(line)) for line in self.whole.lineages)
        return [line for line in lines if line.reigns]

    def _reigns_within(self, line: Lineage) -> list[Reign]:
        first, last = self.nights[0], self.nights[-1]
        start: Place = (*play_order(first), 0)
        end: Place = (*play_order(last), _PAST_EVERY_POSITION)
        earlier = bisect_left(line.reigns, start, key=lambda reign: reign.began)
        begun = bisect_right(line.reigns, end, key=lambda reign: reign.began)
        # As on the finale's own page, a belt that moved once play had ended is news for the next night.
        while self.closed and begun and line.reigns[begun - 1].began_after(last.number):
            begun -= 1
        if begun == earlier and line.retired_at(start) and line.retired_at(end):
            return []
        reigns = line.reigns[max(earlier - 1, 0) : begun]
        dates = [max(reign.date or first.date, first.date) for reign in reigns]
        dates.append(last.date if self.closed else timezone.localdate())
        within = []
        for reign, since, until in zip(reigns, dates, dates[1:], strict=False):
            idle = sum(spell.days_within(since, until) for spell in line.retirements)
            defended_at = [at for at in reign.defended_at if start <= at <= end]
            within.append(
                replace(
                    reign,
                    days=max((min(until, timezone.localdate()) - since).days - idle, 0),
                    rounds=None,
                    defences=len(defended_at) if reign.wrestler else None,
                    more_defences=False,
                    defended_at=defended_at,
                    current=reign is reigns[-1] and not line.retired_at(end),
                )
            )
        return within


@chapter
def season_books(book: Book) -> dict[int, SeasonBook]:
    """By season id, oldest first."""
    return {season.id: SeasonBook(book, season) for season in book.seasons}


@dataclass(frozen=True)
class BeltYear:
    belt: Belt
    # The reign or vacancy that the season opened with, if there was one, and then those that began in it.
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
        defences = counted(self.last.defences, "defence") if self.last.defences else "no defence"
        return f"Held all season, with {defences}"


def belt_years(book: SeasonBook) -> list[BeltYear]:
    return [
        BeltYear(
            line.belt, line.reigns, [r for r in line.reigns if r.began[:2] >= play_order(book.nights[0])]
        )
        for line in book.lineages
    ]


def night_lines(book: SeasonBook) -> list[tuple[GameNight, Prose, list[Person]]]:
    """Each night with its headline and its winners."""
    return [
        (night, headline(book.whole, night), [f.player for f in finishes(book)[night.number] if f.won])
        for night in book.nights
    ]
