"""From a file's bytes to rows of named cells."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, islice

from league.exchange.csv_text import unguarded
from league.exchange.spreadsheets import delimited
from league.exchange.spreadsheets.columns import COLUMNS, LISTS, joined_header, match_columns
from league.exchange.spreadsheets.grid import HEADER_DEPTH, MOST_ROWS, DateCell, Line, quoted, too_many_rows
from league.exchange.spreadsheets.workbook import FAILED_FORMULA, Workbook
from league.names import name_key, storable
from league.phrases import listed
from league.refusal import Refusal

MOST_BYTES = 5 * 1024 * 1024

MADE_A_DATE = "the spreadsheet turned this into a date. Format the column as text and type it again."

_FORMULA_ERRORS = {
    FAILED_FORMULA,
    "#REF!",
    "#NAME?",
    "#VALUE!",
    "#DIV/0!",
    "#NUM!",
    "#NULL!",
    "#SPILL!",
    "#N/A",
}


@dataclass(frozen=True, slots=True)
class Row:
    number: int
    # By column. A column that the file lacks is not here.
    cells: dict[str, str]

    def about(self, column: str, remark: str) -> str:
        value = self.cells.get(column)
        return f"Row {self.number}, {column}{' ' + quoted(value) if value else ''}: {remark}"

    def refusal(self, column: str, cause: str) -> Refusal:
        return Refusal(self.about(column, cause))


@dataclass(frozen=True)
class Sheet:
    columns: list[str]
    rows: list[Row]
    warnings: list[str]


def read_sheet(data: bytes, kind: str) -> Sheet:
    if len(data) > MOST_BYTES:
        raise Refusal("The file is larger than 5 MB. Split it into smaller ones.")
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise Refusal(
            "This is an old .xls workbook, or one with a password. Save it as plain .xlsx or as CSV."
        )
    if data.startswith(b"PK\x03\x04"):
        return _from_workbook(Workbook(data), kind)
    separators, text = delimited.declared_separator(delimited.decode(data))
    best = max(separators, key=lambda separator: _fit(delimited.read_lines(text, separator), kind))
    return _from_lines(delimited.read_lines(text, best), kind)


def _from_workbook(book: Workbook, kind: str) -> Sheet:
    named = [name for name in book.sheet_names if name_key(name) == kind]
    sheets = {name: lines for name in named or book.sheet_names[:20] if (lines := book.lines(name))}
    chosen = max(sheets, key=lambda name: _fit(sheets[name], kind), default="")
    sheet = _from_lines(iter(sheets.get(chosen, [])), kind)
    if len(book.sheet_names if named else sheets) > 1:
        sheet.warnings.insert(0, f"Only the sheet {quoted(chosen)} was read from this workbook.")
    return sheet


def _fit(lines: Iterable[Line], kind: str) -> tuple[bool, int, bool]:
    """How much like a header the best of the first rows is."""
    best = (False, 0, False)
    with suppress(Refusal):
        for _, cells in islice(lines, HEADER_DEPTH):
            best = max(best, _likeness(cells, kind))
    return best


def _likeness(cells: list[str], kind: str) -> tuple[bool, int, bool]:
    required, places = COLUMNS[kind][0], match_columns(cells, kind)
    # A title such as “Wrestlers” could pass for a header, so the proper heading breaks a tie.
    proper = any(name_key(cells[index]).strip(" :") == required for index in places.get(required, ()))
    return required in places, len(places), proper


def _from_lines(lines: Iterator[Line], kind: str) -> Sheet:
    top = list(islice(lines, HEADER_DEPTH))
    if not top:
        raise Refusal("The file is empty.")
    at = max(range(len(top)), key=lambda index: _likeness(top[index][1], kind))
    header_number, header = top[at]
    if kind == "titles" and top[at + 1 :] and (joined := joined_header(header, top[at + 1][1], kind)):
        header = joined
        del top[at + 1]
    places = match_columns(header, kind)
    if (required := COLUMNS[kind][0]) not in places:
        raise Refusal(
            f"Row {header_number}, {_shown(header)}: no column is headed “{required}”. "
            f"Start with a header row; the columns for {kind} are {listed(COLUMNS[kind][:8])}."
        )
    body = list(islice(chain(top[at + 1 :], lines), MOST_ROWS + 1))
    if len(body) > MOST_ROWS:
        raise too_many_rows()

    warnings = [f"Row {n}, {_shown(cells)}, is above the header and was not read." for n, cells in top[:at]]
    rows = []
    for number, cells in body:
        if any(map(str.strip, cells[len(header) :])):
            raise Refusal(
                f"Row {number}, {_shown(cells[len(header) :])}: there are more cells than the header has. "
                "A value that holds a comma or a semicolon needs quotation marks around it."
            )
        if len(places) > 1 and cells == header:
            warnings.append(f"Row {number} repeats the header and was not read.")
            continue
        if number == header_number + 1 and _is_rule(cells):
            continue
        cells += [""] * (len(header) - len(cells))
        row = Row(number, {column: _cell(number, column, cells, where) for column, where in places.items()})
        if any(row.cells.values()):
            rows.append(row)
        else:
            warnings.append(
                f"Row {number}, {_shown(cells)}, has nothing under a known heading and was not read."
            )
    if len(rows) > 2 and _adds_up_the_rest(rows, required):
        warnings.append(f"Row {rows.pop().number} is a total, and was not read.")
    used = set(chain(*places.values()))
    for index, heading in enumerate(header):
        if index not in used and any(cells[index].strip() for _, cells in body):
            which = (
                f"The column {quoted(heading)}"
                if heading.strip()
                else f"Column {index + 1}, with no heading,"
            )
            warnings.append(f"{which} is not one that {kind} have, and was not read.")
    return Sheet(list(places), rows, warnings)


def _is_rule(cells: list[str]) -> bool:
    """The line under the header of a Markdown table."""
    return all(re.fullmatch(r"(?::?-{3,}:?)?", cell.strip()) for cell in cells)


def _adds_up_the_rest(rows: list[Row], required: str) -> bool:
    *rest, last = rows
    sums = {column: cell for column, cell in last.cells.items() if cell and column != required}
    if name_key(last.cells[required]).strip(":") not in ("total", "totals", "sum") or not sums:
        return False
    with suppress(ValueError):
        return all(float(cell) == sum(float(row.cells[at] or 0) for row in rest) for at, cell in sums.items())
    return False


def _cell(number: int, column: str, cells: list[str], where: list[int]) -> str:
    values = list(dict.fromkeys(filter(None, (_cleaned(cells[index]) for index in where))))
    if not values:
        return ""
    row = Row(number, {column: values[0] if len(values) == 1 else "; ".join(values)})
    if any(cells[index].strip() in _FORMULA_ERRORS for index in where):
        raise row.refusal(column, "a formula there has no result. Type the value in its place.")
    if len(values) > 1 and column not in LISTS:
        raise row.refusal(column, "two columns have this heading, and they disagree. Remove one.")
    if column != "date" and any(isinstance(value, DateCell) for value in values):
        raise row.refusal(column, MADE_A_DATE)
    return row.cells[column]


def _cleaned(cell: str) -> str:
    return cell if isinstance(cell, DateCell) else unguarded(storable(cell))


def _shown(cells: list[str]) -> str:
    return quoted(", ".join(filter(str.strip, cells)))
