"""The all-time records that fell on one night."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import Max

from league.journal.queries.order import GameNight
from league.models import Payment
from league.phrases import dollars
from league.record_book.queries.book import Book
from league.record_book.queries.players import finishes, winning_margin
from league.record_book.queries.prose import Prose, say, series, title_of


@dataclass(frozen=True)
class BrokenRecord:
    name: str
    figure: str
    holders: Prose
    old_figure: str


class _Entrant(NamedTuple):
    """Something that can hold a record, and its score going into the night and coming out of it."""

    holder: object
    before: int
    after: int


def records_broken(book: Book, night: GameNight) -> list[BrokenRecord]:
    """As things stood then. A first mark breaks nothing, nor does a sole leader by going further ahead."""
    marks = _Marks(book, night)
    found = (
        _broken("Longest winning streak", marks.streaks()),
        _broken("Most defences in one reign", marks.defences()),
        _broken("Most reigns", marks.reigns()),
        _broken("Most wins", marks.wins()),
        _broken("Most title changes in a night", marks.title_changes()),
        _broken("Most earned in a night", marks.earnings(), dollars),
        _broken("Biggest purse", marks.purses(), dollars),
        _broken("Widest winning margin", marks.margins(), dollars),
        _broken("Most nights won", marks.nights_won()),
    )
    return [record for record in found if record]


def _broken(name: str, field: Iterable[_Entrant], figure: Callable[[int], str] = str) -> BrokenRecord | None:
    entrants = list(field)
    old, new = (max((getattr(e, when) for e in entrants), default=0) for when in ("before", "after"))
    leaders = [entrant for entrant in entrants if entrant.before == old]
    holders = [entrant for entrant in entrants if entrant.after == new]
    if not 0 < old < new or (len(leaders) == 1 and leaders[0].after == new):
        return None
    named = dict.fromkeys(say("{}", entrant.holder) for entrant in holders)
    return BrokenRecord(name, figure(new), series(named), figure(old))


class _Marks:
    def __init__(self, book: Book, night: GameNight) -> None:
        self.book, self.tonight = book, night.number
        self.numbers = {earlier.number for earlier in book.nights[: book.nights.index(night) + 1]}
        self.results = [r for r in book.results if r.winner and r.session_number in self.numbers]
        self.tables = {number: table for number, table in finishes(book).items() if number in self.numbers}

    def _once(self, holder: object, score: int, session_number: int) -> _Entrant:
        return _Entrant(holder, 0 if session_number == self.tonight else score, score)

    def _counts(self, scored: Iterable[tuple[int, int | None]]) -> Iterator[tuple[int, int, int]]:
        """From an id and a session number for each point."""
        points = list(scored)
        before = Counter(pk for pk, number in points if number != self.tonight)
        return ((pk, before[pk], after) for pk, after in Counter(pk for pk, _ in points).items())

    def streaks(self) -> Iterator[_Entrant]:
        runs: dict[int, list[list[int]]] = {}
        for result in self.results:
            runs.setdefault(result.winner_id, [[]])[-1].append(result.session_number)
            runs.setdefault(result.loser_id, []).append([])
        for pk, own in runs.items():
            for run in own:
                before = len(run) - run.count(self.tonight)
                # One win is no streak.
                yield _Entrant(self.book.catalogue.cards[pk], before if before > 1 else 0, len(run))

    def defences(self) -> Iterator[_Entrant]:
        for belt, reign in self.book.reigns:
            played = [number for _, number, _ in reign.defended_at if number in self.numbers]
            # Those of a reign from before Ringside are only a number.
            after = (reign.defences or 0) - len(reign.defended_at) + len(played)
            holder = say("{} with {}", reign.wrestler, title_of(belt))
            yield _Entrant(holder, after - played.count(self.tonight), after)

    def reigns(self) -> Iterator[_Entrant]:
        begun = (
            (reign.wrestler.id, reign.session_number)
            for _, reign in self.book.reigns
            if reign.counted
            and reign.wrestler
            and (reign.session_number is None or reign.session_number in self.numbers)
            and not reign.began_after(self.tonight)
        )
        return (_Entrant(self.book.catalogue.cards[pk], *scores) for pk, *scores in self._counts(begun))

    def wins(self) -> Iterator[_Entrant]:
        won = ((result.winner_id, result.session_number) for result in self.results)
        return (_Entrant(self.book.catalogue.cards[pk], *scores) for pk, *scores in self._counts(won))

    def title_changes(self) -> Iterator[_Entrant]:
        changes = Counter(r.session_number for r in self.results for _ in self.book.belts_won.get(r.id, ()))
        return (self._once("", count, number) for number, count in changes.items())

    def earnings(self) -> Iterator[_Entrant]:
        for number, table in self.tables.items():
            yield from (self._once(finish.player, finish.earned or 0, number) for finish in table)

    def purses(self) -> Iterator[_Entrant]:
        paid = self.book.facts(Payment).filter(kind=Payment.Kind.PURSE, card__isnull=False)
        best = paid.values_list("session__number", "card_id").annotate(most=Max("amount")).order_by("card_id")
        return (
            self._once(self.book.catalogue.cards[pk], most, n) for n, pk, most in best if n in self.numbers
        )

    def margins(self) -> Iterator[_Entrant]:
        for number, table in self.tables.items():
            if table[0].won and table[0].night.win_by == "cash":
                yield self._once(table[0].player, winning_margin(table) or 0, number)

    def nights_won(self) -> Iterator[_Entrant]:
        won = ((f.player.id, number) for number, table in self.tables.items() for f in table if f.won)
        return (_Entrant(self.book.catalogue.players[pk], *scores) for pk, *scores in self._counts(won))
