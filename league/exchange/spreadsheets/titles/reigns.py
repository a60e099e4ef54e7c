"""The rows of a title history, as people keep them and as Wikipedia prints them."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

from django.utils import timezone

from league.exchange.spreadsheets.dates import Dated, read_dates, without_footnotes
from league.exchange.spreadsheets.grid import quoted
from league.exchange.spreadsheets.numbers import read_number
from league.exchange.spreadsheets.shapes import PLACEHOLDER
from league.exchange.spreadsheets.sheet import Row
from league.models import PastReign
from league.models.campaigns import NAME_LENGTH
from league.models.cards import TEXT_LENGTH
from league.names import tidy
from league.phrases import counted

VACANCY = re.compile(
    r"\(?(?:(?:title|belt|championship)s? )?(?:vacant|vacated|vacancy|stripped|held[ -]up|deactivated|inactive"
    r"|abandoned|retired|unified|discontinued)\)?\.?(?: ?[(:,–—].*| - .*| (?:by|after|due|when|on|with|of|for) .*)?",
    re.IGNORECASE,
)
# In the notes of a row with no champion.
VACANCY_NOTE = re.compile(r"vacat|vacan|stripped|held[ -]up|deactivated|abandoned", re.IGNORECASE)
_GAP = re.compile(r"history (?:is )?(?:unrecorded|unknown)|unrecorded history", re.IGNORECASE)
# In the number column, for a reign that the promotion did not recognise.
UNNUMBERED = re.compile(r"[-–—†‡*]+")
_PROMOTION = re.compile(r"\b(?i:federation|alliance|association|wrestling)\b.* \((?![IVX]+\))[A-Z]{2,6}\)$")
# What a sortable web table hides in front of a number.
_SORT_KEY = re.compile(r"^(?:\d{19}♠?|&\d{23}) ?(?=.)")
_MOST_COUNTED = 999_999


@dataclass(frozen=True)
class ReignRow:
    row: Row
    dated: Dated
    # Not saved, and with no belt or wrestler yet.
    reign: PastReign


def read_reigns(rows: list[Row], warnings: list[str]) -> list[ReignRow]:
    reigns: list[Row] = []
    numbered = sum(bool(row.cells.get("number")) for row in rows) * 2 > len(rows)
    for row in rows:
        if remark := _remark(row, numbered):
            warnings.append(
                f"Row {row.number}, {quoted(remark)}, is a remark, not a reign, and was not read."
            )
        elif row is rows[-1] and reigns and _is_total(row):
            warnings.append(f"Row {row.number} is a total, and was not read.")
        else:
            reigns.append(row)
    dates = read_dates(reigns, warnings)
    return [
        ReignRow(row, dated, _reign(row, dated, warnings)) for row, dated in zip(reigns, dates, strict=True)
    ]


def oldest_first(line: list[ReignRow], warnings: list[str]) -> list[ReignRow]:
    """One belt's rows. They keep the file's order, unless all of it runs backwards."""
    steps = list(pairwise(reign for reign in line if reign.dated.parts))
    backwards = [(one, following) for one, following in steps if following.dated.is_before(one.dated)]
    if len(backwards) > 1 and not any(one.dated.is_before(following.dated) for one, following in steps):
        warnings.append(
            f"Rows {line[0].row.number} to {line[-1].row.number} run newest first, and were reversed."
        )
        return line[::-1]
    for one, following in backwards:
        warnings.append(following.row.about("date", f"this is earlier than row {one.row.number}, above it."))
    return line


def check_days(line: list[ReignRow], warnings: list[str]) -> None:
    for one, following in pairwise(line):
        days, began, ended = one.reign.days, one.reign.date, following.reign.date
        if days is not None and began and ended and (between := (ended - began).days) != days:
            whose = one.reign.ring_name or "the vacancy"
            remark = f"the dates give {whose} {counted(between, 'day')}. The file’s figure is kept."
            warnings.append(one.row.about("days", remark))


def check_last_days(last: ReignRow, warnings: list[str]) -> None:
    days, began = last.reign.days, last.reign.date
    if last.reign.ring_name and days is not None and began and (timezone.localdate() - began).days != days:
        remark = f"the last reign will stay at this figure. If it is still running, write {days}+ instead."
        warnings.append(last.row.about("days", remark))


def _is_total(row: Row) -> bool:
    return row.cells["champion"].casefold().strip(" :") in ("total", "totals") and not row.cells.get("date")


def _remark(row: Row, numbered: bool) -> str:
    """The text of a heading or a note that a web page spreads across the table."""
    champion = row.cells["champion"]
    filled = Counter(cell for cell in row.cells.values() if not PLACEHOLDER.fullmatch(cell))
    if VACANCY.fullmatch(tidy(champion)):
        return ""
    spread = filled[champion] > 2 or (filled[champion] and champion == row.cells.get("date"))
    alone = not any(cell for column, cell in row.cells.items() if column not in ("champion", "title"))
    if spread or _GAP.search(champion) or (alone and (numbered or _PROMOTION.search(champion[:400]))):
        return champion
    aside = row.cells.get("number") or row.cells.get("notes", "")
    return aside if not filled[champion] and list(filled) == [aside] else ""


def _reign(row: Row, dated: Dated, warnings: list[str]) -> PastReign:
    if len(dated.text) > NAME_LENGTH:
        raise row.refusal("date", "this is too long to be a date.")
    notes = [_text(row, "notes", TEXT_LENGTH)]
    counts: dict[str, int | None] = {}
    for column in ("days", "defences"):
        text = _SORT_KEY.sub("", without_footnotes(row.cells.get(column, "")))
        text = re.sub(r"^(?:<|less than) ?1\b", "0", text, flags=re.IGNORECASE)
        figure, running = re.subn(r" ?\+$|(?<=\d)\+(?= days)", "", text)
        number = read_number(re.sub(r"(?<=\d)\.(?=\d{3}\b)(?!000)", "", figure))
        if number is None or not 0 <= number <= _MOST_COUNTED:
            number = None
            if not PLACEHOLDER.fullmatch(text):
                warnings.append(row.about(column, "this is not a whole number, so it is kept in the notes."))
                notes.append(f"({column.title()}: {text[:NAME_LENGTH]})")
        counts[column] = None if running and column == "days" else number
    return PastReign(
        date=dated.date,
        date_text=dated.text,
        event_name=tidy(_text(row, "event", NAME_LENGTH)),
        city=tidy(_text(row, "location", NAME_LENGTH)),
        note=" ".join(filter(None, notes)),
        **counts,
    )


def _text(row: Row, column: str, most: int) -> str:
    text = row.cells.get(column, "")
    if len(text) > most:
        raise row.refusal(column, f"it can have {most} characters at most, and has {len(text)}.")
    return "" if PLACEHOLDER.fullmatch(text) else text
