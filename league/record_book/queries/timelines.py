"""Lineages laid out for SVG: one belt as bars, or every belt on one timeline.

Each title change gets a row, so the shortest reign still has room for its champion's name.
"""

import datetime
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from statistics import median

from league.journal.queries.order import GameNight, Place
from league.models import Belt
from league.record_book.queries.book import Book
from league.titles.queries.lineage import Lineage, Reign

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
    """Only days are known of a reign from before Ringside, and not always those."""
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
    return next((label for label in shorter if (len(label) + 1) * _LETTER <= width), "")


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
    """For these consecutive nights, oldest first."""
    return [_played(lineages, nights) for lineages in _pictures(book.lineages)] if nights else []


def earlier_charts(book: Book) -> list[BeltChart]:
    """The reigns from before the first session."""
    earlier = (
        Lineage(line.belt, [r for r in line.reigns if r.session_number is None]) for line in book.lineages
    )
    return [_earlier(lineages) for lineages in _pictures(earlier)]


def _pictures(every: Iterable[Lineage]) -> list[list[Lineage]]:
    """Many belts are split between several pictures."""
    if not (lineages := [line for line in every if line.reigns]):
        return []
    pictures = -(-len(lineages) // _MOST_COLUMNS)
    size = -(-len(lineages) // pictures)
    return [lineages[start : start + size] for start in range(0, len(lineages), size)]


def _played(lineages: list[Lineage], nights: Sequence[GameNight]) -> BeltChart:
    numbers = {night.number for night in nights}
    changes = {r.began for line in lineages for r in line.reigns if r.session_number in numbers}
    rows: list[Place] = sorted({*changes, *((night.date, night.number, -_FAR) for night in nights)})
    starts = [[bisect_left(rows, reign.began) for reign in line.reigns] for line in lineages]
    tops = [
        (night, _top(bisect_right(rows, (night.date, night.number, _FAR)), len(rows))) for night in nights
    ]
    return BeltChart(_top(0, len(rows)), tops, _columns(lineages, starts, len(rows)), [])


def _earlier(lineages: list[Lineage]) -> BeltChart:
    places = [list(_dated_places(line)) for line in lineages]
    rows = sorted({place for line in places for place in line})
    starts = [[bisect_left(rows, place) for place in line] for line in places]
    years = {
        date.year: _top(row + 1, len(rows)) for row, (date, _) in enumerate(rows) if date != datetime.date.min
    }
    return BeltChart(_top(0, len(rows)), [], _columns(lineages, starts, len(rows)), list(years.items()))


def _dated_places(line: Lineage) -> Iterator[tuple[datetime.date, int]]:
    """A reign with no date, or one out of order, goes just after the one before it."""
    latest, later_by = datetime.date.min, 0
    for reign in line.reigns:
        latest, later_by = (reign.date, 0) if reign.date and reign.date > latest else (latest, later_by + 1)
        yield latest, later_by


def _top(row: int, rows: int) -> int:
    return _HEAD + (rows - row) * _ROW


def _columns(lineages: list[Lineage], first_rows: list[list[int]], rows: int) -> list[BeltColumn]:
    width = (_WIDTH - _MARGIN) / len(lineages)
    columns = []
    for i, (line, starts) in enumerate(zip(lineages, first_rows, strict=True)):
        blocks = [
            Block(
                reign, _top(end, rows), (end - start) * _ROW, _fit(reign.ring_name or "Vacant", width), n % 2
            )
            for n, (reign, start, end) in enumerate(
                zip(line.reigns, starts, [*starts[1:], rows], strict=True)
            )
            if start < end
        ]
        label = _fit(line.belt.name, width * 0.8)
        columns.append(BeltColumn(line.belt, label, round(_MARGIN + i * width, 1), round(width, 1), blocks))
    return columns


def _fit(name: str, width: float) -> str:
    letters = int((width - 8) / _CHART_LETTER)
    return name if len(name) <= letters else name[: letters - 1].rstrip() + "…"
