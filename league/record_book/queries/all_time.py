"""The all-time records. Of two equal marks, the earlier or the first by name is listed first."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from heapq import nlargest
from typing import TypeVar

from league.models import Belt, Payment
from league.phrases import counted, dollars
from league.record_book.queries.book import Book, chapter
from league.record_book.queries.careers import Streak, careers, earnings
from league.record_book.queries.players import campaign_standings, challenge_counts, finishes, winning_margin
from league.record_book.queries.prose import Prose, loser_of, percent, say, session, title_of, winner_of
from league.record_book.queries.rankings import rivalries
from league.titles.queries.lineage import Reign

_PODIUM = 3
MATCHES_FOR_A_RATE = 5

_T = TypeVar("_T")


@dataclass(frozen=True)
class Mark:
    figure: str
    holder: Prose
    # Equal marks share a place: 1, 1, 3.
    place: int = 1


@dataclass(frozen=True)
class AllTimeRecord:
    name: str
    marks: list[Mark]


@chapter
def all_time_records(book: Book) -> dict[str, list[AllTimeRecord]]:
    """By section. A record that nobody has set is left out."""
    sections = {"In the ring": _ring, "Belts": _belts, "Money": _money, "At the table": _table}
    found = {name: [record for record in read(book) if record.marks] for name, read in sections.items()}
    return {name: records for name, records in found.items() if records}


def _record(
    name: str,
    entrants: Iterable[_T],
    score: Callable[[_T], float],
    holder: Callable[[_T], object],
    figure: Callable[[_T], str] | None = None,
) -> AllTimeRecord:
    """The best three, and everyone who is level with one of them."""
    scored = [(points, entrant) for entrant in entrants if (points := score(entrant)) > 0]
    podium = nlargest(_PODIUM, (points for points, _ in scored))
    best = sorted((pair for pair in scored if pair[0] in podium), key=lambda pair: -pair[0])
    marks = [
        Mark(figure(entrant) if figure else str(points), say("{}", holder(entrant)), podium.index(points) + 1)
        for points, entrant in best
    ]
    return AllTimeRecord(name, marks)


def _money_record(
    name: str, entrants: Iterable[_T], score: Callable[[_T], int], holder: Callable[[_T], object]
) -> AllTimeRecord:
    return _record(name, entrants, score, holder, lambda entrant: dollars(score(entrant)))


def _ring(book: Book) -> Iterator[AllTimeRecord]:
    everyone = careers(book).values()
    yield _record("Most wins", everyone, lambda c: c.record.wins, lambda c: c.wrestler)
    yield _record(
        f"Best win rate, from {MATCHES_FOR_A_RATE} matches",
        (career for career in everyone if career.record.decided >= MATCHES_FOR_A_RATE),
        lambda c: c.record.share,
        lambda c: say("{}, {}", c.wrestler, c.record),
        lambda c: percent(c.record.share),
    )
    streaks = sorted((s for c in everyone for s in c.streaks if s.length > 1), key=lambda s: s.last.place)
    for name, winning in (("Longest winning streak", True), ("Longest losing streak", False)):
        runs = (streak for streak in streaks if streak.winning == winning)
        yield _record(name, runs, lambda s: s.length, lambda s: _streak_holder(book, s))
    yield _record(
        "Biggest upset",
        (result for result in book.results if result.upset),
        lambda r: round(1 - (r.winner_odds or 0), 9),
        lambda r: say("{} over {}, {}", winner_of(r), loser_of(r), session(r.session_number)),
        lambda r: percent(r.winner_odds or 0),
    )
    yield _record(
        "Most meetings", rivalries(book), lambda r: len(r.results), lambda r: say("{} and {}", r.one, r.other)
    )


def _still_going(book: Book) -> str:
    return ", to the season’s end" if book.closed else ", and counting"


def _streak_holder(book: Book, streak: Streak) -> Prose:
    if streak.ended_by is None:
        return say("{}{}", streak.wrestler, _still_going(book))
    return say("{}, until {}", streak.wrestler, session(streak.ended_by.session_number))


def _belts(book: Book) -> Iterator[AllTimeRecord]:
    def holder(pair: tuple[Belt, Reign]) -> Prose:
        belt, reign = pair
        return say(
            "{} with {}{}", reign.wrestler, title_of(belt), _still_going(book) if reign.current else ""
        )

    by_wrestler: dict[int, list[Reign]] = {}
    reigns = [pair for pair in book.reigns if pair[1].counted]
    for _, reign in reigns:
        assert reign.wrestler
        by_wrestler.setdefault(reign.wrestler.id, []).append(reign)
    yield _record("Most reigns", by_wrestler.values(), len, lambda own: own[0].wrestler)
    yield _record("Longest reign, in days", reigns, lambda pair: pair[1].days or 0, holder)
    yield _record(
        "Most defences in one reign",
        reigns,
        lambda pair: pair[1].defences or 0,
        holder,
        lambda pair: pair[1].defences_shown,
    )
    yield _record(
        "Most title changes in a night",
        book.results_by_night.items(),
        lambda night: sum(len(book.belts_won.get(result.id, ())) for result in night[1]),
        lambda night: say("In {}", session(night[0])),
    )


def _money(book: Book) -> Iterator[AllTimeRecord]:
    earned, cards = earnings(book), book.catalogue.cards
    nights = [finish for table in finishes(book).values() for finish in table]
    yield _money_record(
        "Most earned in a night",
        nights,
        lambda f: f.earned or 0,
        lambda f: say("{}, {}", f.player, session(f.night.number)),
    )
    for name, kind in (("Top-earning wrestler", "wrestler"), ("Top-earning territory", "territory")):
        yield _money_record(
            name, book.catalogue.deck(kind, retired=True), lambda card: earned[card.id], lambda card: card
        )
    purses = book.facts(Payment).filter(kind=Payment.Kind.PURSE, card__isnull=False).order_by("-amount", "id")
    biggest = purses.filter(amount__in=list(purses.values_list("amount", flat=True)[:_PODIUM]))
    yield _money_record(
        "Biggest purse",
        biggest.values_list("amount", "card_id", "session__number"),
        lambda purse: purse[0],
        lambda purse: say("{}, {}", cards[purse[1]], session(purse[2])),
    )


def _table(book: Book) -> Iterator[AllTimeRecord]:
    totals, challenges = campaign_standings(book), challenge_counts(book)
    yield _record("Most nights won", totals, lambda t: t.nights_won, lambda t: t.player)
    yield _money_record(
        "Widest winning margin",
        (t for t in finishes(book).values() if len(t) > 1 and t[0].won and t[0].night.win_by == "cash"),
        lambda table: winning_margin(table) or 0,
        lambda table: say("{} over {}, {}", table[0].player, table[1].player, session(table[0].night.number)),
    )
    yield _record(
        "Most goals met",
        totals,
        lambda t: t.goals_met,
        lambda t: say("{}, from {}", t.player, counted(t.goals_set, "goal")),
    )
    yield _record("Most challenges made", totals, lambda t: challenges[t.player.id].made, lambda t: t.player)
    yield _record(
        "Most challenges ducked", totals, lambda t: challenges[t.player.id].ducked, lambda t: t.player
    )
