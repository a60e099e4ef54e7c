"""Finding the table in a file: its header, what each column is taken for, and the lines under it."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import chain, islice
from typing import NamedTuple

from league.decoding import decode
from league.names import name_key, tidy
from league.refusal import Refusal
from league.score_sheets.other_files import SPREADSHEET, refuse_other_file
from league.spreadsheets.cells import without_markup
from league.spreadsheets.columns import (
    Choices,
    Likeness,
    joined_header,
    likeness,
    match_columns,
    required_columns,
)
from league.spreadsheets.formats.delimited import (
    commonest_separator,
    declared_separator,
    is_markdown,
    read_lines,
)
from league.spreadsheets.formats.reign_list import read_reign_list
from league.spreadsheets.formats.web_page import has_table, read_tables
from league.spreadsheets.formats.workbook import Workbook
from league.spreadsheets.grid import (
    DATE,
    HEADER_DEPTH,
    MOST_ROWS,
    Line,
    quoted,
    shape_of,
    shown,
    too_many_rows,
)
from league.spreadsheets.other_kinds import refuse_document

_MOST_HEADER_LINES = 5
MOST_BYTES = 5 * 1024 * 1024
_BULLET = re.compile(r"^\s*(?:[-*•–]|\d{1,4}[.)])\s+")


@dataclass(frozen=True)
class Heading:
    """One of a file's columns, for a person to check."""

    # From 1.
    position: int
    text: str
    # Blank if it is not read.
    column: str
    example: str


@dataclass
class Layout:
    header_number: int
    # Blanks, if the file has none.
    header: list[str]
    places: dict[str, list[int]]
    body: list[Line]
    warnings: list[str] = field(default_factory=list)
    # Of text, whose rows may not line up. A grid has none.
    separator: str = ""

    @property
    def has_header(self) -> bool:
        return any(map(str.strip, self.header))

    def headings(self) -> list[Heading]:
        taken_for = {index: column for column, indexes in self.places.items() for index in indexes}
        # A heading across the table is no example of its columns.
        rows = sorted((cells for _, cells in self.body[:50]), key=lambda cells: len(set(cells)) < 3)
        headings = []
        for index, text in enumerate(self.header):
            example = next((cells[index] for cells in rows if "".join(cells[index : index + 1]).strip()), "")
            if example or text.strip():
                example = quoted(example) if example else ""
                headings.append(Heading(index + 1, tidy(text[:80]), taken_for.get(index, ""), example))
        return headings


def lay_out(data: bytes, kind: str, choices: Choices | None = None) -> Layout:
    """Refuses only a file in which there is no table to show."""
    if len(data) > MOST_BYTES:
        raise Refusal("The file is larger than 5 MB. Split it into smaller ones.")
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise Refusal(
            "This is an old .xls workbook, or one with a password. Save it as plain .xlsx or as CSV."
        )
    refuse_other_file(data, SPREADSHEET)
    finder = _Finder(kind, choices or Choices())
    if data.startswith(b"PK\x03\x04"):
        return finder.in_workbook(Workbook(data))
    text = decode(data)
    return finder.in_page(text) if has_table(text) else finder.in_text(text)


def is_rule(cells: list[str]) -> bool:
    """The line under the header of a Markdown table."""
    return all(re.fullmatch(r"(?::?-+:?)?", cell.strip()) for cell in cells)


@dataclass(frozen=True)
class _Finder:
    kind: str
    choices: Choices

    def in_workbook(self, book: Workbook) -> Layout:
        named = [name for name in book.sheet_names if name_key(name) == self.kind]
        sheets = {name: lines for name in named or book.sheet_names[:20] if (lines := book.lines(name))}
        chosen = max(sheets, key=lambda name: self._fit(sheets[name]), default="")
        layout = self._in_lines(iter(sheets.get(chosen, [])))
        if len(book.sheet_names if named else sheets) > 1:
            layout.warnings.insert(0, f"Only the sheet {quoted(chosen)} was read from this workbook.")
        return layout

    def in_page(self, text: str) -> Layout:
        tables = read_tables(text)
        lines = max(tables, key=lambda lines: (self._fit(lines), len(lines)), default=[])
        texts = ((n, line) for n, cells in lines for cell in cells for line in cell.split("\n"))
        layout = self._in_lines(iter(self._reign_list(self._fit(lines), texts) or lines))
        if len(tables) > 1:
            layout.warnings.insert(0, f"Of {len(tables)} tables, only the one that fits best was read.")
        return layout

    def in_text(self, text: str) -> Layout:
        separators, text = declared_separator(text)
        fits = {separator: self._fit(read_lines(text, separator)) for separator in separators}
        best = max(fits, key=fits.__getitem__)
        if not fits[best].is_header or fits[best].columns < 2:
            refuse_document(text, self.kind)
        if listed := self._reign_list(fits[best], enumerate(text.split("\n"), 1)):
            return self._in_lines(iter(listed))
        if not fits[best].columns:
            best = commonest_separator(text, separators)
        lines = read_lines(text, best)
        if best == "|" and is_markdown(text):
            lines = (
                (number, list(map(without_markup, cells))) for number, cells in lines if not is_rule(cells)
            )
        return self._in_lines(lines, best)

    def _reign_list(self, fit: Likeness, lines: Iterable[tuple[int, str]]) -> list[Line]:
        if self.kind != "titles" or fit.columns > 1:
            return []
        return read_reign_list([(number, text.strip()) for number, text in lines if text.strip()])

    def _fit(self, lines: Iterable[Line]) -> Likeness:
        """How much like a header the best of the first rows is."""
        best = Likeness()
        with suppress(Refusal):
            for _, cells in islice(lines, HEADER_DEPTH):
                best = max(best, likeness(cells, self.kind, self.choices))
        return best

    def _in_lines(self, lines: Iterator[Line], separator: str = "") -> Layout:
        top = list(islice(lines, HEADER_DEPTH))
        if not top:
            raise Refusal("The file is empty.")
        at = self._header_index(top)
        if at is None:
            layout = self._without_header(list(islice(chain(top, lines), MOST_ROWS + 1)))
        else:
            header, first, last = _whole_header(
                [cells for _, cells in top], at, self.kind, tabs=separator == "\t"
            )
            body = list(islice(chain(top[last + 1 :], lines), MOST_ROWS + 1))
            above = [
                f"Row {n}, {shown(cells)}, is above the header and was not read." for n, cells in top[:first]
            ]
            layout = Layout(
                top[first][0], header, match_columns(header, self.kind, self.choices), body, above
            )
        if len(layout.body) > MOST_ROWS:
            raise too_many_rows()
        layout.separator = separator
        if self.kind == "titles":
            self._find_dates(layout)
        return layout

    def _find_dates(self, layout: Layout) -> None:
        """“Won at” heads events in one file, and dates in another."""
        index = layout.places.get("event", [None])[0]
        if index is None or "date" in layout.places or self.choices.column_for(index, layout.header[index]):
            return
        filled = [cell for _, cells in layout.body for cell in cells[index : index + 1] if cell.strip()]
        if filled and all(re.match(DATE, cell, re.IGNORECASE) for cell in filled):
            layout.places["date"] = layout.places.pop("event")

    def _header_index(self, top: list[Line]) -> int | None:
        fits = [likeness(cells, self.kind, self.choices) for _, cells in top]
        widths = [sum(map(bool, map(str.strip, cells))) for _, cells in top]
        at = max(
            range(len(top)), key=lambda index: (fits[index], 0 if fits[index].columns else widths[index] > 1)
        )
        if self.choices.has_header is not None:
            return at if self.choices.has_header else None
        if max(widths) > 1:
            return None if self.choices.by_position and not fits[at].columns else at
        # Far down a list of names, “The Champion” is one of them.
        if fits[at].is_header and (at < 3 or fits[at].is_proper):
            return at
        return at if self.choices.by_heading or len(required_columns(self.kind)) > 1 else None

    def _without_header(self, body: list[Line]) -> Layout:
        header = [""] * max(len(cells) for _, cells in body)
        filled = {index for _, cells in body for index, cell in enumerate(cells) if cell.strip()}
        places = match_columns(header, self.kind, self.choices)
        if len(filled) > 1:
            return Layout(
                0, header, places, body, [f"With no header, row {body[0][0]} was read like the rest."]
            )
        if not self.choices.by_position:
            places = {required_columns(self.kind)[0]: list(filled)}
        names = [(number, [_BULLET.sub("", cell) for cell in cells]) for number, cells in body]
        warning = f"There is no header, so every line was read as a name, starting with {shown(names[0][1])}."
        return Layout(0, header, places, names, [warning])


class _Header(NamedTuple):
    cells: list[str]
    # The indexes of its first and last lines.
    first: int
    last: int


def _whole_header(rows: list[list[str]], at: int, kind: str, *, tabs: bool) -> _Header:
    """`rows[at]` is the line most like a header. Only text with tabs has breaks that are not in quotes."""
    plain = [_Header(rows[at], at, at), *_with_lower_tier(_Header(rows[at], at, at), rows, kind)]
    broken = _with_breaks(plain[0], rows, kind) if tabs else []

    def widest_below(header: _Header) -> int:
        return max(map(len, rows[header.last + 1 :]), default=0)

    def ends_a_heading(header: _Header) -> bool:
        """“Days” and “held” make one heading, where “Name” and “Rex” do not."""
        word, *others = rows[header.last]
        return (
            header.last > at
            and not others
            and word.islower()
            and bool(match_columns(header.cells[-1:], kind))
        )

    def merit(header: _Header) -> tuple[int, ...]:
        is_wide_enough = len(header.cells) >= widest_below(header)
        known, distinct = len(match_columns(header.cells, kind)), len(set(header.cells))
        return is_wide_enough, known, distinct, ends_a_heading(header), header.first - header.last

    likely = (
        each
        for each in broken
        if ends_a_heading(each) or len(rows[at]) < len(each.cells) == widest_below(each)
    )
    return max([plain[-1], *likely], key=merit)


def _with_breaks(line: _Header, rows: list[list[str]], kind: str) -> list[_Header]:
    """Every way in which the lines around this one could belong to it."""
    readings = [line]
    if line.first:
        readings.append(_Header(_across_a_break(rows[line.first - 1], line.cells), line.first - 1, line.last))
    # The list grows as it is walked, so each reading is extended in its turn.
    for header in readings:
        below = header.last + 1
        if below - line.first >= _MOST_HEADER_LINES or not _could_be_headings(rows[below : below + 1]):
            continue
        readings.append(_Header(_across_a_break(header.cells, rows[below]), header.first, below))
        readings += _with_lower_tier(header, rows, kind)
        if _could_be_headings(rows[below + 1 : below + 2]):
            readings += _with_lower_tier(header, rows, kind, broken=True)
    return readings[1:]


def _with_lower_tier(
    header: _Header, rows: list[list[str]], kind: str, *, broken: bool = False
) -> Iterator[_Header]:
    last = header.last + 1 + broken
    if kind == "titles" and last < len(rows):
        lower = _across_a_break(rows[last - 1], rows[last]) if broken else rows[last]
        if cells := joined_header(header.cells, lower, kind):
            yield _Header(cells, header.first, last)


def _across_a_break(upper: list[str], lower: list[str]) -> list[str]:
    return [*upper[:-1], f"{upper[-1]}\n{lower[0]}", *lower[1:]]


def _could_be_headings(rows: list[list[str]]) -> bool:
    return bool(rows) and all(shape_of(cell) in ("text", "blank") for cell in rows[0])
