"""From a file's bytes to rows of named cells, with the questions that its table raises."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import pairwise, takewhile

from league.names import name_key, storable
from league.refusal import Refusal
from league.spreadsheets import checks
from league.spreadsheets.alignment import line_up
from league.spreadsheets.columns import COLUMNS, LISTS, check_kind, label_of
from league.spreadsheets.csv_text import unguarded
from league.spreadsheets.grid import GAP, DateCell, Line, Spanning, quoted, shape_of, shown
from league.spreadsheets.layout import Layout, lay_out
from league.spreadsheets.questions import LEAVE_OUT, Answers, Asker, Option, Question, Unanswered, options_for

MADE_A_DATE = "the spreadsheet turned this into a date. Type it again."
_TERMINAL_COLOUR = re.compile(r"\x1b\[[\d;]*m")
_FORMULA_ERROR = re.compile(r"#(?:(?:ERROR|REF|VALUE|DIV/0|NUM|NULL|SPILL)!|NAME\?|N/A)")
_BETWEEN_REIGNS = re.compile(rf"^\W*(?:the )?(?:title )?(?:was )?vaca|{GAP.pattern}", re.IGNORECASE)
_FOOTER = re.compile(
    r"(?:sources?|notes?|key):|(?:last )?updated\b|(?:generated|exported) (?:on|by|from) ", re.I
)
_DITTO = ('"', "”", "“", "〃", "''", "ditto")
_REPEATS_THE_HEADER = "repeats the header"
_TOTAL = re.compile(r"(?:(?:grand|night|sub)[ -]?)?totals?(?: for .*)?:?|sum:?|average:?")


@dataclass(frozen=True, slots=True)
class Row:
    number: int
    # By column. A column that the file lacks is not here.
    cells: dict[str, str]
    # The cells of the columns that were not recognised, by heading.
    unread: dict[str, str] = field(default_factory=dict)

    def about(self, column: str, remark: str) -> str:
        value = self.cells.get(column, "")
        # A remark that opens by quoting the cell need not have it twice.
        value = "" if remark.startswith("“") else value
        return f"Row {self.number}, {column}{' ' + quoted(value) if value else ''}: {remark}"

    def has_only(self, *columns: str) -> bool:
        return not any(cell for column, cell in self.cells.items() if column not in columns)

    def to_retype(self, column: str) -> Option:
        return Option(f"cell:{self.number}:{column}", self.cells.get(column, ""), label_of(column))

    def all_to_retype(self) -> list[Option]:
        return list(map(self.to_retype, self.cells))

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
    for check in (checks.check_kind_of_table, checks.check_required, line_up):
        asker.pause()
        check(layout, kind, asker)
    _fill_dittos(layout)
    _join_dates(layout)
    asker.pause()
    checks.check_columns(layout, kind, asker)
    asker.pause()
    typed = _typed_cells(layout, kind, answers)
    unread = {index: layout.heading(index) for index in layout.unread()}
    rows = [_row(line, layout, unread, typed.get(line[0], {}), asker) for line in layout.body]
    for row in (row for row in rows if not any(row.cells.values())):
        cells = shown(list(row.unread.values()))
        asker.warnings.append(f"Row {row.number}, {cells}, has nothing under a known heading.")
    for heading in (unread[index] for index in unread if any(layout.cells_at(index))):
        asker.warnings.append(f"The column {quoted(heading)} is not known, and was not read.")
    return Sheet(kind, layout, [row for row in rows if any(row.cells.values())], asker)


def _table_rows(layout: Layout, kind: str, asker: Asker) -> list[Line]:
    """Without the lines that are plainly no row of the table."""
    body = list(takewhile(lambda line: kind != "titles" or not checks.starts_totals(line[1]), layout.body))
    if rest := layout.body[len(body) :]:
        asker.warnings.append(f"Row {rest[0][0]} starts a table of totals, which was not read.")
    rows: list[Line] = []
    for at, (number, cells) in enumerate(body):
        if asker.answers.get(f"row-{number}") == "skip":
            continue
        what = _what_else(cells, layout, may_be_total=kind == "matches" or number == body[-1][0])
        if what == _REPEATS_THE_HEADER and _begins_another_belt(body, at, layout, asker):
            return [line for line in rows if line[0] < body[at - 1][0]]
        if what:
            asker.warnings.append(f"Row {number}, {shown(cells)}, {what} and was not read.")
        else:
            rows.append((number, _spans_once(cells, layout)))
    return rows


def _begins_another_belt(body: list[Line], at: int, layout: Layout, asker: Asker) -> bool:
    """A header that comes again under a caption."""
    number, above = body[at - 1]
    is_captioned = 0 < at < len(body) - 1 and len(set(filter(str.strip, above))) == 1
    if not is_captioned or "champion" not in layout.places or "title" in layout.places:
        return False
    asked = f"Row {number}, {shown(above)}: another table begins here. Is it about the same belt?"
    labels = {"same": "It is the same belt", "stop": "Read only the rows above it"}
    return asker.ask(f"belt-{number}", asked, labels) == "stop"


def _join_dates(layout: Layout) -> None:
    """A date may be spread over columns headed Year, Month and Day."""
    parts = {name_key(heading): at for at, heading in enumerate(layout.header) if at not in layout.chosen}
    indexes = [parts[part] for part in ("year", "month", "day") if part in parts]
    if not (parts.keys() >= {"year", "month"} and set(layout.places.get("date", [-1])) <= set(indexes)):
        return
    for _, cells in layout.body:
        cells[indexes[0]] = "-".join(filter(None, (cells[at].strip() for at in indexes)))
    layout.places["date"] = indexes[:1]
    layout.chosen |= dict.fromkeys(indexes[1:], "none")


def _fill_dittos(layout: Layout) -> None:
    for (_, above), (_, cells) in pairwise(layout.body):
        for index, (upper, cell) in enumerate(zip(above, cells, strict=False)):
            if cell.strip() in _DITTO and layout.field_at(index) != "name":
                cells[index] = upper


def _what_else(cells: list[str], layout: Layout, *, may_be_total: bool) -> str:
    filled = [cell for cell in cells if cell.strip()]
    repeated = len(set(filled).intersection(layout.header))
    if len(layout.places) > 1 < repeated and repeated * 2 >= len(set(filled)):
        return _REPEATS_THE_HEADER
    words = {cell for cell in filled if shape_of(cell) == "text"} if may_be_total else set()
    has_figures = filled[1:] or "name" not in layout.places
    if len(words) == 1 and _TOTAL.fullmatch(name_key(min(words))) and has_figures:
        return "is a total"
    if len(filled) == 1 and _FOOTER.match(filled[0].lstrip("*_# ")):
        return "is a remark"
    is_across = isinstance(filled[0], Spanning) and filled == [filled[0]] * len(filled)
    if is_across and len(filled) * 2 > len(layout.header) and not _BETWEEN_REIGNS.search(filled[0]):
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


def _row(line: Line, layout: Layout, unread: dict[int, str], typed: dict[str, str], asker: Asker) -> Row:
    number, cells = line
    row = Row(number, {})
    for index, heading in unread.items():
        row.unread[f"{heading} {index + 1}" if heading in row.unread else heading] = cells[index].strip()
    for column, indexes in layout.places.items():
        written = [cells[index] for index in indexes]
        values = list(dict.fromkeys(filter(None, map(_cleaned, written))))
        row.cells[column] = "; ".join(values)
        if column not in typed and (fault := _fault(column, written, values)):
            asker.add(row.question(column, fault))
    row.cells.update(typed)
    return row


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
    return unguarded(storable(unicodedata.normalize("NFC", _TERMINAL_COLOUR.sub("", cell))))
