"""A season's awards. One that nobody has earned is left out."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any, TypeVar

from league.cards.queries.catalogue import CardFace
from league.phrases import counted, dollars
from league.record_book.queries.book import Book, chapter
from league.record_book.queries.careers import careers
from league.record_book.queries.players import PlayerTotal, campaign_standings, challenge_counts
from league.record_book.queries.prose import (
    Prose,
    loser_of,
    percent,
    say,
    series,
    session,
    title_of,
    venue_of,
    winner_of,
)
from league.record_book.queries.rankings import Rivalry, rivalries
from league.seasons.queries.book import SeasonBook
from league.table.queries.results import Result, best_rated, in_play_order

_T = TypeVar("_T")


@dataclass(frozen=True)
class Award:
    name: str
    # More than one where it is shared.
    winners: list[Prose]
    reason: Prose
    # How it is judged, ties included.
    rule: str
    faces: tuple[CardFace, ...] = ()
    # The champion's, which is billed above the rest.
    headline: bool = False

    @property
    def goes_to(self) -> Prose:
        return series(self.winners)


@chapter
def season_awards(book: Book) -> list[Award]:
    assert isinstance(book, SeasonBook)
    judges = (_champion, _wrestler, _match, _feud, _upset, _most_ducked)
    return [award for judge in judges for award in judge(book)]


def champions(book: Book) -> list[PlayerTotal]:
    """The top of the standings, once somebody has won a night."""
    return [total for total in campaign_standings(book) if total.rank == 1 and total.nights_won]


def _best(entrants: Iterable[_T], score: Callable[[_T], Any]) -> list[_T]:
    """Everyone with the highest score."""
    entrants = list(entrants)
    top = max(map(score, entrants), default=None)
    return [entrant for entrant in entrants if score(entrant) == top]


def _each(winners: list[_T]) -> str:
    return " each" if len(winners) > 1 else ""


def _times(number: int) -> str:
    return {1: "once", 2: "twice"}.get(number, f"{number} times")


def _champion(book: SeasonBook) -> Iterator[Award]:
    if not (best := champions(book)):
        return
    top, played = best[0], len(book.nights)
    known = all(total.known_earnings is not None for total in best)
    earned = f" and earned {dollars(top.earned)}" if known else ""
    reason = say("Won {} of {}{}{}.", top.nights_won, counted(played, "night"), earned, _each(best))
    second = next((total for total in campaign_standings(book) if total.rank > 1), None)
    if second and second.nights_won == top.nights_won and known and second.known_earnings is not None:
        gap = dollars(top.earned - second.earned)
        reason = say("{} {} won as many, but earned {} less.", reason, second.player, gap)
    rule = "Most nights won, then most cash earned. A tie is shared."
    yield Award("Season champion", [say("{}", total.player) for total in best], reason, rule, headline=True)


def _wrestler(book: SeasonBook) -> Iterator[Award]:
    winning = (career for career in careers(book).values() if career.record.wins)
    if not (best := _best(winning, lambda career: (career.record.wins, -career.record.losses))):
        return
    record = best[0].record
    wins = counted(record.wins, "match", "matches")
    yield Award(
        "Wrestler of the season",
        [say("{}", career.wrestler) for career in best],
        say("{} {} and lost {}.", "Each won" if best[1:] else "Won", wins, record.losses or "none"),
        "Most wins, then fewest losses. A tie is shared.",
        tuple(career.wrestler for career in best),
    )


def _match(book: SeasonBook) -> Iterator[Award]:
    if (best := best_rated(book.results)) is None:
        yield from _biggest_title_change(book)
        return
    outcome = say("{} won", winner_of(best)) if best.winner else say("A no contest")
    reason = say("Rated {}. {}{}.", counted(best.stars or 0, "star"), outcome, _where(best))
    yield _match_award(book, best, reason, "The match with the most stars. Of two, the later.")


def _biggest_title_change(book: SeasonBook) -> Iterator[Award]:
    # A reign's defences count whole here, whichever season they were made in.
    ended: dict[int, tuple[int, str]] = {}
    for line in book.whole.lineages:
        for before, reign in zip(line.reigns, line.reigns[1:], strict=False):
            if reign.match_id and reign.how == "won":
                reached = before.defences or 0, before.defences_told
                ended[reign.match_id] = max(ended.get(reign.match_id, reached), reached)

    def weight(result: Result) -> tuple[object, ...]:
        return ended.get(result.id, (0,))[0], len(book.belts_won[result.id]), in_play_order(result)

    for result in _best((result for result in book.results if result.id in book.belts_won), weight):
        belts = series(title_of(belt) for belt in book.belts_won[result.id])
        defences, told = ended.get(result.id, (0, ""))
        ending = f", ending a reign of {told}" if defences else ""
        yield _match_award(
            book,
            result,
            say("{} won {}{}{}.", winner_of(result), belts, _where(result), ending),
            "With no match rated, the title change that ended the most defences, "
            "then the one for more belts, then the later.",
        )


def _match_award(book: SeasonBook, result: Result, reason: Prose, rule: str) -> Award:
    faces = (book.catalogue.cards[result.winner_id], book.catalogue.cards[result.loser_id])
    billing = say("{} v {}", winner_of(result), loser_of(result))
    return Award("Match of the season", [billing], reason, rule, faces)


def _where(result: Result) -> Prose:
    return say("{} in {}", venue_of(result), session(result.session_number))


def _feud(book: SeasonBook) -> Iterator[Award]:
    best = _best(
        rivalries(book),
        lambda pair: (
            len(pair.results),
            pair.title_changes,
            pair.record.losses - pair.record.wins,
            in_play_order(pair.results[-1]),
        ),
    )
    for pair in best:
        belts = f", with {counted(pair.title_changes, 'title change')}" if pair.title_changes else ""
        yield Award(
            "Feud of the season",
            [say("{} v {}", pair.one, pair.other)],
            say("Met {} times{}. {}.", len(pair.results), belts, _score(pair)),
            "Most meetings, then most title changes, then the closer score, then the later meeting.",
            (pair.one, pair.other),
        )


def _score(pair: Rivalry) -> Prose:
    record = pair.record
    draws = f", with {counted(record.no_contests, 'no contest')}" if record.no_contests else ""
    if record.wins == record.losses:
        return say("Each won {}{}", record.wins, draws) if record.wins else say("Neither won")
    return say("{} won {} and lost {}{}", pair.one, record.wins, record.losses or "none", draws)


def _upset(book: SeasonBook) -> Iterator[Award]:
    upsets = (result for result in book.results if result.upset)
    # Rounded, since a chance is stored for the red corner and the blue one's is what is left of 1.
    for result in _best(upsets, lambda r: (-round(r.winner_odds or 0, 9), in_play_order(r))):
        yield Award(
            "Upset of the season",
            [say("{} over {}", winner_of(result), loser_of(result))],
            say("Won{}, with a chance of just {}.", _where(result), percent(result.winner_odds or 0)),
            "The win with the smallest chance, under one in three. Of two, the later.",
            (book.catalogue.cards[result.winner_id],),
        )


def _most_ducked(book: SeasonBook) -> Iterator[Award]:
    counts, people = challenge_counts(book), book.catalogue.people(retired=True)
    if not (best := _best((p for p in people if counts[p.id].scared_off), lambda p: counts[p.id].scared_off)):
        return
    duckers = _best(people, lambda person: counts[person.id].ducked)
    yield Award(
        "Most ducked",
        [say("{}", person) for person in best],
        say(
            "Ducked by the others {}{}. {} did the most ducking: {}{}.",
            *(_times(counts[best[0].id].scared_off), _each(best)),
            *(series(duckers), _times(counts[duckers[0].id].ducked), _each(duckers)),
        ),
        "The challenger whom the others ducked most often, by declining. A tie is shared.",
    )
