"""The best marks for each all-time record, and the records that fell on one night."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from heapq import nlargest
from typing import Any, TypeVar

from league.journal.queries.order import GameNight
from league.record_book.queries import records
from league.record_book.queries.book import Book, cached_per_book
from league.record_book.queries.prose import Prose, say, series
from league.record_book.queries.records import Record, end_of, start_of

_PODIUM = 3

_T = TypeVar("_T")
_Records = Sequence[Callable[[Book], Record[Any]]]

_SECTIONS: dict[str, _Records] = {
    "In the ring": (
        records.most_wins,
        records.best_win_rate,
        records.longest_winning_streak,
        records.longest_losing_streak,
        records.biggest_upset,
        records.most_meetings,
    ),
    "Belts": (
        records.most_reigns,
        records.longest_reign,
        records.most_defences,
        records.most_title_changes,
    ),
    "Money": (
        records.most_earned_in_a_night,
        records.top_earning_wrestler,
        records.top_earning_territory,
        records.biggest_purse,
    ),
    "At the table": (
        records.most_nights_won,
        records.widest_winning_margin,
        records.most_goals_met,
        records.most_challenges_made,
        records.most_challenges_ducked,
    ),
}
_ANNOUNCED_WHEN_BROKEN: _Records = (
    records.longest_winning_streak,
    records.most_defences,
    records.most_reigns,
    records.most_wins,
    records.most_title_changes,
    records.most_earned_in_a_night,
    records.biggest_purse,
    records.widest_winning_margin,
    records.most_nights_won,
)


@dataclass(frozen=True)
class Mark:
    figure: str
    holder: Prose
    # Equal marks share a place: 1, 1, 3.
    place: int


@dataclass(frozen=True)
class AllTimeRecord:
    name: str
    marks: list[Mark]


@cached_per_book
def all_time_records(book: Book) -> dict[str, list[AllTimeRecord]]:
    """By section. A record that nobody has set is left out."""
    sections: dict[str, list[AllTimeRecord]] = {}
    for heading, section in _SECTIONS.items():
        for read in section:
            record = read(book)
            if marks := _best_marks(record):
                sections.setdefault(heading, []).append(AllTimeRecord(record.name, marks))
    return sections


def _best_marks(record: Record[_T]) -> list[Mark]:
    """The best three, and everyone who is level with one of them."""
    entrants = list(record.entrants)
    scores = list(map(record.score, entrants))
    podium = [score for score in nlargest(_PODIUM, scores) if score > record.more_than]
    marks = []
    for entrant, score in zip(entrants, scores, strict=True):
        if score in podium:
            figure = record.figure(entrant) if record.figure else record.unit(score)
            holder = say("{}{}", record.holder(entrant), record.detail(entrant))
            marks.append(Mark(figure, holder, place=podium.index(score) + 1))
    return sorted(marks, key=lambda mark: mark.place)


@dataclass(frozen=True)
class BrokenRecord:
    name: str
    figure: str
    holders: Prose
    old_figure: str


def records_broken(book: Book, night: GameNight) -> list[BrokenRecord]:
    """The records that fell on the night, as things stood then."""
    found = (_broken(read(book), night) for read in _ANNOUNCED_WHEN_BROKEN)
    return [record for record in found if record]


def _broken(record: Record[_T], night: GameNight) -> BrokenRecord | None:
    """A first mark breaks nothing, nor does a sole leader by going further ahead."""
    entrants = list(record.entrants)
    start, end = start_of(night), end_of(night)
    before = [record.score_before(entrant, start) for entrant in entrants]
    old = max(before, default=0)
    if old <= record.more_than:
        return None
    ahead = [entrant for entrant in entrants if record.score(entrant) > old]
    new = max((record.score_before(entrant, end) for entrant in ahead), default=0)
    if new <= old:
        return None
    holders = [entrant for entrant in ahead if record.score_before(entrant, end) == new]
    sole_leader = entrants[before.index(old)] if before.count(old) == 1 else None
    if any(holder is sole_leader for holder in holders):
        return None
    if points_at := record.points_at:
        # Whoever began first is named first, so later nights cannot change the order.
        holders.sort(key=lambda entrant: min(points_at(entrant), default=start))
    names = dict.fromkeys(say("{}", record.holder(entrant)) for entrant in holders)
    return BrokenRecord(record.name, record.unit(new), series(names), record.unit(old))
