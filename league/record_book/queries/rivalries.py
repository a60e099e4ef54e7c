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
    # Just after their last meeting.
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
    indexes = _night_indexes(book)

    def heat_now(pair: Rivalry) -> float:
        nights_ago = len(indexes) - 1 - indexes[pair.results[-1].session_number]
        return pair.heat * _COOLING**nights_ago

    return sorted(_by_pair(book).values(), key=heat_now, reverse=True)


@cached_per_book
def _by_pair(book: Book) -> dict[tuple[int, int], Rivalry]:
    """The lower id comes first."""
    met: dict[tuple[int, int], list[Result]] = defaultdict(list)
    for result in book.new_results:
        red, blue = result.red_id, result.blue_id
        if red != blue:
            met[(red, blue) if red < blue else (blue, red)].append(result)
    cards = book.catalogue.cards
    found = dict(_by_pair(book.earlier)) if book.earlier else {}
    for (one, other), results in met.items():
        before = found[one, other].results if (one, other) in found else []
        found[one, other] = _rivalry(book, cards[one], cards[other], before + results)
    return found


@cached_per_book
def rivalries(book: Book) -> list[Rivalry]:
    """The pairings that have had a rematch, hottest first."""
    return [pair for pair in pairings(book) if len(pair.results) > 1]


def _rivalry(book: Book, one: CardFace, other: CardFace, results: list[Result]) -> Rivalry:
    record = tally(results, one.id)
    if record.losses > record.wins:
        one, other = other, one
        record = Tally(record.losses, record.wins, record.no_contests)
    indexes = _night_indexes(book)
    heats = []
    for result in results:
        weight = _TITLE_CHANGE_HEAT if result.id in book.belts_won else 1
        nights_ago = indexes[results[-1].session_number] - indexes[result.session_number]
        heats.append(weight * _COOLING**nights_ago)
    # A level series is twice as hot as a one-sided one.
    closeness = 1 + (record.losses / record.wins if record.wins else 0)
    title_changes = book.title_changes_in(results)
    return Rivalry(one, other, record, results, title_changes, sum(heats) * closeness)


@cached_per_book
def _night_indexes(book: Book) -> dict[int, int]:
    """Each night's place in the calendar, by session number."""
    return {night.number: index for index, night in enumerate(book.nights)}
