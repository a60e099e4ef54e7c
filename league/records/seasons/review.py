"""What became of each belt in a season, and a line for each of its nights."""

from dataclasses import dataclass

from league.models import Belt
from league.phrases import counted
from league.records.calendar import GameNight
from league.records.cards.box import Person
from league.records.history.players import finishes
from league.records.history.prose import Prose
from league.records.history.recaps import headline
from league.records.season_calendar import play_order
from league.records.seasons.book import SeasonBook
from league.records.titles.lineage import Reign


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
