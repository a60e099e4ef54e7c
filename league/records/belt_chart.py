"""Every belt on one timeline: a column a belt, newest at the top, laid out for SVG.

Each title change gets a row, so the shortest reign still has room for its champion's name.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass

from league.models import Belt
from league.records.book import Book
from league.records.calendar import GameNight
from league.records.lineage import Lineage, Reign
from league.records.order import Place

_WIDTH, _MARGIN, _HEAD, _ROW = 340, 40, 24, 24
_MOST_COLUMNS = 4
_LETTER = 5.0
_FAR = 1 << 62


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


def belt_charts(book: Book, nights: Sequence[GameNight]) -> list[BeltChart]:
    """For these consecutive nights, oldest first. Many belts are split between several pictures."""
    lineages = [line for line in book.lineages if line.reigns]
    if not nights or not lineages:
        return []
    pictures = -(-len(lineages) // _MOST_COLUMNS)
    size = -(-len(lineages) // pictures)
    return [_chart(lineages[start : start + size], nights) for start in range(0, len(lineages), size)]


def _chart(lineages: list[Lineage], nights: Sequence[GameNight]) -> BeltChart:
    numbers = {night.number for night in nights}
    changes = {r.began for line in lineages for r in line.reigns if r.session_number in numbers}
    rows: list[Place] = sorted({*changes, *((night.date, night.number, -_FAR) for night in nights)})

    def top_of(row: int) -> int:
        return _HEAD + (len(rows) - row) * _ROW

    width = (_WIDTH - _MARGIN) / len(lineages)
    columns = []
    for i, line in enumerate(lineages):
        starts = [bisect_left(rows, reign.began) for reign in line.reigns]
        blocks = [
            Block(reign, top_of(end), (end - start) * _ROW, _fit(reign.ring_name or "Vacant", width), n % 2)
            for n, (reign, start, end) in enumerate(
                zip(line.reigns, starts, [*starts[1:], len(rows)], strict=True)
            )
            if start < end
        ]
        label = _fit(line.belt.name, width * 0.8)
        columns.append(BeltColumn(line.belt, label, round(_MARGIN + i * width, 1), round(width, 1), blocks))
    tops = [(night, top_of(bisect_right(rows, (night.date, night.number, _FAR)))) for night in nights]
    return BeltChart(top_of(0), tops, columns)


def _fit(name: str, width: float) -> str:
    letters = int((width - 8) / _LETTER)
    return name if len(name) <= letters else name[: letters - 1].rstrip() + "…"
