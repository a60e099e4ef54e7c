"""The tables in a web page, or in the part of one that a browser put on the clipboard."""

import re
from dataclasses import dataclass, field
from html.parser import HTMLParser

from league.refusal import Refusal
from league.spreadsheets.grid import MOST_COLUMNS, MOST_ROWS, Line, Spanning, too_many_rows

_MOST_CELLS = 500_000
_NEVER_CLOSED = {"area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "source", "wbr"}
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
# Browsers stop nesting at about this depth too.
_DEEPEST = 512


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
    return text.lstrip().startswith("<") and bool(re.search(r"<t[dh][\s>]", text, re.IGNORECASE))


def read_tables(text: str) -> list[list[Line]]:
    """Each as a full grid. A table with the header of the one before it carries that one on."""
    page = _Page()
    try:
        page.feed(text)
        page.close()
    except AssertionError:
        raise Refusal("This web page is damaged and cannot be read. Copy the table from it again.") from None
    grids: list[list[list[str]]] = []
    room = _MOST_CELLS
    for table in page.tables:
        grid = _under_one_header(table, _grid(table, room))
        room -= sum(map(len, grid))
        if grids and grid[:1] == grids[-1][:1]:
            grids[-1] += grid[1:]
        elif grid:
            grids.append(grid)
    return [[(number, row) for number, row in enumerate(grid, 1) if any(row)] for grid in grids]


class _Page(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.tables: list[_Table] = []
        # Each open element, with the table and cell that its text goes to, and whether it is seen. Rows that
        # were copied without their table go to the first.
        self._open: list[tuple[str, _Table, _Cell | None, bool]] = [("", self._new_table(), None, True)]

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in ("td", "th", "tr"):
            self._close("td", "th", "caption")
        if tag == "tr":
            self._close("tr")
        given = {name: value or "" for name, value in attrs}
        _, table, cell, seen = self._open[-1]
        seen = seen and not _is_unseen(tag, given)
        if tag == "table":
            table, cell = self._new_table(), None
        elif seen and tag == "tr":
            table.append([])
        elif seen and tag in ("td", "th"):
            spills = "mso-ignore" in given.get("style", "")
            cell = _Cell(tag == "th", _span(given, "colspan"), _span(given, "rowspan"), spills)
            if not table:
                table.append([])
            table[-1].append(cell)
        elif seen and cell and tag in _BLOCKS:
            cell.pieces.append("\n")
        if tag not in _NEVER_CLOSED and len(self._open) < _DEEPEST:
            self._open.append((tag, table, cell, seen))

    def handle_endtag(self, tag: str) -> None:
        self._close(tag)
        if tag in _BLOCKS:
            self._write("\n")

    def handle_data(self, data: str) -> None:
        # A raised figure is a footnote or a count, which must not run into a name or a year.
        is_raised = data.isdecimal() and any(tag == "sup" for tag, *_ in self._open[-3:])
        self._write(f"[{data}]" if is_raised else data.replace("\n", " "))

    def _write(self, text: str) -> None:
        *_, cell, seen = self._open[-1]
        if cell and seen:
            cell.pieces.append(text)

    def _close(self, *tags: str) -> None:
        """With whatever was left open inside it, but never from within a nested table."""
        for depth in range(len(self._open) - 1, 0, -1):
            if self._open[depth][0] in tags:
                del self._open[depth:]
                return
            if self._open[depth][0] == "table":
                return

    def _new_table(self) -> _Table:
        self.tables.append([])
        return self.tables[-1]


def _is_unseen(tag: str, given: dict[str, str]) -> bool:
    by_class = _UNSEEN_CLASSES.intersection(given.get("class", "").split())
    by_style = _UNSEEN_STYLE.search(given.get("style", ""))
    return bool(tag in _UNSEEN_TAGS or "hidden" in given or by_class or by_style)


def _span(given: dict[str, str], name: str) -> int:
    digits = re.match(r"\s*([0-9]{1,5})", given.get(name, ""))
    return max(int(digits[1]), 1) if digits else 1


def _grid(table: _Table, room: int) -> list[list[str]]:
    """A cell that spans rows or columns is in every place that it covers."""
    if len(table) > MOST_ROWS + 1:
        raise too_many_rows()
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
                raise Refusal("The table is too large to read. Copy a smaller part of it.")
            text = Spanning(cell.text) if width > 1 and not cell.spills else cell.text
            for row in covered:
                row.update(dict.fromkeys(range(column + 1, column + width), "" if cell.spills else text))
                row[column] = text
            column += width
    return [[row.get(column, "") for column in range(max(row, default=-1) + 1)] for row in rows]


def _under_one_header(table: _Table, grid: list[list[str]]) -> list[list[str]]:
    """Of two rows of headings the lower counts, with the upper where it would not tell two columns apart."""
    in_tiers = len(table) > 2 and all(row and all(cell.is_heading for cell in row) for row in table[:2])
    if not in_tiers or len(set(grid[1])) == 1:
        return grid
    upper, lower = grid[0], grid[1] + [""] * (len(grid[0]) - len(grid[1]))
    header = [
        low if low == up or (low and lower.count(low) == 1) else f"{up} {low}".strip()
        for up, low in zip(upper + [""] * (len(lower) - len(upper)), lower, strict=True)
    ]
    return [header, *grid[2:]]
