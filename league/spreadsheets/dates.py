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
_YEAR_LAST = re.compile(r"(\d\d?) ?[-/. ] ?(\d\d?) ?[-/. ] ?(\d{4}|\d\d)\.?")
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
    day_first = _day_comes_first(cells, texts, asker)
    today = timezone.localdate()
    dates = []
    for (row, column), text in zip(cells, texts, strict=True):
        dated = _in_its_year(row, column, text, day_first, today, asker)
        if not dated.parts and not PLACEHOLDER.fullmatch(text):
            dated = Dated(text=tidy(row.cells[column]))
        dates.append(dated)
    return dates


def _in_its_year(
    row: Row, column: str, text: str, day_first: bool, today: datetime.date, asker: Asker
) -> Dated:
    """A year that has not come, or is very long ago, may be a slip."""
    dated = _read(text, day_first, today) if text else Dated()
    if not dated.parts or (column == "end" and dated.parts[0] == _NEVER):
        return dated
    year = dated.parts[0]
    if year < today.year - 88 and (ahead := _read(text, day_first, today + _SOON)) != dated:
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


def _day_comes_first(cells: list[tuple[Row, str]], texts: list[str], asker: Asker) -> bool:
    settled: dict[bool, tuple[Row, str]] = {}
    unsure = []
    for cell, text in zip(cells, texts, strict=True):
        if found := _YEAR_LAST.fullmatch(text):
            first, second = int(found[1]), int(found[2])
            # 2000 was a leap year, so every real day and month is in it.
            as_day, as_month = _dated(2000, second, first).date, _dated(2000, first, second).date
            if as_day and as_month and first != second:
                unsure.append((*cell, as_day, as_month))
            elif bool(as_day) != bool(as_month):
                settled.setdefault(bool(as_day), cell)
    if len(settled) == 2:
        (row, column), (other, its_column) = list(settled.values())[::-1]
        there = f"row {other.number}, {quoted(other.cells[its_column])}"
        raise row.refusal(column, f"the day and month are the other way round in {there}.")
    if settled or not unsure:
        return True in settled
    row, column, *days = unsure[0]
    labels = dict(zip(("day-first", "month-first"), (f"{day.day} {day:%B}" for day in days), strict=True))
    cause = "the day and month could be either way round, and no other date settles it. Which is it?"
    answer = asker.ask("dates", row.about(column, cause), labels)
    asker.settle()
    return answer == "day-first"


def _read(text: str, day_first: bool, today: datetime.date) -> Dated:
    if re.fullmatch(r"[1-9]\d{4}", text) and int(text) <= (today - _SPREADSHEET_EPOCH).days:
        return _dated(*(_SPREADSHEET_EPOCH + datetime.timedelta(int(text))).timetuple()[:3])
    if found := _YEAR_FIRST.fullmatch(text):
        return _dated(*(int(part) for part in found.groups() if part))
    if found := _YEAR_LAST.fullmatch(text):
        day, month = (found[1], found[2]) if day_first else (found[2], found[1])
        return _in_the_past(today, found[3], int(month), int(day))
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
