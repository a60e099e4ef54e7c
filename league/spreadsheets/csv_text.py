"""CSV that a spreadsheet opens as data, never as formulas."""

import csv
import io
import re
from collections.abc import Iterable
from functools import cache

# Without the byte order mark, Excel reads UTF-8 as Windows-1252.
FOR_EXCEL = "utf-8-sig"

# A spreadsheet that splits on another separator takes no notice of our quotation marks,
# so a cell can also begin after one, or after a line break.
_CELL_START = r"(?:\A|(?<=[;|\t\n]))"
# Apostrophes are passed over, so that text which really has '= comes back with its own.
_FORMULA = r"""(?:['"]|[^\S\t\n])*+[=+\-@＝＋－＠]"""
# Errors such as #REF!, and white space that a spreadsheet skips.
_ALSO_AT_THE_START = r"'*+(?:[\t\n]|#[A-Z/0]+[!?A]$)"
_NEEDS_GUARD = re.compile(rf"{_CELL_START}(?={_FORMULA})|\A(?={_ALSO_AT_THE_START})")
_GUARD = re.compile(rf"{_CELL_START}'(?={_FORMULA})|\A'(?={_ALSO_AT_THE_START})")


def csv_text(rows: Iterable[Iterable[object]]) -> str:
    """The rows as CSV, with an apostrophe before any text that would run as a formula."""
    out = io.StringIO()
    writer = csv.writer(out, lineterminator="\n")
    # The same names come in row after row.
    guarded = cache(_guarded)
    for row in rows:
        writer.writerow([guarded(cell) if isinstance(cell, str) else cell for cell in row])
    return out.getvalue()


def unguarded(cell: str) -> str:
    """A cell as it was before `csv_text` wrote it."""
    return _GUARD.sub("", cell) if "'" in cell else cell


def _guarded(cell: str) -> str:
    # Before Python 3.13 a lone carriage return is left unquoted, and would end the row.
    text = cell.replace("\r\n", "\n").replace("\r", "\n")
    return _NEEDS_GUARD.sub("'", text)
