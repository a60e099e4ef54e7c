"""How every wrestler, pair and belt stands at a moment of play."""

from collections import Counter
from copy import copy
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from league.record_book.queries.book import Book, cached_per_book
from league.record_book.queries.opening import book_at
from league.streaks import streak_after
from league.table.queries.results import Result
from league.table.queries.table import Table
from league.titles.queries.reigns import Lineage

_RECENT_MATCHES = 5


class Form(NamedTuple):
    """A wrestler's results, against everybody or against one opponent."""

    wins: int = 0
    losses: int = 0
    no_contests: int = 0
    # Wins in a row or, below zero, losses.
    streak: int = 0
    # Whether each of the latest matches with a winner was won.
    recent: tuple[bool, ...] = ()

    @property
    def matches(self) -> int:
        return self.wins + self.losses + self.no_contests

    def after(self, won: bool | None) -> "Form":
        """With one more result, which is None for a no contest."""
        wins, losses, no_contests, streak, recent = self
        streak = streak_after(streak, won)
        if won is None:
            return Form(wins, losses, no_contests + 1, streak, recent)
        recent = (*recent, won)[-_RECENT_MATCHES:]
        return Form(wins + won, losses + (not won), no_contests, streak, recent)


class Meeting(NamedTuple):
    match_id: int
    session_number: int
    winner_id: int | None


@dataclass(frozen=True)
class BeltRun:
    """A belt's latest reign or vacancy."""

    holder_id: int | None = None
    # Of a reign from before the records, those that are known.
    defences: int = 0
    # If it was won from the champion: who that was, and in which match.
    taken_from: int | None = None
    match_id: int | None = None
    # How many each wrestler has had, this one included.
    reigns: Counter[int] = field(default_factory=Counter)
    more_defences: bool = False
    # The reigns and vacancies in the belt's lineage, this one included.
    length: int = 0


@dataclass
class TrackRecord:
    """Its ids follow merges. Requests share its values: replace one, and never change it."""

    caught_up: bool = False
    forms: dict[int, Form] = field(default_factory=dict)
    # Each of these two has a pair in both orders.
    series: dict[tuple[int, int], Form] = field(default_factory=dict)
    last_meetings: dict[tuple[int, int], Meeting] = field(default_factory=dict)
    belts: dict[int, BeltRun] = field(default_factory=dict)
    # Belt ids by match id, for belts won from their champions.
    belts_taken: dict[int, tuple[int, ...]] = field(default_factory=dict)
    longest_streak: int = 0
    most_defences: int = 0

    def form(self, wrestler_id: int) -> Form:
        return self.forms.get(wrestler_id, _NO_MATCHES)

    def against(self, wrestler_id: int, opponent_id: int) -> Form:
        return self.series.get((wrestler_id, opponent_id), _NO_MATCHES)

    def belt(self, belt_id: int) -> BeltRun:
        return self.belts.get(belt_id) or BeltRun()

    def copy(self) -> "TrackRecord":
        parts: dict[str, Any] = {name: copy(part) for name, part in vars(self).items()}
        return TrackRecord(**parts)


_NO_MATCHES = Form()


def track_record_at(table: Table) -> TrackRecord:
    """As things stand at the table. Nights that are dated after its own are left out."""
    return track_record_of(book_at(table))


@cached_per_book
def track_record_of(book: Book) -> TrackRecord:
    """As things stand after the book's last night."""
    before = track_record_of(book.earlier) if book.earlier else TrackRecord(book.caught_up)
    record = before.copy()
    for result in book.new_results:
        _add_result(record, result)
    for lineage in book.lineages:
        _add_reigns(record, lineage)
    return record


def _add_result(record: TrackRecord, result: Result) -> None:
    winner, loser = result.winner_id, result.loser_id
    meeting = Meeting(result.id, result.session_number, winner if result.winner else None)
    for one, other in ((winner, loser), (loser, winner)):
        won = one == winner if result.winner else None
        record.forms[one] = record.form(one).after(won)
        record.series[one, other] = record.against(one, other).after(won)
        record.last_meetings[one, other] = meeting
    record.longest_streak = max(record.longest_streak, record.forms[winner].streak)


def _add_reigns(record: TrackRecord, lineage: Lineage) -> None:
    """Those that the record does not have yet, and the last one's new defences."""
    if not lineage.reigns:
        return
    belt_id, last = lineage.belt.pk, lineage.reigns[-1]
    known = record.belt(belt_id)
    reigns = known.reigns.copy()
    for reign in lineage.reigns[known.length :]:
        if reign.wrestler and reign.counted:
            reigns[reign.wrestler.id] += 1
        if reign.match_id and reign.how == "won":
            taken = record.belts_taken.get(reign.match_id, ())
            record.belts_taken[reign.match_id] = (*taken, belt_id)
    for reign in lineage.reigns[max(known.length - 1, 0) :]:
        record.most_defences = max(record.most_defences, reign.defences or 0)
    some_unknown = last.defences is None or last.more_defences
    record.belts[belt_id] = BeltRun(
        holder_id=last.wrestler.id if last.wrestler else None,
        defences=last.defences or 0,
        taken_from=last.beat.id if last.beat and last.how == "won" else None,
        match_id=last.match_id,
        reigns=reigns,
        more_defences=bool(last.wrestler) and some_unknown,
        length=len(lineage.reigns),
    )
