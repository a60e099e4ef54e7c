"""One row of a log, read as a match."""

import datetime
import re
from dataclasses import dataclass
from typing import NamedTuple

from league.cards.actions.cards import checked_name
from league.matches.proposals.report import MOST_DICE_COUNTED
from league.models.cards import MOST_DOLLARS
from league.names import name_key, split_list, tidy
from league.refusal import Refusal
from league.spreadsheets.cells import plain_name, read_number, without_markup
from league.spreadsheets.grid import PLACEHOLDER
from league.spreadsheets.sheet import Row

NAMES = ("winner", "loser", "winner_player", "loser_player")
# The columns that name something, by its deck.
NAMED = {"players": NAMES[2:], "wrestlers": NAMES[:2], "events": ("event",), "belts": ("title",)}
YES = ("yes", "y", "true", "x", "1", "✓", "✔", "✅")
NO = ("no", "n", "false", "0")
NEITHER = r"time[- ]limit draw|no[- ]contest|double (?:dq|disqualification|ko|knock ?out|pin|count[- ]?out)"
DRAWN = rf"{NEITHER}|draw|drawn|drew|tied?|n/?c"
NON_TITLE = (
    r"\bnon[- ]?title\b|\bno (?:title|belt)s?\b(?! change)"
    r"|\bnot (?:for the (?:title|belt)|at stake|on the line)"
)
CHAMPIONS_MARK = re.compile(r"(?<=\S) ?(?:\(c\)|©)$", re.IGNORECASE)
_MOST_ROUNDS = 99
_AROUND_A_ROUND = re.compile(r"^(?:round|rd?\.?) ?(?=\d)|(?<=\d)(?:st|nd|rd|th)$", re.IGNORECASE)
_NO_BELT = re.compile(rf"{NON_TITLE}|contender|^\W*(?:{'|'.join(NO)}|none|n/?t|exhibition|friendly)\W*$")
_NOBODY = re.compile(rf"(?:{DRAWN}|dq|bye|n/a|tb[ad])|.*\((?:{DRAWN})\)|(?:{DRAWN})(?::| -) .*")
_BELTS_FATE = r"retain(?:ed|s)|defen[cs]e|defended|won|vacant|new|new champ(?:ion)?|(?:title )?change"


@dataclass(frozen=True)
class LoggedMatch:
    """In a no contest, the winner and the loser are only the two corners."""

    winner: str
    loser: str
    winner_player: str
    loser_player: str
    round: int | None = None
    event: str = ""
    winner_purse: int | None = None
    loser_purse: int | None = None
    dice: int | None = None
    # The belts won or defended. None where the log has no such column.
    titles: tuple[str, ...] | None = None
    notes: str = ""
    no_contest: bool = False
    # In the file that it was read from.
    row: int = 0

    def names(self, slug: str) -> list[tuple[str, str]]:
        """Those that it has from one deck, each after its column."""
        if slug == "belts":
            return [("title", name) for name in self.titles or ()]
        return [(column, name) for column in NAMED[slug] if (name := getattr(self, column))]


class MatchRow(NamedTuple):
    row: Row
    date: datetime.date
    # Tells apart the nights of one date. Usually blank.
    label: str
    match: LoggedMatch


def remarks_of(row: Row) -> list[str]:
    """All that it says beside its fields. A yes or a no is given with the heading that it answers."""
    remarks = [row.cells.get("notes", ""), *re.findall(r"\(.*\)", row.cells.get("event", ""))]
    remarks += re.findall(r"\(.*\)| - .*| retain.*| defen.*", row.cells.get("title", ""))
    for heading, cell in row.unread.items():
        is_answer = name_key(cell) in (*YES, *NO)
        remarks.append(
            f"{heading.rstrip('?')}: {'yes' if name_key(cell) in YES else 'no'}" if is_answer else cell
        )
    return list(filter(None, remarks))


def read_match(row: Row, belts: set[str]) -> LoggedMatch:
    return LoggedMatch(
        winner=_wrestler(row, "winner"),
        loser=_wrestler(row, "loser"),
        winner_player=_name(row, "winner_player"),
        loser_player=_name(row, "loser_player"),
        round=_number(row, "round", _MOST_ROUNDS, least=1),
        event=_name(row, "event") if _given(row, "event") else "",
        winner_purse=_number(row, "winner_purse", MOST_DOLLARS),
        loser_purse=_number(row, "loser_purse", MOST_DOLLARS),
        dice=_number(row, "dice", MOST_DICE_COUNTED),
        titles=_titles(row, belts) if "title" in row.cells else None,
        notes=row.cells.get("notes", ""),
        no_contest=_is_no_contest(row),
        row=row.number,
    )


def _given(row: Row, column: str) -> bool:
    return not PLACEHOLDER.fullmatch(row.cells.get(column, ""))


def _name(row: Row, column: str) -> str:
    # “None” and “Unknown” could be somebody's name, but a dash is not.
    if not row.cells[column].strip("-–—−? "):
        raise row.refusal(column, "a name is needed.")
    try:
        return checked_name(plain_name(row.cells[column]))
    except Refusal as refusal:
        raise row.refusal(column, str(refusal)) from None


def _wrestler(row: Row, column: str) -> str:
    if _NOBODY.fullmatch(name_key(row.cells[column])):
        raise row.refusal(column, "name both wrestlers. A draw has yes in a column headed no_contest.")
    return CHAMPIONS_MARK.sub("", _name(row, column))


def _number(row: Row, column: str, most: int, least: int = 0) -> int | None:
    if not _given(row, column):
        return None
    number = read_number(_AROUND_A_ROUND.sub("", row.cells[column]))
    if number is None or not least <= number <= most:
        raise row.refusal(column, f"it must be a whole number from {least} to {most}.")
    return number


def _titles(row: Row, belts: set[str]) -> tuple[str, ...]:
    cell = row.cells["title"]
    if name_key(cell) in belts:
        return (cell,)
    if not _given(row, "title") or _NO_BELT.search(name_key(cell)):
        return ()
    cell = without_markup(cell)
    # With a semicolon in the cell, a belt's name can hold a comma or a slash.
    listed = filter(None, map(tidy, re.split(r"[;\n]", cell))) if ";" in cell else split_list(cell)
    return tuple(name if name_key(name) in belts else _bare_belt(row, name) for name in listed)


def _bare_belt(row: Row, name: str) -> str:
    if name_key(name) in YES or re.fullmatch(_BELTS_FATE, name_key(name)):
        raise row.refusal("title", "name the belt that was won or defended.")
    return re.sub(
        rf"(?i)(?<=\S) (?:\((?:{_BELTS_FATE})!?\)|(?:- )?(?:{_BELTS_FATE})!?)$", "", plain_name(name)
    )


def _is_no_contest(row: Row) -> bool:
    said = name_key(row.cells["no_contest"]) if _given(row, "no_contest") else "no"
    if said not in (*YES, *NO) and not re.fullmatch(DRAWN, said):
        raise row.refusal("no_contest", "write yes, or leave it blank.")
    return said not in NO
