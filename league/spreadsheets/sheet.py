"""From a file's bytes to rows of named cells, and reading a number or a payout from a row."""

import re
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, groupby, takewhile

from league.models.cards import MOST_DICE
from league.names import name_key, storable
from league.phrases import listed
from league.refusal import Refusal
from league.spreadsheets.alignment import lined_up, one_cell_a_line, refuse_cells_run_together
from league.spreadsheets.cells import read_number
from league.spreadsheets.columns import COLUMNS, LISTS, Choices, required_columns
from league.spreadsheets.csv_text import unguarded
from league.spreadsheets.formats.workbook import FAILED_FORMULA
from league.spreadsheets.grid import GAP, PLACEHOLDER, DateCell, Line, Spanning, quoted, shape_of, shown
from league.spreadsheets.layout import Layout, is_rule, lay_out
from league.spreadsheets.other_kinds import other_kind, starts_totals

_MONTH = "(?:jan|feb|m[aä]r|mrz|apr|ma[iy]|jun|jul|aug|sep|o[ck]t|nov|de[cz])[a-z]*\\.?"
_MANGLED = re.compile(
    rf"\d+[-/. ]+{_MONTH}(?:[-/. ]+\d+)?|{_MONTH}[-/. ]+\d+|\d+[-/.]\d+[-/.]\d+(?:[ T][\d:]+)?", re.IGNORECASE
)
_MADE_A_DATE = "the spreadsheet turned this into a date. Format the column as text and type it again."

_TERMINAL_COLOUR = re.compile(r"\x1b\[[\d;]*m")
_VACATED = re.compile(r"\W*(?:(?:the )?(?:title|belt|championship)s? (?:was |were )?)?vaca", re.IGNORECASE)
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


def read_sheet(data: bytes, kind: str, *, choices: Choices | None = None) -> Sheet:
    choices = choices or Choices()
    layout = lay_out(data, kind, choices)
    _check_columns(layout, kind, choices)
    body, warnings = _body(layout, kind), layout.warnings
    rows = [row for line in body if (row := _row(line, layout))]
    if len(rows) > 2 and _adds_up_the_rest(rows, COLUMNS[kind][0]):
        warnings.append(f"Row {rows.pop().number} is a total, and was not read.")
    used = set(chain(*layout.places.values()))
    for index, heading in enumerate(layout.header):
        unread = index not in used and choices.column_for(index, heading) is None
        if unread and any("".join(cells[index : index + 1]).strip() for _, cells in body):
            which = (
                f"The column {quoted(heading)}"
                if heading.strip()
                else f"Column {index + 1}, with no heading,"
            )
            warnings.append(f"{which} is not one that {kind} have, and was not read.")
    return Sheet(list(layout.places), rows, warnings)


def whole_number(row: Row, column: str, low: int, high: int) -> int | None:
    """None for a blank."""
    if PLACEHOLDER.fullmatch(row.cells[column]):
        return None
    number = read_number(row.cells[column])
    if number is None or not low <= number <= high:
        refuse_mangled_date(row, column)
        raise row.refusal(column, f"it must be a whole number from {low} to {high}.")
    return number


def payout(row: Row) -> tuple[int | None, int | None]:
    text = row.cells["payout"]
    if PLACEHOLDER.fullmatch(text):
        return None, None
    refuse_mangled_date(row, "payout", "Or use two columns, winner_dice and loser_dice.")
    dice = [read_number(part) for part in re.split(r"[/⁄:\-–]", text.lstrip("'"))]
    if len(dice) != 2 or not all(count is not None and 0 <= count <= MOST_DICE for count in dice):
        raise row.refusal(
            "payout",
            f"write the winner’s dice and the loser’s, such as 3/1, each from 0 to {MOST_DICE}. "
            "If a spreadsheet turned it into a date or a number, format the column as text.",
        )
    return dice[0], dice[1]


def refuse_mangled_date(row: Row, column: str, advice: str = "") -> None:
    """Excel saves a payout of 3/1 as 1-Mar, and a height of 6-4 as 4-Jun."""
    if _MANGLED.fullmatch(row.cells[column]):
        raise row.refusal(column, f"{_MADE_A_DATE} {advice}".strip())


def _check_columns(layout: Layout, kind: str, choices: Choices) -> None:
    header, required = layout.header, required_columns(kind)
    where = f"Row {layout.header_number}, {shown(header)}: " if layout.has_header else ""
    if absent := choices.absent_from(header):
        raise Refusal(
            f"{where}there is no column {quoted(absent[0])} to choose."
            if where
            else f"There is no column {absent[0]}."
        )
    if other := other_kind(kind, header, layout.places, layout.body):
        # Whoever picked the column of names has seen the table.
        if required[0] not in (*choices.by_heading.values(), *choices.by_position.values()):
            raise Refusal(f"{other} To read it anyway, choose its {required[0]} column.", flag="--column")
        layout.warnings.append(other)
    if missing := [f"“{column}”" for column in required if column not in layout.places]:
        raise Refusal(
            f"{where}{'no' if where else 'No'} column is headed {' or '.join(missing)}. "
            "Start with a header row, or choose the columns; "
            f"those for {kind} include {listed(COLUMNS[kind][:8])}.",
            flag="--column",
        )


def _body(layout: Layout, kind: str) -> list[Line]:
    body = [line for at, line in enumerate(layout.body) if at or not is_rule(line[1])]
    repeats = {number for number, cells in body if _repeats_header(cells, layout)}
    layout.warnings += [f"Row {number} repeats the header and was not read." for number in sorted(repeats)]
    body = [line for line in body if line[0] not in repeats]
    if kind == "titles":
        kept = list(takewhile(lambda line: not starts_totals(line[1]), body))
        if rest := body[len(kept) :]:
            layout.warnings.append(f"Row {rest[0][0]} starts a table of totals, which was not read.")
        body = kept
    if len(layout.header) == 1 and kind in ("titles", "wrestlers"):
        if dated := [line for line in body if shape_of(line[1][0]) == "date"]:
            raise one_cell_a_line(dated[0])
        if not layout.has_header:
            refuse_cells_run_together(body)
    elif layout.separator:
        return lined_up(
            body, layout.places, len(layout.header), layout.warnings, tabs=layout.separator == "\t"
        )
    return body


def _row(line: Line, layout: Layout) -> Row | None:
    (number, cells), header = line, layout.header
    if _is_banner(cells):
        layout.warnings.append(
            f"Row {number}, {shown(cells)}, is a heading across the table and was not read."
        )
        return None
    cells = _spans_once(cells, layout.places)
    if any(map(str.strip, cells[len(header) :])):
        cause = "A value that holds a comma or a semicolon needs quotation marks around it."
        if layout.separator in ("\t", ""):
            cause = "The rows do not line up with the header, which may lack a heading or hold a line break."
        raise Refusal(
            f"Row {number}, {shown(cells[len(header) :])}: there are more cells than the header has. {cause}"
        )
    cells += [""] * (len(header) - len(cells))
    row = Row(
        number, {column: _cell(number, column, cells, where) for column, where in layout.places.items()}
    )
    if any(row.cells.values()):
        return row
    layout.warnings.append(
        f"Row {number}, {shown(cells)}, has nothing under a known heading and was not read."
    )
    return None


def _repeats_header(cells: list[str], layout: Layout) -> bool:
    """Or either tier of it."""
    filled = set(filter(str.strip, cells))
    repeated = len(filled.intersection(layout.header))
    return len(layout.places) > 1 < repeated and repeated * 2 >= len(filled)


def _is_banner(cells: list[str]) -> bool:
    """One cell across most of a web table, such as the name of an era. A vacancy or a gap is kept."""
    spanning = [cell for cell in cells if isinstance(cell, Spanning) and cell]
    if len(spanning) * 2 <= len(cells) or _VACATED.match(spanning[0]):
        return False
    return not GAP.search(spanning[0]) and all(
        cell is spanning[0] or shape_of(cell) == "blank" for cell in cells
    )


def _spans_once(cells: list[str], places: dict[str, list[int]]) -> list[str]:
    """A cell that spans columns is a name if it covers the names, or else a note if it covers the notes."""
    if not any(isinstance(cell, Spanning) for cell in cells):
        return cells
    preferred = [index for column in ("name", "champion", "notes") for index in places.get(column, ())]
    once = [""] * len(cells)
    for _, run in groupby(
        range(len(cells)),
        key=lambda index: id(cells[index]) if isinstance(cells[index], Spanning) else -index,
    ):
        covered = list(run)
        is_words = shape_of(cells[covered[0]]) == "text"
        home = next((index for index in preferred if is_words and index in covered), covered[0])
        once[home] = str(cells[home])
    return once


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
    if column not in ("date", "end") and any(isinstance(value, DateCell) for value in values):
        raise row.refusal(column, _MADE_A_DATE)
    return row.cells[column]


def _cleaned(cell: str) -> str:
    return cell if isinstance(cell, DateCell) else unguarded(storable(_TERMINAL_COLOUR.sub("", cell)))
