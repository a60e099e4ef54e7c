"""Cells as a file holds them, and what sort of thing each holds, before any has a meaning."""

import re
from functools import lru_cache
from typing import Literal

from league.names import tidy
from league.refusal import Refusal

MOST_ROWS = 20_000
MOST_COLUMNS = 256
# How far down the header may be, in rows that are not empty.
HEADER_DEPTH = 30
# A row's number, as a spreadsheet shows it, and its cells. Empty rows are left out.
Line = tuple[int, list[str]]
# A year could be a date or a figure.
Shape = Literal["blank", "date", "year", "figure", "text"]
# What people type for “nothing here”.
PLACEHOLDER = re.compile(r"[-–—−?]*|n/?a|none|null|unknown|tb[ad]", re.IGNORECASE)
# A line between the reigns of a title history.
GAP = re.compile(r"history (?:is )?(?:unrecorded|unknown)|unrecorded history", re.IGNORECASE)
RUNNING = r"present|current(?:ly)?|today|now|ongoing|incumbent|active|reigning|(?:still|current) \w+"
_MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?"
    r"|oct(?:ober)?|(?:nov|dec)(?:ember)?)\.?"
)
_DAY = r"\d\d?(?:st|nd|rd|th)?"
DATE = (
    rf"\d{{4}}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]\d\d(?:\d\d)?"
    rf"|{_MONTH},? (?:{_DAY},? )?\d{{4}}|{_DAY}[ -]{_MONTH},?[ -]\d\d(?:\d\d)?"
)
_TIME = r"(?:[ T,]+\d\d?:\d\d[\w:.+ ]{0,12})?"
_SHAPES: dict[Shape, re.Pattern[str]] = {
    "blank": PLACEHOLDER,
    "date": re.compile(rf"(?:\w{{3,9}}, )?(?:{DATE}){_TIME}", re.IGNORECASE),
    "year": re.compile(r"(?:19|20)\d\d"),
    "figure": re.compile(
        r"""[-+<$(]*\d(?:[\d\s.,/+'"’”′″)-]|days?|lbs?|kg|cm|m|ft|in|\(\d)*""", re.IGNORECASE
    ),
}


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


@lru_cache(maxsize=4096)
def shape_of(cell: str) -> Shape:
    if len(cell) > 80:
        return "text"
    plain = " ".join(re.sub(r"\[[^\[\]]*\]|[*†‡]", "", cell).split())
    return next((shape for shape, pattern in _SHAPES.items() if pattern.fullmatch(plain)), "text")
