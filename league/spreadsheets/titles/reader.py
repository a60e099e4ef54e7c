"""From a file's rows to each belt's reigns, oldest first, checked against one another."""

import datetime
import re
from collections import defaultdict
from itertools import pairwise

from django.utils import timezone

from league.models import Belt, Card, PastReign
from league.names import tidy
from league.phrases import counted, full_date
from league.spreadsheets.cells import read_number
from league.spreadsheets.dates import Dated
from league.spreadsheets.newcomers import Register
from league.spreadsheets.questions import Asker, Option, Question, Unanswered, options_for
from league.spreadsheets.sheet import Row
from league.spreadsheets.similar_names import Mention
from league.spreadsheets.titles.champions import count_reigns, name_champions
from league.spreadsheets.titles.reigns import ReignRow, read_reigns

_ORDERS = {"top-down": "Keep the rows’ order", "bottom-up": "The newest reign is first"}
_CURRENT = re.compile(r"\b(?:current|reigning|incumbent)\b|\(c\)", re.IGNORECASE)
_BEATEN = re.compile(r"\b(?:def|defeated|beat|loser|from|previous|former|old)\b", re.IGNORECASE)


def read_histories(
    rows: list[Row], belts: Register[Belt], wrestlers: Register[Card], asker: Asker
) -> list[list[ReignRow]]:
    """The reigns are not saved, and nor are the new belts and wrestlers, which are in the registers."""
    reigns = read_reigns(rows, asker)
    asker.settle()
    by_belt: dict[str, list[ReignRow]] = defaultdict(list)
    for read, belt in zip(reigns, _belts(reigns, belts, asker), strict=True):
        read.reign.belt = belt
        by_belt[belt.key].append(read)
    name_champions(reigns, wrestlers, asker)
    lines = [_oldest_first(line, asker) for line in by_belt.values()]
    asker.settle()
    for at, line in enumerate(lines):
        count_reigns(line, asker.warnings)
        lines[at] = _with_vacancies(line, asker)
        _check_days(lines[at], asker)
    asker.settle()
    return lines


def check_last_days(last: ReignRow, warnings: list[str]) -> None:
    days, began = last.reign.days, last.reign.date
    if last.reign.ring_name and days is not None and began and (timezone.localdate() - began).days != days:
        remark = f"the last reign will stay at this figure. If it is still running, write {days}+ instead."
        warnings.append(last.row.about("days", remark))


def _belts(reigns: list[ReignRow], belts: Register[Belt], asker: Asker) -> list[Belt]:
    """Each reign's. A blank is the belt that was named for the file, or else the one above."""
    title, above, mentions = tidy(asker.answers.get("title", "")), "", []
    for read in reigns:
        written = belts.undecorated(read.row.cells.get("title", ""))
        if not (above := written or title or above):
            known = options_for("title", {name: name for name in belts.names()[:12]})
            asked = read.row.about("title", "which belt is this? No column names it.")
            raise Unanswered([Question(asked, known, Option("title", "", "Belt"))])
        mentions.append(Mention(read.row.number, "title", above, is_new=not written))
    if title and mentions and all(mention.name != title for mention in mentions):
        asker.warnings.append(f"The file names its own titles, so “{title}” was not used.")
    names = belts.settled(mentions, asker)
    return [belts.enter(Row(row, {"title": name}), "title", names[name]) for row, _, name, _ in mentions]


def _oldest_first(line: list[ReignRow], asker: Asker) -> list[ReignRow]:
    """One belt's reigns. Their dates must run one way."""
    steps = list(pairwise(read for read in line if read.dated.parts))
    back = [(one, following) for one, following in steps if following.dated.is_before(one.dated)]
    runs_on = any(one.dated.is_before(following.dated) for one, following in steps)
    numbers = [number for read in line if (number := read_number(read.row.cells.get("number", "")))]
    counts_down = len(numbers) > 1 and all(one > following for one, following in pairwise(numbers))
    all_dated = len(steps) == len(line) - 1
    # One step back may be a slip, unless the numbers or an end date say the same.
    is_reversed = len(back) > 1 or counts_down or any(earlier.end.parts for _, earlier in back)
    order = "bottom-up" if is_reversed and not runs_on else "top-down"
    if all_dated and len({read.row.number for read in line}) < len(line):
        order = "by-date"
    elif back and order == "top-down":
        one, following = back[0]
        cause = f"this is earlier than row {one.row.number}, above it. "
        if runs_on:
            cause += "The dates run neither way, so one is wrong, or this is a ranking or needs sorting."
        labels = _ORDERS | ({"by-date": "Sort the reigns by date"} if all_dated and runs_on else {})
        order = following.row.ask(asker, "order", "date", cause.strip(), labels)
    elif (
        not (runs_on or back or counts_down) and line[1:] and (cause := _doubt_of_order(line, numbers, asker))
    ):
        labels = _ORDERS | ({"by-number": "Sort the reigns by number"} if len(numbers) == len(line) else {})
        order = asker.ask(f"order-{line[0].row.number}", f"Row {line[0].row.number}: {cause}", labels)
    if order == "by-number":
        return sorted(line, key=lambda read: read_number(read.row.cells["number"]) or 0)
    if order == "by-date":
        return sorted(line, key=lambda read: (read.dated.parts, read.end.parts or (9999,)))
    return line[::-1] if order == "bottom-up" else line


def _doubt_of_order(line: list[ReignRow], numbers: list[int], asker: Asker) -> str:
    """What suggests that reigns, whose dates do not order them, are not oldest first."""
    told = [(read.reign.ring_name, read.row.cells.get("reign")) for read in line[:200]]
    if any((name, "2") in told[:at] for at, (name, count) in enumerate(told) if count == "1"):
        return "the counts of reigns run backwards. Which way does the history run?"
    if numbers not in (sorted(numbers), sorted(numbers, reverse=True)):
        return "the reigns’ numbers run neither way. What is their order?"
    if _is_current(line[0]) and not _is_current(line[-1]):
        return "the first reign seems to be still running. Which way does the history run?"
    for heading in filter(_BEATEN.search, line[0].row.unread):
        beaten = [read.row.unread.get(heading, "") for read in line]
        if beaten[:-1] == [read.row.cells["champion"] for read in line[1:]] and beaten[1] != told[0][0]:
            return "each champion beat the one below. Which way does the history run?"
    return "which way does the history run?" if "order" in asker.answers else ""


def _is_current(read: ReignRow) -> bool:
    cells = read.row.cells
    remarks = " ".join([cells["champion"], cells.get("notes", ""), *read.row.unread.values()])
    return read.is_running or cells.get("days", "").endswith("+") or bool(_CURRENT.search(remarks))


def _with_vacancies(line: list[ReignRow], asker: Asker) -> list[ReignRow]:
    """An end date leaves the belt vacant until the next reign."""
    ended: list[ReignRow] = []
    for read, following in zip(line, [*line[1:], None], strict=True):
        ended.append(read)
        # Databases end a running reign in 9999.
        if not read.reign.ring_name or read.end.parts > timezone.localdate().timetuple()[:3]:
            continue
        if read.end.parts or (following is None and re.search(r"\d", read.end.text)):
            ended += _after(read, following, asker)
    for read, following in pairwise(ended):
        read.reign.before_gap = bool(read.gaps & following.gaps) and read.row is not following.row
    last = ended[-1]
    # Among rows that have ended, the one that has not is still running, whatever its days had come to.
    is_open = not last.row.cells.get("end") and any(read.end.parts for read in line)
    if last.reign.ring_name and (last.is_running or is_open):
        last.reign.days = None
    return ended


def _after(read: ReignRow, following: ReignRow | None, asker: Asker) -> list[ReignRow]:
    if following is None or (following.reign.ring_name and read.end.is_before(following.dated)):
        vacancy = PastReign(belt=read.reign.belt, date=read.end.date, date_text=read.end.text)
        return [ReignRow(read.row, read.end, vacancy, Dated(), gaps=read.gaps)]
    if not following.reign.ring_name and not following.dated.parts:
        following.reign.date, following.reign.date_text = read.end.date, read.end.text
    if following.dated.is_before(read.end):
        cause = f"this is after row {following.row.number} begins. Is it right?"
        read.row.ask(asker, "overlap", "end", cause, {"keep": "The two reigns overlap"})
    began, end = read.reign.date, read.end.date
    if read.reign.days is None and began and end and following.reign.date != end:
        read.reign.days = (end - began).days
    return []


def _check_days(line: list[ReignRow], asker: Asker) -> None:
    """A source's odd figure is kept. If most are odd, the file may not mean what it is taken to."""
    next_counted, compared = None, 0
    differing: list[tuple[ReignRow, int, int]] = []
    slips: list[tuple[ReignRow, Row, str, datetime.date]] = []
    for one, following in reversed(list(pairwise(line))):
        # A source that does not count a reign lets the one before it run on.
        next_counted = following.reign.date if following.reign.counted else next_counted
        days, began, ended = one.reign.days, one.reign.date, one.end.date or following.reign.date
        if days is None or one.reign.before_gap or not (began and ended):
            continue
        compared += 1
        if days not in ((ended - began).days, next_counted and (next_counted - began).days):
            differing.insert(0, (one, (ended - began).days, abs(days - (ended - began).days)))
            if meant := _mistyped(ended, began.toordinal() + days):
                slips.insert(
                    0, (one, *((one.row, "end") if one.end.date else (following.row, "date")), meant)
                )
            elif meant := _mistyped(began, ended.toordinal() - days):
                slips.insert(0, (one, one.row, "date", meant))
    # Some sources count both the first day and the last.
    far_off = [(one, between) for one, between, error in differing if error > 1]
    if len(far_off) > 1 and len(far_off) * 2 > compared:
        one, between = far_off[0]
        cause = (
            f"the dates give {between}, and disagree in most rows. Reigns may be missing. Which are right?"
        )
        labels = {"keep": "Keep the file’s days", "dates": "Count the days from the dates"}
        if one.row.ask(asker, "days", "days", cause, labels) == "dates":
            for one, between, _ in differing:
                one.reign.days = between if between >= 0 else None
        return
    for one, row, column, meant in slips:
        cause = f"the days in row {one.row.number} make this {full_date(meant)}. Is it right?"
        row.ask(asker, "days", column, cause, {"keep": "Keep the date and the days"})
    for one, between, _ in differing:
        remark = f"the dates give {one.reign.ring_name or 'the vacancy'} {counted(between, 'day')}."
        asker.warnings.append(one.row.about("days", f"{remark} The file’s figure is kept."))


def _mistyped(written: datetime.date, ordinal: int) -> datetime.date | None:
    """The day that the days point to, if only its year, or the order of its day and month, differs."""
    meant = datetime.date.fromordinal(min(max(ordinal, 1), datetime.date.max.toordinal()))
    if meant.year != written.year:
        return meant if (meant.month, meant.day) == (written.month, written.day) else None
    return meant if (meant.day, meant.month) == (written.month, written.day) else None
