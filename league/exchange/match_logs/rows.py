"""Which of a log's rows are matches, and the night that each is of."""

import datetime
import re
from itertools import pairwise
from typing import NamedTuple

from league.exchange.spreadsheets.dates import read_dates
from league.exchange.spreadsheets.grid import shown
from league.exchange.spreadsheets.sheet import Row
from league.names import tidy

_NAMES = ("winner", "loser", "winner_player", "loser_player")
_TOTAL = re.compile(r"\b(?:(?:sub-?)?totals?|sum|average)\b", re.IGNORECASE)
_DITTO = re.compile(r"""["”“〃]|''|ditto""", re.IGNORECASE)
_WHOLE_DATE = "every match needs the whole date of its night, such as 2026-03-14."


class MatchRow(NamedTuple):
    row: Row
    date: datetime.date
    # Tells apart the nights of one date. Usually blank.
    label: str


def match_rows(rows: list[Row], warnings: list[str]) -> list[MatchRow]:
    """In the file's order. A blank in the column `night` is the night above, if that has the same date."""
    dated_by = _with_their_date_rows(rows, warnings)
    date_rows = {source.number: source for _, source in dated_by}
    dates = dict(zip(date_rows, read_dates(list(date_rows.values()), warnings), strict=True))
    found: list[MatchRow] = []
    for row, source in dated_by:
        if (date := dates[source.number].date) is None:
            raise source.refusal("date", _WHOLE_DATE)
        above = found[-1].label if found and found[-1].date == date else source.cells.get("night", "")
        found.append(MatchRow(row, date, tidy(row.cells.get("night", "") or above)))
    return found


def _with_their_date_rows(rows: list[Row], warnings: list[str]) -> list[tuple[Row, Row]]:
    """Each match, and the row that has its date: its own, or the first of its night."""
    pairs, source = [], None
    for row in rows:
        if row.cells["date"] and not _DITTO.fullmatch(row.cells["date"]):
            source = row
        if _is_match(row):
            pairs.append((row, source or row))
        elif any(cell for column, cell in row.cells.items() if column not in ("date", "night")):
            cells = shown(list(row.cells.values()))
            warnings.append(f"Row {row.number}, {cells}, is not a match and was not read.")
    if blank := next((row for row, source in pairs if source is not row and not row.cells["date"]), None):
        # Where a night's rows each have their date, one without has lost it.
        stated = [row.cells for row, source in pairs if source is row]
        if any((a["date"], a.get("night")) == (b["date"], b.get("night")) for a, b in pairwise(stated)):
            raise blank.refusal("date", _WHOLE_DATE)
        warnings.append(f"Row {blank.number} has no date. Each such row was given the date above it.")
    return pairs


def _is_match(row: Row) -> bool:
    """As against a night's heading or a total."""
    names = [row.cells[column] for column in _NAMES if row.cells[column]]
    is_total = len(names) == 1 and any(_TOTAL.search(cell) for cell in (row.cells["date"], *names))
    return bool(names) and not is_total
