"""CSV that a spreadsheet opens as data, never as formulas."""

import csv
import io
import re
from collections.abc import Iterable

# Formulas, and their errors such as #REF!. Apostrophes count too,
# so that text which really starts with '= comes back with its own.
_FORMULA = re.compile(r"'*(?:\s*[=+\-@＝＋－＠]|[\t\r]|#[A-Z/0]+[!?A]$)")


def csv_text(rows: Iterable[Iterable[object]]) -> str:
    """The rows as CSV, with an apostrophe before any text that would run as a formula."""
    out = io.StringIO()
    writer = csv.writer(out, lineterminator="\n")
    for row in rows:
        writer.writerow([_guarded(cell) for cell in row])
    return out.getvalue()


def unguarded(cell: str) -> str:
    """A cell as it was before `csv_text` wrote it."""
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def _guarded(cell: object) -> object:
    if not isinstance(cell, str):
        return cell
    # Before Python 3.13 a lone carriage return is left unquoted, and would end the row.
    text = cell.replace("\r\n", "\n").replace("\r", "\n")
    return f"'{text}" if _FORMULA.match(cell) else text
