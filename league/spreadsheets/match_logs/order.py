"""Which way a log's nights run. Dates put the nights in order, but not the matches within one."""

import re
from collections import Counter
from itertools import pairwise

from league.names import counting_order, name_key
from league.spreadsheets.match_logs.belts import Holders, contradictions
from league.spreadsheets.match_logs.rows import MatchRow
from league.spreadsheets.questions import Asker
from league.spreadsheets.sheet import Row

_ORDERS = {"top-down": "A night’s first match is at its top", "bottom-up": "The latest match is at the top"}
_NUMBERS = re.compile(r"(?:match|bout)? ?(?:#|no\.?|number|order|id)?")


def as_played(rows: list[MatchRow], holders: Holders, asker: Asker) -> list[MatchRow]:
    """Rounds settle it. Dates, times, numbers and belts can only raise the question."""
    steps = list(pairwise(rows))
    within = [(above, below) for above, below in steps if _night(above) == _night(below)]
    rounds = [(above.match.round, below.match.round) for above, below in within]
    rise = any(above and below and above < below for above, below in rounds)
    fall = any(above and below and above > below for above, below in rounds)
    earlier = [below.row for above, below in steps if below.date < above.date]
    runs_on = any(below.date > above.date for above, below in steps)
    is_split = len(rows) - len(within) > len(set(map(_night, rows)))
    if fall and not rise and not runs_on and all(map(all, rounds)) and "order" not in asker.answers:
        return rows[::-1]
    numbered_by = _column_of_numbers(rows)
    numbers = [[int(each.row.unread[numbered_by]) for each in step] for step in within if numbered_by]
    if earlier and (is_split or (within and (fall or not rise))):
        row, cause = earlier[0], "this is earlier than the row above."
    elif any(above > below for above, below in numbers):
        row, cause = rows[0].row, "the matches’ numbers are not in order."
    elif "order" in asker.answers or _counts_down([(above.row, below.row) for above, below in within]):
        row, cause = rows[0].row, "the rows’ times or numbers run backwards."
    elif not rise and len(unfit := contradictions(rows, holders)) > len(contradictions(rows[::-1], holders)):
        row, cause = unfit[0].row, "this does not fit who held the belt, unless the latest match is first."
    else:
        return rows
    labels = _ORDERS | ({"by-number": f"Sort each night by “{numbered_by}”"} if numbered_by else {})
    asked = row.about("date", f"{cause} Which way does each night run?")
    order = asker.ask("order", asked, labels, row.to_retype("date"))
    if order == "by-number":
        return sorted(rows, key=lambda each: int(each.row.unread[numbered_by]))
    return rows[::-1] if order == "bottom-up" else rows


def _night(each: MatchRow) -> tuple[object, ...]:
    return each.date, each.label


def _column_of_numbers(rows: list[MatchRow]) -> str:
    """The heading of a column that gives each match of a night its own number, or blank."""
    for heading in rows[0].row.unread:
        numbers = Counter((_night(each), each.row.unread[heading]) for each in rows)
        are_numbers = all(re.fullmatch("[0-9]{1,9}", number) for _, number in numbers)
        if are_numbers and len(numbers) == len(rows) and _NUMBERS.fullmatch(name_key(heading)):
            return heading
    return ""


def _counts_down(steps: list[tuple[Row, Row]]) -> bool:
    """Whether some column of times or of numbers falls at every step of every night."""

    def falls(above: str, below: str) -> bool:
        if re.fullmatch(r"\d{1,9} \d{1,9}", f"{above} {below}"):
            return len(steps) > 1 and int(above) == int(below) + 1
        # Two bare times may be how long the matches lasted.
        is_time = re.search(r"\d:\d\d" if steps[1:] else r"(?i)[ T]\d+:\d\d|:\d\d ?[ap]m", above)
        return bool(is_time) and counting_order(above[:40]) > counting_order(below[:40])

    def cells(row: Row) -> list[str]:
        return [row.cells["date"], *row.unread.values()]

    columns = (map(falls, cells(above), cells(below)) for above, below in steps)
    return any(map(all, zip(*columns, strict=True)))
