"""From a file's bytes to rows of named cells, with the questions that its table raises."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import takewhile

from league.names import name_key, storable
from league.refusal import Refusal
from league.spreadsheets.alignment import lined_up
from league.spreadsheets.cells import read_number
from league.spreadsheets.checks import (
    ask_for_missing_columns,
    check_columns,
    check_kind_of_table,
    starts_totals,
)
from league.spreadsheets.columns import COLUMNS, LISTS, check_kind, label_of
from league.spreadsheets.csv_text import unguarded
from league.spreadsheets.grid import GAP, PLACEHOLDER, DateCell, Line, Spanning, quoted, shape_of, shown
from league.spreadsheets.layout import Layout, lay_out
from league.spreadsheets.questions import LEAVE_OUT, Answers, Asker, Option, Question, Unanswered, options_for

MADE_A_DATE = "the spreadsheet turned this into a date. Type it again."
_TERMINAL_COLOUR = re.compile(r"\x1b\[[\d;]*m")
_FORMULA_ERROR = re.compile(r"#(?:(?:ERROR|REF|VALUE|DIV/0|NUM|NULL|SPILL)!|NAME\?|N/A)")
_TOTAL = re.compile(r"(?:(?:grand|night|sub)[ -]?)?totals?(?: for .*)?:?|sum:?|average:?")


@dataclass(frozen=True, slots=True)
class Row:
    number: int
    # By column. A column that the file lacks is not here.
    cells: dict[str, str]
    # The cells of the columns that were not recognised.
    unread: tuple[str, ...] = ()

    def about(self, column: str, remark: str) -> str:
        value = self.cells.get(column)
        return f"Row {self.number}, {column}{' ' + quoted(value) if value else ''}: {remark}"

    def to_retype(self, column: str) -> Option:
        return Option(f"cell:{self.number}:{column}", self.cells.get(column, ""), label_of(column))

    def question(self, column: str, cause: str) -> Question:
        """About a cell that has to be put right, unless its row is left out."""
        options = options_for(f"row-{self.number}", LEAVE_OUT)
        return Question(self.about(column, cause), options, self.to_retype(column))

    def refusal(self, column: str, cause: str) -> Unanswered:
        return Unanswered([self.question(column, cause)])

    def ask(self, asker: Asker, topic: str, column: str, cause: str, labels: Mapping[str, str]) -> str:
        """As `Asker.ask`, about a cell that could also be put right."""
        return asker.ask(f"{topic}-{self.number}", self.about(column, cause), labels, self.to_retype(column))


@dataclass(frozen=True)
class Sheet:
    kind: str
    layout: Layout
    rows: list[Row]
    asked: Asker

    def asker(self) -> Asker:
        """For one reading of the rows, once the table's own questions are answered."""
        self.asked.settle()
        return Asker(self.asked.answers, list(self.asked.warnings))


def read_sheet(data: bytes, kind: str, answers: Answers) -> Sheet:
    """Its questions wait in it, so that a page can show them beside the rows."""
    check_kind(kind)
    asker = Asker(answers)
    layout = lay_out(data, kind, asker)
    layout.body = _table_rows(layout, kind, asker)
    for check in (check_kind_of_table, ask_for_missing_columns, _line_up, check_columns):
        asker.pause()
        check(layout, kind, asker)
    asker.pause()
    typed, unread = _typed_cells(layout, kind, answers), layout.unread()
    rows = [_row(line, layout, unread, typed.get(line[0], {}), asker) for line in layout.body]
    for index in unread:
        if any(layout.cells_at(index)):
            asker.warnings.append(
                f"The column {quoted(layout.heading(index))} is not known, and was not read."
            )
    return Sheet(kind, layout, list(filter(None, rows)), asker)


def whole_number(row: Row, column: str, low: int, high: int) -> int | None:
    """None for a blank, or a column that the file lacks."""
    text = row.cells.get(column, "")
    if PLACEHOLDER.fullmatch(text):
        return None
    number = read_number(text)
    if number is None or not low <= number <= high:
        raise row.refusal(column, f"it must be a whole number from {low} to {high}.")
    return number


def _line_up(layout: Layout, kind: str, asker: Asker) -> None:
    layout.body = lined_up(layout, asker)


def _table_rows(layout: Layout, kind: str, asker: Asker) -> list[Line]:
    """Without the lines that are plainly no row of the table."""
    body = list(takewhile(lambda line: kind != "titles" or not starts_totals(line[1]), layout.body))
    if rest := layout.body[len(body) :]:
        asker.warnings.append(f"Row {rest[0][0]} starts a table of totals, which was not read.")
    rows = []
    for number, cells in body:
        if asker.answers.get(f"row-{number}") == "skip":
            continue
        if what := _what_else(cells, layout, may_be_total=kind == "matches" or number == body[-1][0]):
            asker.warnings.append(f"Row {number}, {shown(cells)}, {what} and was not read.")
        else:
            rows.append((number, _spans_once(cells, layout)))
    return rows


def _what_else(cells: list[str], layout: Layout, *, may_be_total: bool) -> str:
    filled = [cell for cell in cells if cell.strip()]
    repeated = len(set(filled).intersection(layout.header))
    if len(layout.places) > 1 < repeated and repeated * 2 >= len(set(filled)):
        return "repeats the header"
    words = {cell for cell in filled if shape_of(cell) == "text"} if may_be_total else set()
    if (
        len(words) == 1
        and _TOTAL.fullmatch(name_key(min(words)))
        and (filled[1:] or "name" not in layout.places)
    ):
        return "is a total"
    is_across = (
        len(set(filled)) == 1 and len(filled) * 2 > len(layout.header) and isinstance(filled[0], Spanning)
    )
    if is_across and not re.search(rf"(?i)^\W*(?:the )?(?:title )?(?:was )?vaca|{GAP.pattern}", filled[0]):
        return "is a heading across the table"
    return ""


def _spans_once(cells: list[str], layout: Layout) -> list[str]:
    """A cell that spans columns is a name if it covers the names, or else a note if it covers the notes."""
    once = list(cells)
    for cell in (cell for cell in cells if isinstance(cell, Spanning)):
        covered = [index for index, other in enumerate(cells) if other is cell]
        homes = [at for column in ("name", "champion", "notes") for at in layout.places.get(column, ())]
        home = next((at for at in homes if at in covered and shape_of(cell) == "text"), covered[0])
        for index in covered:
            once[index] = str(cell) if index == home else ""
    return once


def _typed_cells(layout: Layout, kind: str, answers: Answers) -> dict[int, dict[str, str]]:
    """The cells that have been put right, by row and field."""
    typed: dict[int, dict[str, str]] = {}
    numbers = {str(number) for number, _ in layout.body}
    for key, value in answers.items():
        if found := re.fullmatch(r"cell:(\d+):(\w+)", key):
            if found[1] in numbers and found[2] in COLUMNS[kind]:
                typed.setdefault(int(found[1]), {})[found[2]] = storable(value)
            elif answers.get(f"row-{found[1]}") != "skip":
                raise Refusal(f"The table has no row {found[1]} with a {found[2]} to put right.")
    return typed


def _row(line: Line, layout: Layout, unread: list[int], typed: dict[str, str], asker: Asker) -> Row | None:
    number, cells = line
    row = Row(number, {}, tuple(cells[index].strip() for index in unread))
    for column, indexes in layout.places.items():
        written = [cells[index] for index in indexes]
        values = list(dict.fromkeys(filter(None, map(_cleaned, written))))
        row.cells[column] = "; ".join(values)
        if column not in typed and (fault := _fault(column, written, values)):
            asker.add(row.question(column, fault))
    row.cells.update(typed)
    if any(row.cells.values()):
        return row
    asker.warnings.append(
        f"Row {number}, {shown(cells)}, has nothing under a known heading and was not read."
    )
    return None


def _fault(column: str, written: list[str], values: list[str]) -> str:
    for cell in written:
        if _FORMULA_ERROR.fullmatch(cell.strip()):
            return "a formula there has no result. Type the value in its place."
        if isinstance(cell, DateCell) and column not in ("date", "end"):
            return MADE_A_DATE
        if cell.startswith('"') and cell.count('"') == 1:
            return "a quotation mark is opened and never closed."
    return "two columns have this heading, and they disagree." if values[1:] and column not in LISTS else ""


def _cleaned(cell: str) -> str:
    return unguarded(storable(_TERMINAL_COLOUR.sub("", cell)))
