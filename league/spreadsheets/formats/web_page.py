"""The tables in a web page, or in the part of one that a browser put on the clipboard."""

import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import product, zip_longest
from typing import NamedTuple

from league.refusal import Refusal
from league.spreadsheets.grid import MOST_COLUMNS, MOST_ROWS, Line, Spanning, too_many_rows

_MOST_CELLS = 500_000
# lxml looks through every open element at each end tag, so depth has to have a limit.
_DEEPEST = 2000
_BLOCKS = {"br", "hr", "p", "div", "li", "dt", "dd"}
_UNSEEN_TAGS = {"style", "script", "template", "title", "caption"}
_UNSEEN_CLASS = re.compile(r"sortkey|reference|mw-ref|mw-editsection|noprint|sr-only|visually-hidden")
_UNSEEN_STYLE = re.compile(r"(?<![\w-])(?:display ?: ?none|visibility ?: ?hidden)", re.IGNORECASE)


def has_table(text: str) -> bool:
    """A quick look, which does not parse the text. In Markdown, a table begins its own line."""
    lowered = text.lower()
    is_markup = text.lstrip().startswith("<") or bool(re.search(r"\n[ \t]*<table", lowered))
    return is_markup and any(opening in lowered for opening in ("<td", "<th>", "<th "))


def read_tables(text: str) -> list[list[Line]]:
    """Each as a full grid. A table with the header of the one before carries that one on."""
    from lxml import etree

    # A target is told of each tag and builds no tree, so a refusal stops the parser at once.
    parser = etree.HTMLParser(target=(page := _Page()), encoding="utf-8")  # type: ignore[call-overload]
    etree.fromstring(text.encode(), parser)
    grids: list[list[list[str]]] = []
    for grid in filter(None, (table.grid() for table in page.tables)):
        if grids and grid[0] == grids[-1][0]:
            grids[-1] += grid[1:]
        else:
            grids.append(grid)
    return [[line for line in enumerate(grid, 1) if any(line[1])] for grid in grids]


@dataclass
class _Cell:
    is_heading: bool = False
    is_wide: bool = False
    pieces: list[str] = field(default_factory=list)

    @cached_property
    def text(self) -> str:
        lines = (" ".join(line.split()) for line in "".join(self.pieces).split("\n"))
        return (Spanning if self.is_wide else str)("\n".join(filter(None, lines)))


class _Table:
    def __init__(self) -> None:
        # By row and column. A cell that spans is in every place that it covers.
        self.rows: dict[int, dict[int, _Cell]] = defaultdict(dict)
        self.height = 0

    def grid(self) -> list[list[str]]:
        """Of two rows of headings the lower counts, with the upper where it is needed too."""
        rows, blank = [self.rows[number] for number in range(self.height)], _Cell()
        grid = [[row.get(at, blank).text for at in range(max(row, default=-1) + 1)] for row in rows]
        tiers = [cell.is_heading for row in rows[:2] for cell in row.values()]
        if len(grid) < 3 or not all(tiers) or len(set(grid[1])) < 2:
            return grid
        header = []
        for upper, lower in zip_longest(grid[0], grid[1], fillvalue=""):
            is_enough = lower == upper or (lower and grid[1].count(lower) == 1)
            header.append(lower if is_enough else f"{upper} {lower}".strip())
        return [header, *grid[2:]]


class _Element(NamedTuple):
    """An open element, with the table and the cell that its text goes to."""

    tag: str
    table: _Table
    cell: _Cell | None
    is_seen: bool


class _Page:
    """A target for lxml's parser, which collects the cells that a reader would see."""

    def __init__(self) -> None:
        # Rows that were copied without their table go to the first.
        self.tables = [_Table()]
        self._open = [_Element("", self.tables[0], None, is_seen=True)]
        self._room = _MOST_CELLS

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        if len(self._open) > _DEEPEST:
            raise Refusal("This web page is damaged and cannot be read. Copy the table from it again.")
        _, table, cell, is_seen = self._open[-1]
        # After an unclosed `<span hidden>`, lxml puts the next row inside the cell. No browser does.
        if cell and tag in ("tr", "td", "th"):
            cell, is_seen = None, True
        is_seen = is_seen and not _is_unseen(tag, attributes)
        if tag == "table":
            table, cell = _Table(), None
            self.tables.append(table)
        elif is_seen and tag == "tr":
            table.height += 1
        elif is_seen and tag in ("td", "th"):
            cell = self._add_cell(table, tag, attributes)
        if table.height > MOST_ROWS + 1:
            raise too_many_rows()
        self._open.append(_Element(tag, table, cell, is_seen))
        self._write("\n" * (tag in _BLOCKS))

    def end(self, tag: str) -> None:
        self._write("\n" * (tag in _BLOCKS))
        self._open.pop()

    def data(self, text: str) -> None:
        # A raised figure is a footnote or a count, which must not run into a name or a year.
        is_raised = text.isdecimal() and any(element.tag == "sup" for element in self._open[-3:])
        self._write(f"[{text}]" if is_raised else text.replace("\n", " "))

    def close(self) -> None:
        """lxml requires it."""

    def _write(self, text: str) -> None:
        element = self._open[-1]
        if element.cell and element.is_seen:
            element.cell.pieces.append(text)

    def _add_cell(self, table: _Table, tag: str, attributes: Mapping[str, str]) -> _Cell:
        table.height = max(table.height, 1)
        top = table.height - 1
        left = next(column for column in range(MOST_COLUMNS + 1) if column not in table.rows[top])
        # Pages span “the rest of the row” with any large number.
        width, height = min(_span(attributes, "colspan"), MOST_COLUMNS - left), _span(attributes, "rowspan")
        self._room -= width * height
        if width < 1 or self._room < 0:
            raise Refusal("The table is too large to read. Copy a smaller part of it.")
        # Excel spans the empty cells that a long text spills over.
        spills = "mso-ignore" in attributes.get("style", "")
        cell = _Cell(tag == "th", is_wide=width > 1 and not spills)
        for down, across in product(range(height), range(width)):
            table.rows[top + down][left + across] = _Cell() if across and spills else cell
        return cell


def _is_unseen(tag: str, attributes: Mapping[str, str]) -> bool:
    by_class = any(map(_UNSEEN_CLASS.fullmatch, attributes.get("class", "").split()))
    by_style = _UNSEEN_STYLE.search(attributes.get("style", ""))
    return bool(tag in _UNSEEN_TAGS or "hidden" in attributes or by_class or by_style)


def _span(attributes: Mapping[str, str], name: str) -> int:
    """A browser reads the digits at the start, and ignores the rest."""
    digits = re.match(r"\s*([0-9]{1,4})", attributes.get(name, ""))
    return max(int(digits[1]), 1) if digits else 1
