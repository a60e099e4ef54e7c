"""Cells as a file holds them, before any has a meaning."""

from league.names import tidy
from league.refusal import Refusal

MOST_ROWS = 20_000
MOST_COLUMNS = 256
# How far down the header may be, in rows that are not empty.
HEADER_DEPTH = 30

# A row's number, as a spreadsheet shows it, and its cells. Empty rows are left out.
Line = tuple[int, list[str]]


class DateCell(str):
    """A workbook cell that holds a date or a time, in ISO form."""


class Spanning(str):
    """A web table's cell that is wider than one column. The same object is in each of them."""


def too_many_rows() -> Refusal:
    return Refusal(f"The file has more than {MOST_ROWS:,} rows. Split it into smaller ones.")


def quoted(value: str) -> str:
    value = tidy(value[:400])
    return f"“{value if len(value) <= 60 else value[:59] + '…'}”"


def shown(cells: list[str]) -> str:
    return quoted(", ".join(dict.fromkeys(filter(str.strip, cells))))
