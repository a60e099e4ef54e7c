"""Finding the table in a file: its header, what each column is taken for, and the lines under it."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice, zip_longest
from typing import NamedTuple

from league.decoding import decode
from league.names import name_key, tidy
from league.refusal import Refusal
from league.score_sheets.other_files import SPREADSHEET, refuse_other_file, refuse_other_text
from league.spreadsheets.columns import COLUMNS, KINDS, chosen_columns, match_columns, meaning_of
from league.spreadsheets.formats.delimited import read_lines, separators_to_try
from league.spreadsheets.formats.reign_list import read_reign_list
from league.spreadsheets.formats.web_page import has_table, read_tables
from league.spreadsheets.formats.workbook import Workbook
from league.spreadsheets.grid import HEADER_DEPTH, MOST_ROWS, Line, quoted, shape_of, shown, too_many_rows
from league.spreadsheets.questions import Asker

MOST_BYTES = 5 * 1024 * 1024
_BULLET = re.compile(r"^\s*(?:[-*•–]|\d{1,4}[.)])\s+")
_CAPTION = re.compile(r":$|\b(?:roster|wrestlers|champions|history|list|cards)\b", re.IGNORECASE)
_DOCUMENTS = {
    "a wiki page’s source": r"(?m)^(?:\{\||\{\{[^{}\n]*\n\s*\||\{\{[^{}|\n]*\|[^{}|\n]*=)",
    "JSON": r'\A\s*\[?\s*\{\s*"',
    "a web page or XML with no table in it": r"(?i)\A\s*<(?:[?!]|html|meta)",
}


@dataclass
class Layout:
    # 0 and blanks, if the file has none.
    header_number: int
    header: list[str]
    places: dict[str, list[int]]
    # The fields that a person gave to columns, by index.
    chosen: dict[int, str]
    body: list[Line]
    # Of text, whose rows may not line up. A grid has none.
    separator: str

    def field_at(self, index: int) -> str:
        return next((column for column, indexes in self.places.items() if index in indexes), "")

    def heading(self, index: int) -> str:
        return tidy(self.header[index][:80]) or f"Column {index + 1}"

    def cells_at(self, index: int) -> list[str]:
        """The column's first cells, blanks included. They are enough to judge it by."""
        return ["".join(cells[index : index + 1]).strip() for _, cells in self.body[:200]]

    def columns(self) -> list[tuple[str, str, str]]:
        """Each one's heading, first cell and field."""
        examples = (next(filter(None, self.cells_at(at)), "") for at in range(len(self.header)))
        return [(self.heading(at), example, self.field_at(at)) for at, example in enumerate(examples)]

    def unread(self) -> list[int]:
        """The columns that no heading or person has accounted for."""
        return [at for at in range(len(self.header)) if not self.field_at(at) and at not in self.chosen]


class _Fit(NamedTuple):
    """How much like a header a row is. A greater one is more so."""

    has_names: bool = False
    columns: int = 0
    # A title such as “Wrestlers” could pass for a header, so the more usual heading breaks a tie.
    usualness: int = 0


class _Table(NamedTuple):
    name: str
    lines: list[Line]
    separator: str = ""


def lay_out(data: bytes, kind: str, asker: Asker) -> Layout:
    """Refuses only a file in which there is no table to show."""
    if len(data) > MOST_BYTES:
        raise Refusal("The file is larger than 5 MB. Split it into smaller ones.")
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise Refusal("This is an old .xls workbook, or one with a password. Save it as .xlsx or CSV.")
    refuse_other_file(data, SPREADSHEET)
    if is_workbook(data):
        book = Workbook(data)
        names = [name for name in book.sheets if name_key(name) == kind] or list(book.sheets)[:20]
        tables = [_Table(f"the sheet {quoted(name)}", book.lines(name)) for name in names]
    else:
        tables = _tables_in(decode(data, asker.answers.get("encoding", "")), kind, asker)
    table = _choose([table for table in tables if table.lines], kind, asker)
    asker.pause()
    layout = _under_its_header(table, kind, asker)
    if len(layout.body) > MOST_ROWS:
        raise too_many_rows()
    return layout


def is_workbook(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


def _fit(lines: Iterable[Line], kind: str, asker: Asker) -> _Fit:
    """That of the best of the first rows."""
    best = _Fit()
    for _, cells in islice(lines, HEADER_DEPTH):
        # A choice by number would make a header of any row.
        places = match_columns(cells, kind, chosen_columns(cells, asker.answers, by_number=False))
        meaning = meaning_of(cells[names[0]], kind) if (names := places.get(COLUMNS[kind][0])) else None
        best = max(best, _Fit(bool(names), len(places), -meaning[1] if meaning else -999))
    return best


def _tables_in(text: str, kind: str, asker: Asker) -> list[_Table]:
    if has_table(text):
        tables = [_Table(f"table {count}", lines) for count, lines in enumerate(read_tables(text), 1)]
        texts = []
        for number, cells in max((table.lines for table in tables), key=len, default=[]):
            texts += [(number, line) for line in "\n".join(cells).split("\n")]
    else:
        separators, text = separators_to_try(text)
        fits = {each: _fit(read_lines(text[:100_000], each), kind, asker) for each in separators}
        best = max(fits, key=fits.__getitem__)
        if not fits[best].has_names or fits[best].columns < 2:
            _refuse_document(text)
        lines = list(islice(read_lines(text, best), MOST_ROWS + HEADER_DEPTH + 1))
        tables, texts = [_Table("", lines, best)], list(enumerate(text.split("\n"), 1))
    if kind == "titles" and all(_fit(table.lines, kind, asker).columns < 2 for table in tables):
        listed = read_reign_list([(number, line.strip()) for number, line in texts if line.strip()])
        return [_Table("", listed)] if listed else tables
    return tables


def _refuse_document(text: str) -> None:
    """Text with no header would otherwise pass for a list of names."""
    refuse_other_text(text, SPREADSHEET)
    for what, pattern in _DOCUMENTS.items():
        if re.search(pattern, text[:20_000]):
            raise Refusal(f"This is {what}. Copy a table as it is shown and paste it, or save it as CSV.")


def _choose(tables: list[_Table], kind: str, asker: Asker) -> _Table:
    if not tables:
        raise Refusal("The file is empty.")
    fits = [_fit(table.lines, kind, asker) for table in tables]
    best = max(fits)
    rivals = {}
    for count, (table, fit) in enumerate(zip(tables, fits, strict=True), 1):
        if fit.has_names == best.has_names and fit.columns * 4 >= best.columns * 3:
            rivals[str(count)] = f"Read {table.name}, which ends {shown(table.lines[-1][1])}"
    choice = next(iter(rivals))
    if len(rivals) > 1:
        choice = asker.ask("table", f"The file has {len(rivals)} tables that could be {kind}. Which?", rivals)
    if len(tables) > 1:
        asker.warnings.append(f"Only {tables[int(choice) - 1].name} was read.")
    return tables[int(choice) - 1]


def _under_its_header(table: _Table, kind: str, asker: Asker) -> Layout:
    lines = table.lines
    at = _header_index(lines[:HEADER_DEPTH], kind, asker)
    if at is None:
        number, header, body = 0, [""] * max(len(cells) for _, cells in lines), lines
        asker.warnings.append(f"There is no header, so row {lines[0][0]} was read like the rest.")
    else:
        rows = [cells for _, cells in lines[at : at + HEADER_DEPTH]]
        header, height = _whole_header(rows, kind, tabs=table.separator == "\t")
        number, body = lines[at][0], lines[at + height :]
        for above, cells in lines[:at]:
            asker.warnings.append(f"Row {above}, {shown(cells)}, is above the header and was not read.")
    for key in filter(lambda key: key.startswith("column:"), asker.answers):
        if not chosen_columns(header, {key: ""}):
            raise Refusal(f"There is no column {quoted(key.removeprefix('column:'))} to choose.")
    chosen = chosen_columns(header, asker.answers)
    layout = Layout(number, header, match_columns(header, kind, chosen), chosen, body, table.separator)
    filled = [index for index in range(len(header)) if any(layout.cells_at(index))]
    if at is None and len(filled) == 1 and not chosen:
        layout.places = {COLUMNS[kind][0]: filled}
        layout.body = [(number, [_BULLET.sub("", cell) for cell in cells]) for number, cells in body]
    return layout


def _header_index(top: list[Line], kind: str, asker: Asker) -> int | None:
    fits = [_fit([line], kind, asker) for line in top]
    is_wide = [len(list(filter(str.strip, cells))) > 1 for _, cells in top]
    at = max(range(len(top)), key=lambda index: (fits[index], not fits[index].columns and is_wide[index]))
    # Far down a list of names, “The Champion” is one of them.
    if fits[at].columns and (any(is_wide) or (fits[at].has_names and (at < 3 or not fits[at].usualness))):
        return None if asker.answers.get("header") == "no" else at
    at = at if any(is_wide) else 0
    number, cells = top[at]
    if any(len(match_columns(cells, other)) > 1 for other in KINDS):
        return at
    is_plain_list = not any(is_wide) and not _CAPTION.search("".join(cells).strip())
    if "header" not in asker.answers and (is_plain_list or chosen_columns(cells, asker.answers)):
        return None
    lacks = f"no column is headed “{COLUMNS[kind][0]}”, or anything else that Ringside knows"
    labels = {"yes": "It is a header", "no": "It is a row like the rest"}
    answer = asker.ask("header", f"Row {number}, {shown(cells)}: {lacks}. Is this row a header?", labels)
    return at if answer == "yes" else None


def _whole_header(rows: list[list[str]], kind: str, *, tabs: bool) -> tuple[list[str], int]:
    """The header that begins these rows, in one tier or two, and how many of them it takes."""
    header, height = _unbroken(rows, kind) if tabs else (rows[0], 1)
    if kind == "titles" and rows[height:]:
        lower, more = _unbroken(rows[height:], kind) if tabs else (rows[height], 1)
        if joined := _in_one_tier(header, lower):
            return joined, height + more
    return header, height


def _in_one_tier(upper: list[str], lower: list[str]) -> list[str] | None:
    """One header from two rows, where group headings such as “Reign statistics” stand over the real ones."""
    below = match_columns(lower, "titles")
    groups = [index for index, cell in enumerate(upper) if not meaning_of(cell, "titles")]
    if len(below) < 3 or "champion" in below or not groups:
        return None
    if not lower[0].strip():
        return [low if low.strip() else up for up, low in zip_longest(upper, lower, fillvalue="")]
    # Copied from a web page, the lower row has no empty cells to line it up: it replaces the groups.
    end = next(index for index in range(groups[0], len(upper) + 1) if index not in groups)
    return [*upper[: groups[0]], *filter(str.strip, lower), *upper[end:]]


def _unbroken(rows: list[list[str]], kind: str) -> tuple[list[str], int]:
    """Pasted text breaks a header wherever a heading, such as “Days held”, has two lines."""
    header, widest = rows[0], max(map(len, rows))
    for height, cells in enumerate(rows[1:], 1):
        joined = [*header[:-1], f"{header[-1]}\n{cells[0]}", *cells[1:]]
        is_known = match_columns(joined[len(header) - 1 :], kind) or cells[0].endswith(".")
        is_words = all(shape_of(cell) in ("text", "blank") for cell in cells)
        if not (is_known and is_words and len(joined) <= widest and (cells[1:] or cells[0].islower())):
            return header, height
        header = joined
    return header, len(rows)
