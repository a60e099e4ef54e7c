"""A night's big news, and the headline that is chosen from it."""

from collections.abc import Iterator
from dataclasses import dataclass

from league.cards.queries.catalogue import Person
from league.journal.queries.order import GameNight
from league.models import Belt
from league.record_book.queries.book import Book
from league.record_book.queries.careers import Streak, streaks_ended
from league.record_book.queries.finishes import winners_of
from league.record_book.queries.prose import Prose, champion_of, loser_of, say, series, title_of, winner_of
from league.streaks import NOTABLE_STREAK
from league.table.queries.results import Result
from league.titles.queries.reigns import Reign


@dataclass(frozen=True)
class BeltMove:
    before: Reign | None
    reign: Reign


def headline(book: Book, night: GameNight) -> Prose:
    """The night's biggest news in a few words."""
    _, words = max(_headlines(book, night), key=lambda weighed: weighed[0])
    return words


def night_line(book: Book, night: GameNight) -> tuple[GameNight, Prose, list[Person]]:
    """The night as a list shows it, with its headline and its winners."""
    return night, headline(book, night), winners_of(book, night)


def belt_moves(book: Book, night: GameNight) -> dict[Belt, list[BeltMove]]:
    """The reigns and vacancies that began before play ended, the senior belt's first."""
    moves: dict[Belt, list[BeltMove]] = {}
    for lineage in book.lineages:
        for before, reign in lineage.changes_in(night):
            if not reign.began_after(night.number):
                moves.setdefault(lineage.belt, []).append(BeltMove(before, reign))
    return moves


def notable_streaks_ended(book: Book, night: GameNight) -> list[Streak]:
    ended: list[Streak] = []
    for result in book.results_by_night[night.number]:
        ended += streaks_ended(book, result)
    return [streak for streak in ended if streak.length >= NOTABLE_STREAK]


def biggest_upset(results: list[Result]) -> Result | None:
    upsets = [result for result in results if result.upset]
    return min(upsets, key=lambda result: result.winner_odds or 0, default=None)


def _headlines(book: Book, night: GameNight) -> Iterator[tuple[float, Prose]]:
    """Each with its weight as news. Of equals the first wins, so the senior belt does."""
    yield from _belt_headlines(belt_moves(book, night))
    if upset := biggest_upset(book.results_by_night[night.number]):
        weight = 6.5 - 12 * (upset.winner_odds or 0)
        yield weight, say("{} stuns {}", winner_of(upset), loser_of(upset))
    for streak in notable_streaks_ended(book, night):
        if streak.winning:
            weight = streak.length - 0.5
            yield weight, say("{}’s streak ends at {}", streak.wrestler, streak.length)
    if winners := winners_of(book, night):
        verb = "takes" if len(winners) == 1 else "share"
        yield 1, say("{} {} the night", series(winners), verb)
    yield 0, say("A night without a winner" if night.ended else "The night is young")


def _belt_headlines(moved: dict[Belt, list[BeltMove]]) -> Iterator[tuple[float, Prose]]:
    """A match that moved several belts is told by the senior one, whichever made it news."""
    told: dict[int, Prose] = {}
    for belt, moves in moved.items():
        weight, words = _belt_headline(belt, moves[-1])
        match_id = moves[-1].reign.match_id
        yield weight, told.setdefault(match_id, words) if match_id else words


def _belt_headline(belt: Belt, move: BeltMove) -> tuple[float, Prose]:
    reign, before = move.reign, move.before
    if reign.wrestler is None:
        return 3, say("No champion for {}", title_of(belt))
    if reign.own_number == 1:
        return 7, say("{} takes {}", champion_of(reign), title_of(belt))
    if reign.how == "won" and before and (before.defences or 0) >= NOTABLE_STREAK:
        return 6, say("{} dethrones {}", champion_of(reign), champion_of(before))
    return 4, say("{} regains {}", champion_of(reign), title_of(belt))
