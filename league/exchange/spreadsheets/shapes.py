"""What sort of thing a cell holds, as far as can be told without its heading."""

import re
from typing import Literal

# A year could be a date or a figure.
Shape = Literal["blank", "date", "year", "figure", "text"]

# What people type for “nothing here”.
PLACEHOLDER = re.compile(r"[-–—−?]*|n/?a|none|null|unknown|tb[ad]", re.IGNORECASE)
# Lines between the reigns of a title history.
GAP = re.compile(r"history (?:is )?(?:unrecorded|unknown)|unrecorded history", re.IGNORECASE)
PROMOTION = re.compile(r"\b(?i:federation|alliance|association|wrestling)\b.* \((?![IVX]+\))[A-Z]{2,6}\)$")

_MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?"
    r"|oct(?:ober)?|(?:nov|dec)(?:ember)?)\.?"
)
_DAY = r"\d\d?(?:st|nd|rd|th)?"
DATE = (
    rf"\d{{4}}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]\d\d(?:\d\d)?"
    rf"|{_MONTH},? (?:{_DAY},? )?\d{{4}}|{_DAY}[ -]{_MONTH},?[ -]\d\d(?:\d\d)?"
)
_SHAPES: dict[Shape, re.Pattern[str]] = {
    "blank": PLACEHOLDER,
    "date": re.compile(DATE, re.IGNORECASE),
    "year": re.compile(r"(?:19|20)\d\d"),
    "figure": re.compile(
        r"""[-+<$(]*\d(?:[\d\s.,/+'"’”′″)-]|days?|lbs?|kg|cm|m|ft|in|\(\d)*""", re.IGNORECASE
    ),
}


def shape_of(cell: str) -> Shape:
    if len(cell) > 80:
        return "text"
    plain = " ".join(re.sub(r"\[[^\[\]]*\]|[*†‡]", "", cell).split())
    return next((shape for shape, pattern in _SHAPES.items() if pattern.fullmatch(plain)), "text")
