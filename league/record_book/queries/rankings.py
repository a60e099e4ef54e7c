"""Power rankings, in which who a wrestler beat counts as well as how often."""

from dataclasses import dataclass
from functools import lru_cache

from league.cards.queries.catalogue import CardFace
from league.journal.queries.order import GameNight
from league.record_book.queries.book import Book, cached_per_book

_NEWCOMER = 1000
_POINTS = 20
# openskill starts everybody with a mu of 25 and a sigma of 25/3.
_NEWCOMERS_SKILL = 25 - 25 / 3

# For each wrestler: their id, then openskill's mu and sigma.
_Skills = tuple[tuple[int, float, float], ...]


@dataclass(frozen=True, slots=True)
class Ranked:
    rank: int
    wrestler: CardFace
    rating: int
    # Places gained over the latest night with a result. None if unranked before it.
    moved: int | None


@cached_per_book
def power_rankings(book: Book) -> list[Ranked]:
    """Best first. The retired are not ranked, except in a season that has ended."""
    history = _history(book)
    now = _ladder(book, history[-1][1] if history else ())
    before = _ladder(book, history[-2][1] if len(history) > 1 else ())
    rows = []
    for pk, (rank, rating) in now.items():
        moved = before[pk][0] - rank if pk in before else None
        rows.append(Ranked(rank, book.catalogue.cards[pk], rating, moved))
    return sorted(rows, key=lambda row: (row.rank, row.wrestler.name))


def rankings_by_id(book: Book) -> dict[int, Ranked]:
    return {row.wrestler.id: row for row in power_rankings(book)}


def ranked_after(book: Book) -> GameNight | None:
    """The latest night with a result."""
    history = _history(book)
    return history[-1][0] if history else None


def recent_ratings(book: Book, wrestler: CardFace, nights: int) -> dict[int, int]:
    """By session number, after each of the latest nights, from the wrestler's debut on."""
    ratings = {}
    for night, skills in _history(book)[-nights:]:
        for pk, mu, sigma in skills:
            if pk == wrestler.id:
                ratings[night.number] = _rating(mu, sigma)
    return ratings


@cached_per_book
def _history(book: Book) -> list[tuple[GameNight, _Skills]]:
    """Everybody's skill after each night with a result."""
    history = list(_history(book.earlier)) if book.earlier else []
    skills = history[-1][1] if history else ()
    for night in book.new_nights:
        decided = []
        for result in book.results_by_night[night.number]:
            if result.winner and result.red_id != result.blue_id:
                decided.append((result.winner_id, result.loser_id))
        if decided:
            skills = _after_night(skills, tuple(decided))
            history.append((night, skills))
    return history


# Cached, since a book that is read afresh mostly has the same nights as the one before.
@lru_cache(maxsize=2048)
def _after_night(before: _Skills, decided: tuple[tuple[int, int], ...]) -> _Skills:
    from openskill.models import PlackettLuce

    model = PlackettLuce()
    skills = {pk: (mu, sigma) for pk, mu, sigma in before}
    for winner_and_loser in decided:
        teams = []
        for pk in winner_and_loser:
            teams.append([model.rating(*skills[pk]) if pk in skills else model.rating()])
        for pk, [rated] in zip(winner_and_loser, model.rate(teams), strict=True):
            skills[pk] = (rated.mu, rated.sigma)
    return tuple((pk, mu, sigma) for pk, (mu, sigma) in skills.items())


def _rating(mu: float, sigma: float) -> int:
    """One sigma under the estimate, so that a lucky debut does not top the list."""
    return round(_NEWCOMER + _POINTS * (mu - sigma - _NEWCOMERS_SKILL))


def _ladder(book: Book, skills: _Skills) -> dict[int, tuple[int, int]]:
    """Rank and rating, by wrestler."""
    ratings = {}
    for pk, mu, sigma in skills:
        if book.closed or not book.catalogue.cards[pk].retired:
            ratings[pk] = _rating(mu, sigma)
    order = sorted(ratings.values(), reverse=True)
    return {pk: (order.index(rating) + 1, rating) for pk, rating in ratings.items()}
