"""Power rankings, in which who a wrestler beat counts as well as how often, and rivalries."""

from dataclasses import dataclass
from functools import lru_cache

from league.cards.queries.catalogue import CardFace
from league.journal.queries.order import GameNight
from league.phrases import counted
from league.record_book.queries.book import Book, chapter
from league.record_book.queries.careers import Tally, tally
from league.record_book.queries.prose import Prose, say, session, winner_of
from league.table.queries.results import Result

NEWCOMER = 1000
_POINTS = 20
# A wrestler's id, then openskill's mu and sigma.
_Skills = tuple[tuple[int, float, float], ...]
# The share of a meeting's heat that is left one session later.
_COOLING = 0.8
_TITLE_CHANGE_HEAT = 3


@dataclass(frozen=True, slots=True)
class Ranked:
    rank: int
    wrestler: CardFace
    rating: int
    # Places gained over the latest night with a result. None for a wrestler who was unranked before it.
    moved: int | None


@chapter
def _history(book: Book) -> list[tuple[GameNight, _Skills]]:
    history = []
    skills: _Skills = ()
    for night in book.nights:
        decided = (r for r in book.results_by_night[night.number] if r.winner and r.red_id != r.blue_id)
        if bouts := tuple((result.winner_id, result.loser_id) for result in decided):
            skills = _after_night(skills, bouts)
            history.append((night, skills))
    return history


# Kept by its arguments, so a new result costs one night's sums rather than the whole campaign's.
@lru_cache(maxsize=2048)
def _after_night(before: _Skills, bouts: tuple[tuple[int, int], ...]) -> _Skills:
    from openskill.models import PlackettLuce

    model = PlackettLuce()
    skills = {skill[0]: skill for skill in before}
    for bout in bouts:
        corners = [[model.rating(*skills[pk][1:]) if pk in skills else model.rating()] for pk in bout]
        for pk, [rated] in zip(bout, model.rate(corners), strict=True):
            skills[pk] = (pk, rated.mu, rated.sigma)
    return tuple(skills.values())


def _rating(mu: float, sigma: float) -> int:
    """One sigma under the estimate, so that a lucky debut does not top the list. openskill starts at 25 and 25/3."""
    return round(NEWCOMER + _POINTS * (mu - sigma - (25 - 25 / 3)))


def _ladder(book: Book, skills: _Skills) -> dict[int, tuple[int, int]]:
    """Rank and rating by wrestler. The retired are not ranked, except in a season that has ended."""
    cards = book.catalogue.cards
    ratings = {pk: _rating(mu, sigma) for pk, mu, sigma in skills if book.closed or not cards[pk].retired}
    order = sorted(ratings.values(), reverse=True)
    return {pk: (order.index(rating) + 1, rating) for pk, rating in ratings.items()}


@chapter
def power_rankings(book: Book) -> list[Ranked]:
    skills = [(), (), *(after for _, after in _history(book)[-2:])]
    before, now = _ladder(book, skills[-2]), _ladder(book, skills[-1])
    rows = [
        Ranked(rank, book.catalogue.cards[pk], rating, before[pk][0] - rank if pk in before else None)
        for pk, (rank, rating) in now.items()
    ]
    return sorted(rows, key=lambda row: (row.rank, row.wrestler.name))


def ranked_after(book: Book) -> GameNight | None:
    return next((night for night, _ in reversed(_history(book))), None)


def recent_ratings(book: Book, wrestler: CardFace, nights: int) -> list[tuple[GameNight, int]]:
    """After each of the campaign's latest nights, from the wrestler's debut on."""
    return [
        (night, _rating(mu, sigma))
        for night, skills in _history(book)[-nights:]
        for pk, mu, sigma in skills
        if pk == wrestler.id
    ]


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
    cards = book.catalogue.cards
    found = [_rivalry(book, cards[one], cards[other], results) for (one, other), results in met.items()]
    return sorted(found, key=lambda pair: -pair.heat)


@chapter
def rivalries(book: Book) -> list[Rivalry]:
    """It takes a rematch."""
    return [pair for pair in pairings(book) if len(pair.results) > 1]
