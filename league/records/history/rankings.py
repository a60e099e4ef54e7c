"""Power rankings: who a wrestler beat counts, as well as how often."""

from dataclasses import dataclass
from functools import lru_cache

from league.records.calendar import GameNight
from league.records.cards.box import CardFace
from league.records.history.book import Book, chapter

NEWCOMER = 1000
_POINTS = 20

# A wrestler's id, then openskill's mu and sigma.
_Skills = tuple[tuple[int, float, float], ...]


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
    cards = book.box.cards
    ratings = {pk: _rating(mu, sigma) for pk, mu, sigma in skills if book.closed or not cards[pk].retired}
    order = sorted(ratings.values(), reverse=True)
    return {pk: (order.index(rating) + 1, rating) for pk, rating in ratings.items()}


@chapter
def power_rankings(book: Book) -> list[Ranked]:
    skills = [(), (), *(after for _, after in _history(book)[-2:])]
    before, now = _ladder(book, skills[-2]), _ladder(book, skills[-1])
    rows = [
        Ranked(rank, book.box.cards[pk], rating, before[pk][0] - rank if pk in before else None)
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
