"""The rows of a title history, as people keep them and as Wikipedia prints them."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from itertools import pairwise

from django.utils import timezone

from league.models import PastReign
from league.models.campaigns import NAME_LENGTH
from league.models.cards import TEXT_LENGTH
from league.names import tidy
from league.phrases import counted
from league.spreadsheets.cells import plain_name, read_number, without_references
from league.spreadsheets.dates import Dated, read_date_cells, without_footnotes
from league.spreadsheets.grid import DATE, GAP, PLACEHOLDER, PROMOTION, quoted, shape_of
from league.spreadsheets.sheet import Row

VACANCY = re.compile(
    r"\(?(?:(?:the )?(?:title|belt|championship)s? (?:was |were )?)?"
    r"(?:vacant|vacated|vacancy|stripped|held[ -]up|deactivated|inactive"
    r"|abandoned|retired|unified|discontinued|no champions?)\)?\.?"
    r"(?: ?[(:,–—].*| - .*| (?:by|after|due|when|on|in|with|of|for) .*)?",
    re.IGNORECASE,
)
# In the notes of a row with no champion.
VACANCY_NOTE = re.compile(r"vacat|vacan|stripped|held[ -]up|deactivated|abandoned", re.IGNORECASE)
# In the number column, for a reign that the promotion did not recognise.
UNNUMBERED = re.compile(r"[-–—†‡*]+")
# What a sortable web table hides in front of a number.
_SORT_KEY = re.compile(r"^(?:\d{19}♠?|&\d{23}) ?(?=.)")
_RUNNING = re.compile(
    r"present|current(?:ly)?|today|now|ongoing|incumbent|active|reigning|(?:still|current) \w+", re.I
)
_RANGE = re.compile(rf"({DATE}|\d{{4}})\s*(?:[-–—]|to)\s*({DATE}|\d{{4}}|{_RUNNING.pattern})", re.IGNORECASE)
_MOST_COUNTED = 999_999
_YEAR = re.compile(r"\d{4}|['’]\d\d|\d[-/.]\d")


@dataclass(frozen=True)
class ReignRow:
    row: Row
    dated: Dated
    # Not saved, and with no belt or wrestler yet.
    reign: PastReign
    end: Dated = field(default_factory=Dated)
    # Its end is given as “present”, or the like.
    is_running: bool = False
    # The numbers of the rows beside it that say the history is unrecorded.
    gaps: frozenset[int] = frozenset()


def read_reigns(rows: list[Row], warnings: list[str]) -> list[ReignRow]:
    reigns: list[Row] = []
    # By the index of the reign above, and of the one below.
    gaps: dict[int, set[int]] = defaultdict(set)
    numbered = sum(bool(row.cells.get("number")) for row in rows) * 2 > len(rows)
    for row in rows:
        if remark := _remark(row, numbered):
            for beside in (len(reigns) - 1, len(reigns)) if GAP.search(remark) else ():
                gaps[beside].add(row.number)
            warnings.append(
                f"Row {row.number}, {quoted(remark)}, is a remark, not a reign, and was not read."
            )
        elif row is rows[-1] and reigns and _is_total(row):
            warnings.append(f"Row {row.number} is a total, and was not read.")
        elif reigns and _goes_on(reigns[-1], row):
            warnings.append(
                f"Row {row.number} is more about the reign in row {reigns[-1].number}, which counts once."
            )
            reigns[-1] = _with_notes_of(reigns[-1], row)
        else:
            reigns.append(_with_range_split(row))
    running = [bool(_RUNNING.fullmatch(without_footnotes(row.cells.get("end", "")))) for row in reigns]
    ends = [(Row(row.number, {}) if runs else row, "end") for row, runs in zip(reigns, running, strict=True)]
    dates = read_date_cells([*((row, "date") for row in reigns), *ends], warnings)
    return [
        ReignRow(
            row,
            dates[at],
            _reign(row, dates[at], warnings),
            dates[len(reigns) + at],
            running[at],
            frozenset(gaps[at]),
        )
        for at, row in enumerate(reigns)
    ]


def oldest_first(line: list[ReignRow], warnings: list[str]) -> list[ReignRow]:
    """One belt's rows. They keep the file's order, unless all of it runs backwards."""
    steps = list(pairwise(reign for reign in line if reign.dated.parts))
    backwards = [(one, following) for one, following in steps if following.dated.is_before(one.dated)]
    numbers = [number for read in line if (number := read_number(read.row.cells.get("number", "")))]
    counts_down = len(numbers) > 1 and all(one > following for one, following in pairwise(numbers))
    # One step back may be a slip, unless the numbers or an end date say the same.
    is_proven = len(backwards) > 1 or counts_down or any(earlier.end.parts for _, earlier in backwards)
    if is_proven and not any(one.dated.is_before(following.dated) for one, following in steps):
        warnings.append(
            f"Rows {line[0].row.number} to {line[-1].row.number} run newest first, and were reversed."
        )
        return line[::-1]
    for one, following in backwards:
        warnings.append(following.row.about("date", f"this is earlier than row {one.row.number}, above it."))
    return line


def with_vacancies(line: list[ReignRow], warnings: list[str]) -> list[ReignRow]:
    """An end date leaves the belt vacant until the next reign. The champions are named already."""
    ended: list[ReignRow] = []
    for read, following in zip(line, [*line[1:], None], strict=True):
        ended.append(read)
        if not read.reign.ring_name:
            continue
        if read.end.is_before(read.dated):
            warnings.append(read.row.about("end", "this is before the reign began, so the date is not used."))
            ended += [] if following else [_vacancy(read, Dated())]
        elif read.end.parts > timezone.localdate().timetuple()[:3]:
            # Databases end a running reign in 9999.
            continue
        elif read.end.parts or (following is None and _YEAR.search(read.end.text)):
            ended += _after(read, following, warnings)
    for read, following in pairwise(ended):
        read.reign.before_gap = bool(read.gaps & following.gaps) and read.row is not following.row
    last = ended[-1]
    # Among rows that have ended, the one that has not is still running, whatever its days had come to.
    if last.reign.ring_name and (
        last.is_running or (not last.row.cells.get("end") and any(r.end.parts for r in line))
    ):
        last.reign.days = None
    return ended


def check_days(line: list[ReignRow], warnings: list[str]) -> None:
    next_counted = None
    remarks = []
    for one, following in reversed(list(pairwise(line))):
        # A source that does not count a reign lets the one before it run on.
        next_counted = following.reign.date if following.reign.counted else next_counted
        days, began, ended = one.reign.days, one.reign.date, one.end.date or following.reign.date
        if (
            days is None
            or one.reign.before_gap
            or not (began and ended)
            or (next_counted and days == (next_counted - began).days)
        ):
            continue
        if (between := (ended - began).days) != days:
            whose = one.reign.ring_name or "the vacancy"
            remark = f"the dates give {whose} {counted(between, 'day')}. The file’s figure is kept."
            remarks.append(one.row.about("days", remark))
    warnings += reversed(remarks)


def check_last_days(last: ReignRow, warnings: list[str]) -> None:
    days, began = last.reign.days, last.reign.date
    if last.reign.ring_name and days is not None and began and (timezone.localdate() - began).days != days:
        remark = f"the last reign will stay at this figure. If it is still running, write {days}+ instead."
        warnings.append(last.row.about("days", remark))


def _goes_on(first: Row, row: Row) -> bool:
    """A web table may spread one reign over two rows, with its champion and number spanning both."""

    def same(column: str) -> bool:
        return first.cells.get(column) == row.cells.get(column)

    number, date = row.cells.get("number", ""), row.cells.get("date", "")
    by_number = number.isdecimal() and same("number")
    by_date = not number and shape_of(date) == "date" and same("date") and same("days") and same("reign")
    return same("champion") and same("title") and (by_number or by_date)


def _with_notes_of(first: Row, row: Row) -> Row:
    notes = dict.fromkeys(filter(None, (first.cells.get("notes"), row.cells.get("notes"))))
    return Row(first.number, {**first.cells, "notes": " ".join(notes)})


def _with_range_split(row: Row) -> Row:
    """`May 1991 to June 1992` in one cell."""
    dates = (
        None if row.cells.get("end") else _RANGE.fullmatch(without_footnotes(row.cells.get("date", "")[:400]))
    )
    return Row(row.number, {**row.cells, "date": dates[1], "end": dates[2]}) if dates else row


def _is_total(row: Row) -> bool:
    return row.cells["champion"].casefold().strip(" :") in ("total", "totals") and not row.cells.get("date")


def _remark(row: Row, numbered: bool) -> str:
    """The text of a heading or a note that a web page spreads across the table."""
    champion = row.cells["champion"]
    filled = Counter(cell for cell in row.cells.values() if not PLACEHOLDER.fullmatch(cell))
    if VACANCY.fullmatch(plain_name(champion)):
        return ""
    spread = filled[champion] > 2 or (filled[champion] and champion == row.cells.get("date"))
    alone = not any(cell for column, cell in row.cells.items() if column not in ("champion", "title"))
    if spread or GAP.search(champion) or (alone and (numbered or PROMOTION.search(champion[:400]))):
        return champion
    aside = row.cells.get("number") or row.cells.get("notes", "")
    return aside if not filled[champion] and list(filled) == [aside] else ""


def _reign(row: Row, dated: Dated, warnings: list[str]) -> PastReign:
    for column, text in (("date", dated.text), ("end", row.cells.get("end", ""))):
        if len(text) > NAME_LENGTH:
            raise row.refusal(column, "this is too long to be a date.")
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
        event_name=tidy(without_references(_text(row, "event", NAME_LENGTH))),
        city=tidy(without_references(_text(row, "location", NAME_LENGTH))),
        note=" ".join(filter(None, notes)),
        **counts,
    )


def _text(row: Row, column: str, most: int) -> str:
    text = row.cells.get(column, "")
    if len(text) > most:
        raise row.refusal(column, f"it can have {most} characters at most, and has {len(text)}.")
    return "" if PLACEHOLDER.fullmatch(text) else text


def _after(read: ReignRow, following: ReignRow | None, warnings: list[str]) -> list[ReignRow]:
    if following is None or (following.reign.ring_name and read.end.is_before(following.dated)):
        return [_vacancy(read, read.end)]
    if not following.reign.ring_name and not following.dated.parts:
        following.reign.date, following.reign.date_text = read.end.date, read.end.text
    if following.dated.is_before(read.end):
        warnings.append(read.row.about("end", f"this is after row {following.row.number} begins."))
    began, end = read.reign.date, read.end.date
    if read.reign.days is None and began and end and following.reign.date != end:
        read.reign.days = (end - began).days
    return []


def _vacancy(after: ReignRow, dated: Dated) -> ReignRow:
    vacancy = PastReign(belt=after.reign.belt, date=dated.date, date_text=dated.text)
    return ReignRow(after.row, dated, vacancy, gaps=after.gaps)
