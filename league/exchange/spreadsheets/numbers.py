"""Whole numbers and payouts, as people and their spreadsheets write them."""

import re
import unicodedata
from decimal import Decimal

from league.exchange.spreadsheets.shapes import PLACEHOLDER
from league.exchange.spreadsheets.sheet import MADE_A_DATE, Row
from league.models.cards import MOST_DICE

_NUMBER = re.compile(
    r"(?P<sign>[-+]?) ?(?P<digits>[0-9]{1,9}|[1-9][0-9]{0,2}(?:[, '’][0-9]{3}){1,2})(?:[.,]0+)?"
    r"(?: ?(?:dice|die|days?|copies|x))?",
    re.IGNORECASE,
)
_MONTH = "(?:jan|feb|m[aä]r|mrz|apr|ma[iy]|jun|jul|aug|sep|o[ck]t|nov|de[cz])[a-z]*\\.?"
_MANGLED = re.compile(
    rf"\d+[-/. ]+{_MONTH}(?:[-/. ]+\d+)?|{_MONTH}[-/. ]+\d+|\d+[-/.]\d+[-/.]\d+(?:[ T][\d:]+)?", re.IGNORECASE
)


def read_number(text: str) -> int | None:
    """None for anything but a whole number: `3`, `3.0`, `+3`, `-$3`, `(3)`, `1,234`, `3 dice`."""
    plain = re.sub("[$€£]", "", unicodedata.normalize("NFKC", text[:40])).strip()
    plain = re.sub(r"^\((.*)\)$", r"-\1", re.sub("^[−–]", "-", plain))
    if found := _NUMBER.fullmatch(plain):
        return int(found["sign"] + re.sub(r"\D", "", found["digits"]))
    if re.fullmatch(r"[-+]?[0-9]([.,][0-9]+)?[eE]\+?0?[0-9]", plain):
        number = Decimal(plain.replace(",", "."))
        return int(number) if number == int(number) else None
    return None


def whole_number(row: Row, column: str, low: int, high: int) -> int | None:
    """None for a blank."""
    if PLACEHOLDER.fullmatch(row.cells[column]):
        return None
    number = read_number(row.cells[column])
    if number is None or not low <= number <= high:
        refuse_mangled_date(row, column)
        raise row.refusal(column, f"it must be a whole number from {low} to {high}.")
    return number


def payout(row: Row) -> tuple[int | None, int | None]:
    text = row.cells["payout"]
    if PLACEHOLDER.fullmatch(text):
        return None, None
    refuse_mangled_date(row, "payout", "Or use two columns, winner_dice and loser_dice.")
    dice = [read_number(part) for part in re.split(r"[/⁄:\-–]", text.lstrip("'"))]
    if len(dice) != 2 or not all(count is not None and 0 <= count <= MOST_DICE for count in dice):
        raise row.refusal(
            "payout",
            f"write the winner’s dice and the loser’s, such as 3/1, each from 0 to {MOST_DICE}. "
            "If a spreadsheet turned it into a date or a number, format the column as text.",
        )
    return dice[0], dice[1]


def refuse_mangled_date(row: Row, column: str, advice: str = "") -> None:
    """Excel saves a payout of 3/1 as 1-Mar, and a height of 6-4 as 4-Jun."""
    if _MANGLED.fullmatch(row.cells[column]):
        raise row.refusal(column, f"{MADE_A_DATE} {advice}".strip())
