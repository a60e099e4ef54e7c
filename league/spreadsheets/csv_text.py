"""CSV that a spreadsheet opens as data, never as formulas."""

import csv
import io
import re
from collections.abc import Iterable

# Formulas, and their errors such as #REF!. Apostrophes count too,
# so that text which really starts with '= comes back with its own.
_FORMULA = re.compile(r"'*(?:\s*[=+\-@＝＋－＠]|[\t\r]|#[A-Z/0]+[!?A]$)")


def csv_text(rows: Iterable[Iterable[object]]) -> str:
    """Numbers stay numbers and None is an empty cell. Text that would run gets a leading apostrophe."""
    out = io.StringIO()
    csv.writer(out, lineterminator="\n").writerows([_guarded(cell) for cell in row] for row in rows)
    return out.getvalue()


def unguarded(cell: str) -> str:
    """A cell as it was before `csv_text` wrote it."""
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def _guarded(cell: object) -> object:
    if not isinstance(cell, str):
        return cell
    # Before Python 3.13 the writer leaves a lone carriage return unquoted, which would end the row.
    text = cell.replace("\r\n", "\n").replace("\r", "\n")
    return f"'{text}" if _FORMULA.match(cell) else text
