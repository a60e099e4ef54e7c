"""The series between two wrestlers, and which of those are hottest."""

from collections import defaultdict
from dataclasses import dataclass

from league.cards.queries.catalogue import CardFace
from league.phrases import counted
from league.record_book.queries.book import Book, cached_per_book
from league.record_book.queries.careers import Tally, tally
from league.record_book.queries.prose import Prose, say, session, winner_of
from league.table.queries.results import Result

# The share of a meeting's heat that is left one session later.
_COOLING = 0.8
_TITLE_CHANGE_HEAT = 3


@dataclass(frozen=True)
class Rivalry:
    """`one` is ahead or level, and `record` is theirs."""

    one: CardFace
    other: CardFace
    record: Tally
    results: list[Result]
    title_changes: int
    heat: float

    @property
    def story(self) -> Prose:
        if not self.results:
            return say("They have never met.")
        last = self.results[-1]
        level = self.record.wins == self.record.losses
        score = "All square" if level else say("{} leads", self.one)
        played = counted(len(self.results), "meeting")
        if self.title_changes:
            played += f" and {counted(self.title_changes, 'title change')}"
        if not last.winner:
            latest = say(". The last was a no contest")
        elif level:
            latest = say(". {} won the last", winner_of(last))
        elif last.winner_id == self.one.id:
            latest = say(", and won the last")
        else:
            latest = say(", but lost the last")
        when = session(last.session_number)
        return say("{} after {}{}, in {}.", score, played, latest, when)


def rivalry(book: Book, one: CardFace, other: CardFace) -> Rivalry:
    """The series between these two, even if they have never met."""
    fought = book.results_by_card[one.id]
    met = [result for result in fought if other.id in (result.red_id, result.blue_id)]
    return _rivalry(book, one, other, met)


@cached_per_book
def pairings(book: Book) -> list[Rivalry]:
    """Every two wrestlers who have met, hottest first."""
    met: dict[tuple[int, int], list[Result]] = defaultdict(list)
    for result in book.results:
        red, blue = result.red_id, result.blue_id
        if red != blue:
            met[(red, blue) if red < blue else (blue, red)].append(result)
    cards = book.catalogue.cards
    found = []
    for (one, other), results in met.items():
        found.append(_rivalry(book, cards[one], cards[other], results))
    return sorted(found, key=lambda pair: -pair.heat)


@cached_per_book
def rivalries(book: Book) -> list[Rivalry]:
    """The pairings that have had a rematch, hottest first."""
    return [pair for pair in pairings(book) if len(pair.results) > 1]


def _rivalry(book: Book, one: CardFace, other: CardFace, results: list[Result]) -> Rivalry:
    record = tally(results, one.id)
    if record.losses > record.wins:
        one, other = other, one
        record = Tally(record.losses, record.wins, record.no_contests)
    nights_ago = _nights_ago(book)
    heats = []
    for result in results:
        weight = _TITLE_CHANGE_HEAT if result.id in book.belts_won else 1
        heats.append(weight * _COOLING ** nights_ago[result.session_number])
    # A level series is twice as hot as a one-sided one.
    closeness = 1 + (record.losses / record.wins if record.wins else 0)
    title_changes = book.title_changes_in(results)
    return Rivalry(one, other, record, results, title_changes, sum(heats) * closeness)


@cached_per_book
def _nights_ago(book: Book) -> dict[int, int]:
    return {night.number: ago for ago, night in enumerate(reversed(book.nights))}
