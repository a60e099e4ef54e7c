"""A season's awards. One that nobody has earned is left out."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, TypeVar

from league.cards.queries.catalogue import CardFace
from league.phrases import counted, dollars, times
from league.record_book.queries.book import Book, cached_per_book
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
from league.record_book.queries.records import odds_against
from league.record_book.queries.rivalries import Rivalry, rivalries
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
    def title(self) -> str:
        """`Season champions`, where that is shared."""
        return f"{self.name}s" if self.headline and len(self.winners) > 1 else self.name

    @property
    def goes_to(self) -> Prose:
        return series(self.winners)


@cached_per_book
def season_awards(book: Book) -> list[Award]:
    """The awards of a `SeasonBook`, the champion's first."""
    assert isinstance(book, SeasonBook)
    awards: list[Award] = []
    for judge in (_champion, _wrestler, _match, _feud, _upset, _most_ducked):
        awards += judge(book)
    return awards


def champions(book: Book) -> list[PlayerTotal]:
    """The top of the standings, once somebody has won a night."""
    totals = campaign_standings(book)
    return [total for total in totals if total.rank == 1 and total.nights_won]


def _best(entrants: Iterable[_T], score: Callable[[_T], Any]) -> list[_T]:
    """Everyone with the highest score."""
    entrants = list(entrants)
    top = max(map(score, entrants), default=None)
    return [entrant for entrant in entrants if score(entrant) == top]


def _each(winners: list[_T]) -> str:
    return " each" if len(winners) > 1 else ""


def _named(winners: Iterable[object]) -> list[Prose]:
    return [say("{}", winner) for winner in winners]


def _champion(book: SeasonBook) -> Iterator[Award]:
    best = champions(book)
    if not best:
        return
    top = best[0]
    played = counted(len(book.nights), "night")
    known = all(total.known_earnings is not None for total in best)
    earned = f" and earned {dollars(top.earned)}" if known else ""
    reason = say("Won {} of {}{}{}.", top.nights_won, played, earned, _each(best))
    second = next((total for total in campaign_standings(book) if total.rank > 1), None)
    level_on_nights = second and second.nights_won == top.nights_won
    if second and level_on_nights and known and second.known_earnings is not None:
        gap = dollars(top.earned - second.earned)
        reason = say("{} {} won as many, but earned {} less.", reason, second.player, gap)
    yield Award(
        "Season champion",
        _named(total.player for total in best),
        reason,
        "Most nights won, then most cash earned. A tie is shared.",
        headline=True,
    )


def _wrestler(book: SeasonBook) -> Iterator[Award]:
    winning = [career for career in careers(book).values() if career.record.wins]
    best = _best(winning, lambda career: (career.record.wins, -career.record.losses))
    if not best:
        return
    record = best[0].record
    verb = "Each won" if len(best) > 1 else "Won"
    wins = counted(record.wins, "match", "matches")
    wrestlers = tuple(career.wrestler for career in best)
    yield Award(
        "Wrestler of the season",
        _named(wrestlers),
        say("{} {} and lost {}.", verb, wins, record.losses or "none"),
        "Most wins, then fewest losses. A tie is shared.",
        wrestlers,
    )


def _match(book: SeasonBook) -> Iterator[Award]:
    if (best := best_rated(book.results)) is None:
        yield from _biggest_title_change(book)
        return
    outcome = say("{} won", winner_of(best)) if best.winner else say("A no contest")
    stars = counted(best.stars or 0, "star")
    reason = say("Rated {}. {}{}.", stars, outcome, _where(best))
    rule = "The match with the most stars. Of two, the later."
    yield _match_award(book, best, reason, rule)


def _biggest_title_change(book: SeasonBook) -> Iterator[Award]:
    ended = _reigns_ended(book.whole)

    def weight(result: Result) -> tuple[object, ...]:
        defences, _ = ended.get(result.id, (0, ""))
        return defences, len(book.belts_won[result.id]), in_play_order(result)

    title_changes = [result for result in book.results if result.id in book.belts_won]
    for result in _best(title_changes, weight):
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


def _reigns_ended(whole: Book) -> dict[int, tuple[int, str]]:
    """By match id, the most defences of a reign that it ended, in figures and in words.

    They count whole, whichever season they were made in.
    """
    ended: dict[int, tuple[int, str]] = {}
    for line in whole.lineages:
        for before, reign in pairwise(line.reigns):
            if reign.match_id and reign.how == "won":
                reached = before.defences or 0, before.defences_told
                ended[reign.match_id] = max(ended.get(reign.match_id, reached), reached)
    return ended


def _match_award(book: SeasonBook, result: Result, reason: Prose, rule: str) -> Award:
    faces = (book.catalogue.cards[result.winner_id], book.catalogue.cards[result.loser_id])
    billing = say("{} v {}", winner_of(result), loser_of(result))
    return Award("Match of the season", [billing], reason, rule, faces)


def _where(result: Result) -> Prose:
    return say("{} in {}", venue_of(result), session(result.session_number))


def _feud(book: SeasonBook) -> Iterator[Award]:
    def weight(pair: Rivalry) -> tuple[object, ...]:
        lead = pair.record.wins - pair.record.losses
        last_met = in_play_order(pair.results[-1])
        return len(pair.results), pair.title_changes, -lead, last_met

    for pair in _best(rivalries(book), weight):
        belts = ""
        if pair.title_changes:
            belts = f", with {counted(pair.title_changes, 'title change')}"
        yield Award(
            "Feud of the season",
            [say("{} v {}", pair.one, pair.other)],
            say("Met {} times{}. {}.", len(pair.results), belts, _score(pair)),
            "Most meetings, then most title changes, then the closer score, then the later meeting.",
            (pair.one, pair.other),
        )


def _score(pair: Rivalry) -> Prose:
    record = pair.record
    if not record.wins:
        return say("Neither won")
    draws = ""
    if record.no_contests:
        draws = f", with {counted(record.no_contests, 'no contest')}"
    if record.wins == record.losses:
        return say("Each won {}{}", record.wins, draws)
    losses = record.losses or "none"
    return say("{} won {} and lost {}{}", pair.one, record.wins, losses, draws)


def _upset(book: SeasonBook) -> Iterator[Award]:
    upsets = [result for result in book.results if result.upset]
    for result in _best(upsets, lambda upset: (odds_against(upset), in_play_order(upset))):
        chance = percent(result.winner_odds or 0)
        yield Award(
            "Upset of the season",
            [say("{} over {}", winner_of(result), loser_of(result))],
            say("Won{}, with a chance of just {}.", _where(result), chance),
            "The win with the smallest chance, under one in three. Of two, the later.",
            (book.catalogue.cards[result.winner_id],),
        )


def _most_ducked(book: SeasonBook) -> Iterator[Award]:
    counts, people = challenge_counts(book), book.catalogue.people(retired=True)
    feared = [person for person in people if counts[person.id].scared_off]
    best = _best(feared, lambda person: counts[person.id].scared_off)
    if not best:
        return
    duckers = _best(people, lambda person: counts[person.id].ducked)
    reason = say(
        "Ducked by the others {}. {} did the most ducking: {}.",
        times(counts[best[0].id].scared_off) + _each(best),
        series(duckers),
        times(counts[duckers[0].id].ducked) + _each(duckers),
    )
    rule = "The challenger whom the others ducked most often, by declining. A tie is shared."
    yield Award("Most ducked", _named(best), reason, rule)
