"""Dates as people write them."""

import calendar
import datetime
import re
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache

from dateutil.parser import parserinfo
from django.utils import timezone

from league.names import tidy
from league.phrases import full_date
from league.spreadsheets.cells import without_markup
from league.spreadsheets.grid import PLACEHOLDER, quoted
from league.spreadsheets.questions import Asker
from league.spreadsheets.sheet import Row

_FOOTNOTES = re.compile(r"\[[^\[\]]{0,30}\]|[*†‡§¤^⁰¹²³⁴-⁹]")
_AIRED = re.compile(r" ?\((?:aired|air date|broadcast)[^()]*\)$", re.IGNORECASE)
# What a sortable web table hides in front of a date.
_SORT_KEY = re.compile(r"^0+\d{4}-\d\d-\d\d(?:-0000)? ?(?=.*\d)")
# A cell that has lost its date format shows the days since this one.
_SPREADSHEET_EPOCH = datetime.date(1899, 12, 30)
_TIME = re.compile(r"(?:[ T]|, | at )\d\d?:\d\d(?::\d\d(?:\.\d+)?)? ?(?:[ap]m|Z|UTC|[+-]\d\d:?\d\d)?$", re.I)
_WEEKDAY = re.compile(r"^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]{0,6}[.,]? (?=\d)", re.IGNORECASE)
_YEAR_FIRST = re.compile(r"(\d{4}) ?[-/.年] ?(\d\d?)(?:(?: ?[-/.月] ?)(\d\d?))?[.日月]?|(\d{4})(\d\d)(\d\d)")
_IN_FIGURES = re.compile(r"(\d\d?) ?[-/. ] ?(\d\d?) ?[-/. ] ?(\d{4}|\d\d)\.?")
# Which of those figures are the year, the month and the day.
_ORDERS = {"day-first": (3, 2, 1), "month-first": (3, 1, 2), "year-first": (1, 2, 3)}
# dateutil's vocabulary, without its parser, which fills in whatever a date leaves out.
_ENGLISH = parserinfo()
# A two-digit year as near as this may be a slip, and not a century ago.
_SOON = datetime.timedelta(3653)
_EARLIEST_LIKELY = 1800
# Databases end a running reign in this year.
_NEVER = 9999


@dataclass(frozen=True)
class Dated:
    date: datetime.date | None = None
    # In place of a date that is partial or could not be read.
    text: str = ""
    # The year, month and day, as far as they are known.
    parts: tuple[int, ...] = ()

    def is_before(self, other: "Dated") -> bool:
        known = min(len(self.parts), len(other.parts))
        return self.parts[:known] < other.parts[:known]


@lru_cache(maxsize=4096)
def without_footnotes(text: str) -> str:
    return tidy(_FOOTNOTES.sub("", text))


def read_dates(cells: list[tuple[Row, str]], asker: Asker) -> list[Dated]:
    """One date that reads only one way settles the order of day and month for all."""
    texts = [_plain(row.cells.get(column, "")) for row, column in cells]
    in_figures: dict[str, tuple[Row, str]] = {}
    for cell, text in zip(cells, texts, strict=True):
        if _IN_FIGURES.fullmatch(text):
            in_figures.setdefault(text, cell)
    today = timezone.localdate()
    order = _order_of_figures(in_figures, today, asker)
    dates = []
    for (row, column), text in zip(cells, texts, strict=True):
        dated = _in_its_year(row, column, text, order, today, asker)
        if not dated.parts and not PLACEHOLDER.fullmatch(text):
            dated = Dated(text=tidy(row.cells[column]))
        dates.append(dated)
    return dates


def _in_its_year(row: Row, column: str, text: str, order: str, today: datetime.date, asker: Asker) -> Dated:
    """A year that has not come, or is very long ago, may be a slip."""
    dated = _read(text, order, today) if text else Dated()
    if not dated.parts or (column == "end" and dated.parts[0] == _NEVER):
        return dated
    year = dated.parts[0]
    if year < today.year - 88 and (ahead := _read(text, order, today + _SOON)) != dated:
        labels = {"past": f"In {year}", "future": f"In {ahead.parts[0]}, which has not come"}
        return (
            ahead if row.ask(asker, "year", column, "which century is this?", labels) == "future" else dated
        )
    # It is already tomorrow somewhere.
    if dated.parts > (today + datetime.timedelta(1)).timetuple()[:3]:
        row.ask(asker, "year", column, "that day has not come yet. Is it right?", {"future": "It is right"})
    elif year < _EARLIEST_LIKELY:
        row.ask(asker, "year", column, "that is very long ago. Is it right?", {"past": "It is right"})
    return dated


@lru_cache(maxsize=4096)
def _plain(text: str) -> str:
    text = without_footnotes(without_markup(text[:400]))
    for noise in (_SORT_KEY, _AIRED, _TIME, _WEEKDAY):
        text = noise.sub("", text).rstrip(" -–")
    return text[:4] if re.fullmatch(r"\d{4}\.0+", text) else re.sub("[‐‑–−]", "-", text)


def _order_of_figures(written: dict[str, tuple[Row, str]], today: datetime.date, asker: Asker) -> str:
    """Of dates such as `01/02/03`, each given with the first cell that has it."""
    cells = list(written.values())
    readings = {order: [_read(text, order, today).date for text in written] for order in _ORDERS}
    if any((day or month) and not year for day, month, year in zip(*readings.values(), strict=True)):
        del readings["year-first"]
    real = [at for at in range(len(cells)) if any(dates[at] for dates in readings.values())]
    misfits = {order: [at for at in real if not dates[at]] for order, dates in readings.items()}
    possible = [order for order in readings if not misfits[order]]
    if not possible:
        (other, its_column), (row, column) = (cells[at] for at in sorted(map(min, misfits.values())))
        there = f"row {other.number}, {quoted(other.cells[its_column])}"
        raise row.refusal(column, f"the day and month are the other way round in {there}.")
    # A slip such as `32-01-05` reads only with its year first, so that is never taken for granted.
    unsure = [at for at in real if len({readings[order][at] for order in possible}) > 1]
    if possible == ["year-first"]:
        unsure = misfits["day-first"]
    if not unsure:
        return possible[0]
    row, column = cells[unsure[0]]
    labels = {order: full_date(date) for order in possible if (date := readings[order][unsure[0]])}
    cause = "its figures could be either way round, and no other date settles it. Which day is it?"
    answer = asker.ask("dates", row.about(column, cause), labels, row.to_retype(column))
    asker.settle()
    return answer


def _read(text: str, order: str, today: datetime.date) -> Dated:
    if re.fullmatch(r"[1-9]\d{4}", text) and int(text) <= (today - _SPREADSHEET_EPOCH).days:
        return _dated(*(_SPREADSHEET_EPOCH + datetime.timedelta(int(text))).timetuple()[:3])
    if found := _YEAR_FIRST.fullmatch(text):
        return _dated(*(int(part) for part in found.groups() if part))
    if found := _IN_FIGURES.fullmatch(text):
        year, month, day = found.group(*_ORDERS[order])
        return _in_the_past(today, year, int(month), int(day))
    if found := re.fullmatch(r"(\d\d?)[-/.](\d{4})", text):
        return _dated(int(found[2]), int(found[1]))
    if found := re.fullmatch(r"(\d{4})|['’](\d\d)", text):
        return _in_the_past(today, found[1] or found[2])
    return _read_words(text, today)


def _read_words(text: str, today: datetime.date) -> Dated:
    words = re.findall(r"[^\W\d_]+|[?<>~]", text)
    meant = [w for w in words if not _ENGLISH.jump(w) and _ENGLISH.weekday(w) is None and w.lower() != "the"]
    month = _ENGLISH.month(meant[0]) if len(meant) == 1 else None
    numbers = re.findall(r"\d+", text)
    if month and len(numbers) == 2:
        day, year = reversed(numbers) if len(numbers[0]) == 4 else numbers
        return _in_the_past(today, year, month, int(day))
    # `Mar-05` could as well be the fifth of March in some year.
    if month and len(numbers) == 1 and (int(numbers[0]) > 31 or re.search("['’]", text)):
        return _in_the_past(today, numbers[0], month)
    return Dated()


def _in_the_past(today: datetime.date, year: str, *rest: int) -> Dated:
    if len(year) != 2:
        return _dated(int(year), *rest)
    full = today.year // 100 * 100 + int(year)
    return _dated(full - 100 if (full, *rest) > (today.year, today.month, today.day) else full, *rest)


def _dated(*parts: int) -> Dated:
    with suppress(ValueError, OverflowError):
        date = datetime.date(*(*parts, 1, 1)[:3])
        if date.year < 1000:
            return Dated()
        if len(parts) == 3:
            return Dated(date, parts=parts)
        return Dated(
            None, f"{calendar.month_name[date.month]} {date.year}" if parts[1:] else str(date.year), parts
        )
    return Dated()
