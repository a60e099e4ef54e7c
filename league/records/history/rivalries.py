"""Pairs of wrestlers who keep meeting."""

from dataclasses import dataclass

from league.phrases import counted
from league.records.cards.box import CardFace
from league.records.history.book import Book, chapter
from league.records.history.careers import Tally, tally
from league.records.history.prose import Prose, say, session, winner_of
from league.records.play.results import Result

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
        last, level = self.results[-1], self.record.wins == self.record.losses
        score = "All square" if level else say("{} leads", self.one)
        belts = f" and {counted(self.title_changes, 'title change')}" if self.title_changes else ""
        if not last.winner:
            latest = say(". The last was a no contest")
        elif level:
            latest = say(". {} won the last", winner_of(last))
        else:
            latest = say(", and won the last" if last.winner_id == self.one.id else ", but lost the last")
        meetings = counted(len(self.results), "meeting")
        return say("{} after {}{}{}, in {}.", score, meetings, belts, latest, session(last.session_number))


@chapter
def _nights_ago(book: Book) -> dict[int, int]:
    return {night.number: ago for ago, night in enumerate(reversed(book.nights))}


def _rivalry(book: Book, one: CardFace, other: CardFace, results: list[Result]) -> Rivalry:
    record = tally(results, one.id)
    if record.losses > record.wins:
        one, other, record = other, one, Tally(record.losses, record.wins, record.no_contests)
    ago = _nights_ago(book)
    heat = sum(
        (_TITLE_CHANGE_HEAT if result.id in book.belts_won else 1) * _COOLING ** ago[result.session_number]
        for result in results
    )
    # A level series burns twice as hot as a one-sided one.
    closeness = 1 + (record.losses / record.wins if record.wins else 0)
    changes = sum(len(book.belts_won.get(result.id, ())) for result in results)
    return Rivalry(one, other, record, results, changes, heat * closeness)


def rivalry(book: Book, one: CardFace, other: CardFace) -> Rivalry:
    met = [result for result in book.results_by_card[one.id] if other.id in (result.red_id, result.blue_id)]
    return _rivalry(book, one, other, met)


@chapter
def pairings(book: Book) -> list[Rivalry]:
    """Every two wrestlers who have met, hottest first."""
    met: dict[tuple[int, int], list[Result]] = {}
    for result in book.results:
        if (red := result.red_id) != (blue := result.blue_id):
            met.setdefault((red, blue) if red < blue else (blue, red), []).append(result)
    cards = book.box.cards
    found = [_rivalry(book, cards[one], cards[other], results) for (one, other), results in met.items()]
    return sorted(found, key=lambda pair: -pair.heat)


@chapter
def rivalries(book: Book) -> list[Rivalry]:
    """It takes a rematch."""
    return [pair for pair in pairings(book) if len(pair.results) > 1]
