"""The tables in a web page, or in the part of one that a browser put on the clipboard."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import zip_longest
from typing import NamedTuple

from league.refusal import Refusal
from league.spreadsheets.grid import MOST_COLUMNS, MOST_ROWS, Line, Spanning, too_many_rows

_MOST_CELLS = 500_000
_TOO_LARGE = "The table is too large to read. Copy a smaller part of it."
_BLOCKS = {"br", "hr", "p", "div", "li", "dt", "dd"}
_UNSEEN_TAGS = {"style", "script", "template", "title", "caption"}
_UNSEEN_CLASSES = {
    "sortkey",
    "reference",
    "mw-ref",
    "mw-editsection",
    "noprint",
    "sr-only",
    "visually-hidden",
}
_UNSEEN_STYLE = re.compile(r"(?<![\w-])(?:display ?: ?none|visibility ?: ?hidden)", re.IGNORECASE)
# lxml looks through every open element at each end tag, so depth has to have a limit.
_DEEPEST = 2000


@dataclass
class _Cell:
    is_heading: bool
    columns: int
    rows: int
    # Excel spans the empty cells that a long text spills over.
    spills: bool
    pieces: list[str] = field(default_factory=list)

    @property
    def text(self) -> str:
        lines = (" ".join(line.split()) for line in "".join(self.pieces).split("\n"))
        return "\n".join(filter(None, lines))


_Table = list[list[_Cell]]


def has_table(text: str) -> bool:
    """A quick look, which does not parse the text. In Markdown, a table begins its own line."""
    lowered = text.lower()
    is_markup = text.lstrip().startswith("<") or "\n<table" in lowered
    return is_markup and any(opening in lowered for opening in ("<td", "<th>", "<th "))


def read_tables(text: str) -> list[list[Line]]:
    """Each as a full grid. A table with the header of the one before carries that one on."""
    from lxml import etree

    page = _Page()
    # A target is told of each tag and builds no tree, so a refusal stops the parser at once.
    parser = etree.HTMLParser(target=page, encoding="utf-8")  # type: ignore[call-overload]
    etree.fromstring(text.encode(), parser)
    grids: list[list[list[str]]] = []
    room = _MOST_CELLS
    for table in page.tables:
        grid = _under_one_header(table, _grid(table, room))
        room -= sum(map(len, grid))
        if grids and grid[:1] == grids[-1][:1]:
            grids[-1] += grid[1:]
        elif grid:
            grids.append(grid)
    return [_filled_lines(grid) for grid in grids]


def _filled_lines(grid: list[list[str]]) -> list[Line]:
    return [(number, row) for number, row in enumerate(grid, 1) if any(row)]


class _Element(NamedTuple):
    """An open element, with the table and the cell that its text goes to."""

    tag: str
    table: _Table
    cell: _Cell | None
    is_seen: bool
    # The parents of the row and of the cell that it is in.
    around_row: "_Element | None" = None
    around_cell: "_Element | None" = None


class _Page:
    """A target for lxml's parser, which collects the cells that a reader would see."""

    def __init__(self) -> None:
        # Rows that were copied without their table go to the first.
        self.tables: list[_Table] = [[]]
        self._open = [_Element("", self.tables[0], None, is_seen=True)]

        self._cells = 0

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        if len(self._open) > _DEEPEST:
            raise Refusal("This web page is damaged and cannot be read. Copy the table from it again.")
        parent = self._parent_of(tag)
        _, table, cell, is_seen, around_row, around_cell = parent
        is_seen = is_seen and not _is_unseen(tag, attributes)
        if tag == "table":
            table, cell, around_row, around_cell = [], None, None, None
            self.tables.append(table)
        elif tag == "tr":
            around_row = parent
            if is_seen:
                _add_row(table)
        elif tag in ("td", "th"):
            around_cell = parent
            if is_seen:
                cell = self._add_cell(table, tag, attributes)
        self._open.append(_Element(tag, table, cell, is_seen, around_row, around_cell))
        if tag in _BLOCKS:
            self._write("\n")

    def end(self, tag: str) -> None:
        if tag in _BLOCKS:
            self._write("\n")
        self._open.pop()

    def data(self, text: str) -> None:
        # A raised figure is a footnote or a count, which must not run into a name or a year.
        is_raised = text.isdecimal() and any(element.tag == "sup" for element in self._open[-3:])
        self._write(f"[{text}]" if is_raised else text.replace("\n", " "))

    def close(self) -> None:
        """lxml requires it."""

    def _parent_of(self, tag: str) -> _Element:
        """After an unclosed `<b>`, lxml puts the next row inside the cell. No browser does."""
        parent = self._open[-1]
        if tag in ("tr", "td", "th"):
            parent = parent.around_cell or parent
        if tag == "tr":
            parent = parent.around_row or parent
        return parent

    def _add_cell(self, table: _Table, tag: str, attributes: Mapping[str, str]) -> _Cell:
        if not table:
            _add_row(table)
        self._cells += 1
        if self._cells > _MOST_CELLS or len(table[-1]) >= MOST_COLUMNS:
            raise Refusal(_TOO_LARGE)
        cell = _Cell(
            is_heading=tag == "th",
            columns=_span(attributes.get("colspan", "")),
            rows=_span(attributes.get("rowspan", "")),
            spills="mso-ignore" in attributes.get("style", ""),
        )
        table[-1].append(cell)
        return cell

    def _write(self, text: str) -> None:
        element = self._open[-1]
        if element.cell and element.is_seen:
            element.cell.pieces.append(text)


def _add_row(table: _Table) -> None:
    if len(table) > MOST_ROWS:
        raise too_many_rows()
    table.append([])


def _is_unseen(tag: str, attributes: Mapping[str, str]) -> bool:
    if not attributes:
        return tag in _UNSEEN_TAGS
    by_class = _UNSEEN_CLASSES.intersection(attributes.get("class", "").split())
    by_style = _UNSEEN_STYLE.search(attributes.get("style", ""))
    return bool(tag in _UNSEEN_TAGS or "hidden" in attributes or by_class or by_style)


def _span(written: str) -> int:
    """A browser reads the digits at the start, and ignores the rest."""
    digits = re.match(r"\s*([0-9]{1,5})", written)
    return max(int(digits[1]), 1) if digits else 1


def _grid(table: _Table, room: int) -> list[list[str]]:
    """A cell that spans rows or columns is in every place that it covers."""
    rows: list[dict[int, str]] = [{} for _ in table]
    for number, cells in enumerate(table):
        column = 0
        for cell in cells:
            while column in rows[number]:
                column += 1
            covered = rows[number : number + cell.rows]
            # Pages span “the rest of the row” with any large number.
            width = min(cell.columns, MOST_COLUMNS - column)
            room -= len(covered) * width
            if width < 1 or room < 0:
                raise Refusal(_TOO_LARGE)
            text = Spanning(cell.text) if width > 1 and not cell.spills else cell.text
            beside = dict.fromkeys(range(column + 1, column + width), "" if cell.spills else text)
            for row in covered:
                row.update(beside)
                row[column] = text
            column += width
    return [_without_gaps(row) for row in rows]


def _without_gaps(row: dict[int, str]) -> list[str]:
    return [row.get(column, "") for column in range(max(row, default=-1) + 1)]


def _under_one_header(table: _Table, grid: list[list[str]]) -> list[list[str]]:
    """Of two rows of headings the lower counts, with the upper where it is needed too."""
    in_tiers = len(table) > 2 and _is_headings(table[0]) and _is_headings(table[1])
    if not in_tiers or len(set(grid[1])) == 1:
        return grid
    header = []
    for upper, lower in zip_longest(grid[0], grid[1], fillvalue=""):
        is_enough = lower == upper or (lower and grid[1].count(lower) == 1)
        header.append(lower if is_enough else f"{upper} {lower}".strip())
    return [header, *grid[2:]]


def _is_headings(row: list[_Cell]) -> bool:
    return bool(row) and all(cell.is_heading for cell in row)
