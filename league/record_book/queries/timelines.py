"""Lineages laid out for SVG: one belt as bars, or every belt on one timeline.

Each title change gets a row, so the shortest reign still has room for its champion's name.
"""

import datetime
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from math import ceil
from statistics import median

from league.journal.queries.order import GameNight, Place
from league.models import Belt
from league.record_book.queries.book import Book
from league.titles.queries.reigns import Lineage, Reign

# So that a reign won and lost in one round still shows.
_SHORTEST = 0.5
_THINNEST = 0.012
# A letter's share of a phone-width picture.
_LETTER = 1.75
_WIDTH, _MARGIN, _HEAD, _ROW = 340, 40, 24, 24
_MOST_COLUMNS = 4
_CHART_LETTER = 5.0
_FAR = 1 << 62


@dataclass(frozen=True)
class Bar:
    reign: Reign
    left: float
    width: float
    label: str


def measure_of(reigns: list[Reign]) -> str:
    """What bars can be drawn in. Of a reign from before Ringside, at most days are known."""
    if all(reign.session_number is not None for reign in reigns):
        return "rounds"
    return "days" if any(reign.days for reign in reigns) else ""


def _lengths(reigns: list[Reign]) -> list[float]:
    if measure_of(reigns) == "rounds":
        return [max(reign.rounds or 0, _SHORTEST) for reign in reigns]
    usual = median([reign.days for reign in reigns if reign.days] or [1])
    days = [usual if reign.days is None else reign.days for reign in reigns]
    least = (sum(days) or 1) * _THINNEST
    return [max(length, least) for length in days]


def timeline(lineage: Lineage) -> list[Bar]:
    """A bar for each reign, with widths as percentages of the whole."""
    lengths = _lengths(lineage.reigns)
    whole = sum(lengths)
    bars, left = [], 0.0
    for reign, length in zip(lineage.reigns, lengths, strict=True):
        width = 100 * length / whole
        bars.append(Bar(reign, round(left, 3), round(width, 3), _label(reign, width)))
        left += width
    return bars


def _label(reign: Reign, width: float) -> str:
    if reign.wrestler is None:
        return ""
    shorter = (reign.ring_name, reign.ring_name.split()[-1], str(reign.number or "—"))
    for label in shorter:
        if (len(label) + 1) * _LETTER <= width:
            return label
    return ""


@dataclass(frozen=True)
class Block:
    reign: Reign
    y: int
    height: int
    label: str
    # Neighbouring reigns alternate, so that each stands out from the next.
    shade: int


@dataclass(frozen=True)
class BeltColumn:
    belt: Belt
    label: str
    x: float
    width: float
    blocks: list[Block]


@dataclass(frozen=True)
class BeltChart:
    height: int
    nights: list[tuple[GameNight, int]]
    columns: list[BeltColumn]
    # In place of nights, before the first session.
    years: list[tuple[int, int]]


def belt_charts(book: Book, nights: Sequence[GameNight]) -> list[BeltChart]:
    """Every belt over these consecutive nights, which are given oldest first."""
    if not nights:
        return []
    return [_played(lineages, nights) for lineages in _pictures(book.lineages)]


def earlier_charts(book: Book) -> list[BeltChart]:
    """Every belt's reigns from before the first session."""
    earlier = []
    for line in book.lineages:
        reigns = [reign for reign in line.reigns if reign.session_number is None]
        earlier.append(Lineage(line.belt, reigns))
    return [_earlier(lineages) for lineages in _pictures(earlier)]


def _pictures(every: Iterable[Lineage]) -> list[list[Lineage]]:
    """Many belts are split evenly between several pictures."""
    lineages = [line for line in every if line.reigns]
    if not lineages:
        return []
    pictures = ceil(len(lineages) / _MOST_COLUMNS)
    size = ceil(len(lineages) / pictures)
    return [lineages[start : start + size] for start in range(0, len(lineages), size)]


def _played(lineages: list[Lineage], nights: Sequence[GameNight]) -> BeltChart:
    numbers = {night.number for night in nights}
    # A row for the start of each night, and one for each title change.
    moments: set[Place] = {(night.date, night.number, -_FAR) for night in nights}
    for line in lineages:
        moments |= {reign.began for reign in line.reigns if reign.session_number in numbers}
    rows = sorted(moments)
    starts = []
    for line in lineages:
        starts.append([bisect_left(rows, reign.began) for reign in line.reigns])
    tops = []
    for night in nights:
        rows_so_far = bisect_right(rows, (night.date, night.number, _FAR))
        tops.append((night, _top(rows_so_far, len(rows))))
    columns = _columns(lineages, starts, len(rows))
    return BeltChart(_top(0, len(rows)), tops, columns, years=[])


def _earlier(lineages: list[Lineage]) -> BeltChart:
    places = [list(_dated_places(line)) for line in lineages]
    rows = sorted(set(chain.from_iterable(places)))
    starts = []
    for of_one_belt in places:
        starts.append([bisect_left(rows, place) for place in of_one_belt])
    years = {}
    for rows_so_far, (date, _) in enumerate(rows, start=1):
        if date != datetime.date.min:
            years[date.year] = _top(rows_so_far, len(rows))
    columns = _columns(lineages, starts, len(rows))
    return BeltChart(_top(0, len(rows)), [], columns, list(years.items()))


def _dated_places(line: Lineage) -> Iterator[tuple[datetime.date, int]]:
    """A reign with no date, or one out of order, goes just after the one before it."""
    latest, later_by = datetime.date.min, 0
    for reign in line.reigns:
        if reign.date and reign.date > latest:
            latest, later_by = reign.date, 0
        else:
            later_by += 1
        yield latest, later_by


def _top(row: int, rows: int) -> int:
    return _HEAD + (rows - row) * _ROW


def _columns(lineages: list[Lineage], first_rows: list[list[int]], rows: int) -> list[BeltColumn]:
    width = (_WIDTH - _MARGIN) / len(lineages)
    columns = []
    for index, (line, starts) in enumerate(zip(lineages, first_rows, strict=True)):
        column = BeltColumn(
            belt=line.belt,
            label=_fit(line.belt.name, width * 0.8),
            x=round(_MARGIN + index * width, 1),
            width=round(width, 1),
            blocks=list(_blocks(line.reigns, starts, rows, width)),
        )
        columns.append(column)
    return columns


def _blocks(reigns: list[Reign], starts: list[int], rows: int, width: float) -> Iterator[Block]:
    ends = [*starts[1:], rows]
    for index, reign in enumerate(reigns):
        start, end = starts[index], ends[index]
        if start < end:
            label = _fit(reign.ring_name or "Vacant", width)
            yield Block(reign, _top(end, rows), (end - start) * _ROW, label, index % 2)


def _fit(name: str, width: float) -> str:
    letters = int((width - 8) / _CHART_LETTER)
    return name if len(name) <= letters else name[: letters - 1].rstrip() + "…"
