"""From a log's rows to its nights. docs/match-logs.md describes the file."""

import datetime
import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import NamedTuple

from league.cards.actions.cards import checked_name
from league.cards.queries.decks import BELTS
from league.matches.proposals.report import MOST_DICE_COUNTED
from league.models import Campaign
from league.models.cards import MOST_DOLLARS
from league.names import name_key, split_list, tidy
from league.phrases import full_date
from league.refusal import Refusal
from league.spreadsheets.cells import plain_name, without_markup
from league.spreadsheets.dates import read_dates
from league.spreadsheets.grid import PLACEHOLDER, shown
from league.spreadsheets.sheet import Row, Sheet, whole_number

LOG_COLUMNS = (
    *("date", "winner", "loser", "winner_player", "loser_player", "round", "event"),
    *("winner_purse", "loser_purse", "dice", "title", "notes"),
)
EXAMPLE_ROW = (
    *("2026-03-14", "Example Eddie", "Sample Sam", "Ana", "Bo", 1, "Example Brawl"),
    *(11, 3, 5, "Example Title", "Won with the last die."),
)
_NAMES = ("winner", "loser", "winner_player", "loser_player")
_TOTAL = re.compile(r"\b(?:(?:sub-?)?totals?|sum|average)\b", re.IGNORECASE)
_DITTO = re.compile(r"""["”“〃]|''|ditto""", re.IGNORECASE)
_WHOLE_DATE = "every match needs the whole date of its night, such as 2026-03-14."
_MOST_ROUNDS = 99
_YES = ("yes", "y", "true", "x", "1", "✓", "✔", "✅")
_NO = ("no", "n", "false", "0")
_NO_BELT = (*_NO, "non-title", "non title", "no title")
_DRAWN = r"(?:time[- ]limit )?draw|drawn|tied?|no[- ]contest|n/?c|double (?:dq|ko|pin|count[- ]?out)"
_NOBODY = re.compile(rf"(?:{_DRAWN}|dq|bye)|.*\((?:{_DRAWN})\)|(?:{_DRAWN})(?::| -) .*")
_SAYS_DRAWN = re.compile(rf"(?:(?:ended in )?an? )?(?:{_DRAWN})(?:[.!]|[,;:] .*)?")
_FOR_A_DRAW = "write yes in a column headed no_contest if neither won."
_CHAMPIONS_MARK = re.compile(r"(?<=\S) ?(?:\(c\)|©)$", re.IGNORECASE)
_BELTS_FATE = r"retain(?:ed|s)|defen[cs]e|defended|won|new|new champ(?:ion)?|(?:title )?change"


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


@dataclass(frozen=True)
class LoggedNight:
    date: datetime.date
    # Tells apart the nights of one date. Usually blank.
    label: str = ""
    matches: list[LoggedMatch] = field(default_factory=list)

    @property
    def has_purses(self) -> bool:
        return any((match.winner_purse, match.loser_purse) != (None, None) for match in self.matches)

    def __str__(self) -> str:
        return full_date(self.date) + f" (night {self.label})" * bool(self.label)


class MatchRow(NamedTuple):
    row: Row
    date: datetime.date
    # Tells apart the nights of one date. Usually blank.
    label: str


def read_nights(campaign: Campaign, sheet: Sheet, warnings: list[str]) -> list[LoggedNight]:
    """Oldest first."""
    belts = set(BELTS.by_key(campaign))
    nights: dict[tuple[datetime.date, str], LoggedNight] = {}
    for row, date, label in _as_played(_match_rows(sheet.rows, warnings), warnings):
        night = nights.setdefault((date, name_key(label)), LoggedNight(date, label))
        night.matches.append(_match(row, belts))
    return [
        _in_round_order(night, warnings) for night in sorted(nights.values(), key=lambda night: night.date)
    ]


def doubts_about(night: LoggedNight) -> Iterator[str]:
    """Where the rows may not mean what they are taken to."""
    for match in night.matches:
        if not match.no_contest and _SAYS_DRAWN.fullmatch(name_key(match.notes)):
            yield f"Row {match.row}: Its note says that it was drawn, but it counts as a win: {_FOR_A_DRAW}"
        if night.has_purses and match.winner_purse is None and not match.no_contest:
            yield f"Row {match.row}: The winner has no purse, and so gets nothing in that night’s standings."


def players_of(night: LoggedNight) -> list[str]:
    """In the order that they first appear."""
    names: dict[str, str] = {}
    for match in night.matches:
        for name in (match.winner_player, match.loser_player):
            names.setdefault(name_key(name), name)
    return list(names.values())


def _match_rows(rows: list[Row], warnings: list[str]) -> list[MatchRow]:
    """In the file's order. A blank in the column `night` is the night above, if that has the same date."""
    dated_by = _with_their_date_rows(rows, warnings)
    date_rows = {source.number: source for _, source in dated_by}
    dates = dict(zip(date_rows, read_dates(list(date_rows.values()), warnings), strict=True))
    found: list[MatchRow] = []
    for row, source in dated_by:
        if (date := dates[source.number].date) is None:
            raise source.refusal("date", _WHOLE_DATE)
        above = found[-1].label if found and found[-1].date == date else source.cells.get("night", "")
        found.append(MatchRow(row, date, tidy(row.cells.get("night", "") or above)))
    return found


def _with_their_date_rows(rows: list[Row], warnings: list[str]) -> list[tuple[Row, Row]]:
    """Each match, and the row that has its date: its own, or the first of its night."""
    pairs, source = [], None
    for row in rows:
        if row.cells["date"] and not _DITTO.fullmatch(row.cells["date"]):
            source = row
        if _is_match(row):
            pairs.append((row, source or row))
        elif any(cell for column, cell in row.cells.items() if column not in ("date", "night")):
            cells = shown(list(row.cells.values()))
            warnings.append(f"Row {row.number}, {cells}, is not a match and was not read.")
    if blank := next((row for row, source in pairs if source is not row and not row.cells["date"]), None):
        # Where a night's rows each have their date, one without has lost it.
        stated = [row.cells for row, source in pairs if source is row]
        if any((a["date"], a.get("night")) == (b["date"], b.get("night")) for a, b in pairwise(stated)):
            raise blank.refusal("date", _WHOLE_DATE)
        warnings.append(f"Row {blank.number} has no date. Each such row was given the date above it.")
    return pairs


def _is_match(row: Row) -> bool:
    """As against a night's heading or a total."""
    names = [row.cells[column] for column in _NAMES if row.cells[column]]
    is_total = len(names) == 1 and any(_TOTAL.search(cell) for cell in (row.cells["date"], *names))
    return bool(names) and not is_total


def _as_played(rows: list[MatchRow], warnings: list[str]) -> list[MatchRow]:
    """Only its rounds can show that a log which has the newest night first has the newest match first too."""
    steps = list(pairwise((date, _round(row) or 0) for row, date, _ in rows))
    rounds_fall = any(above[0] == below[0] and above > below for above, below in steps)
    if rounds_fall and all(above >= below and above[1] and below[1] for above, below in steps):
        warnings.append("The newest match is first, so the log was read from the bottom up.")
        return rows[::-1]
    if late := next((below.row for above, below in pairwise(rows) if below.date < above.date), None):
        warnings.append(
            f"Row {late.number} is dated before the row above. Nights go in by date, and each one’s matches from "
            "the top down. If a night’s last match is at its top, turn the rows round, or belts will go astray."
        )
    return rows


def _match(row: Row, belts: set[str]) -> LoggedMatch:
    return LoggedMatch(
        winner=_wrestler(row, "winner"),
        loser=_wrestler(row, "loser"),
        winner_player=_name(row, "winner_player"),
        loser_player=_name(row, "loser_player"),
        round=_round(row),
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
        raise row.refusal(column, f"name both wrestlers, and {_FOR_A_DRAW}")
    return _CHAMPIONS_MARK.sub("", _name(row, column))


def _number(row: Row, column: str, most: int) -> int | None:
    return whole_number(row, column, 0, most) if column in row.cells else None


def _round(row: Row) -> int | None:
    bare = re.sub(r"(?i)^(?:round|rd?\.?) ?(?=\d)|(?<=\d)(?:st|nd|rd|th)$", "", row.cells.get("round", ""))
    return whole_number(Row(row.number, {"round": bare}), "round", 1, _MOST_ROUNDS)


def _titles(row: Row, belts: set[str]) -> tuple[str, ...]:
    cell = row.cells["title"]
    if name_key(cell) in belts:
        return (cell,)
    if not _given(row, "title") or name_key(cell) in _NO_BELT:
        return ()
    cell = without_markup(cell)
    # With a semicolon in the cell, a belt's name can hold a comma or a slash.
    listed = filter(None, map(tidy, re.split(r"[;\n]", cell))) if ";" in cell else split_list(cell)
    return tuple(name if name_key(name) in belts else _bare_belt(row, name) for name in listed)


def _bare_belt(row: Row, name: str) -> str:
    if name_key(name) in _YES or re.fullmatch(_BELTS_FATE, name_key(name)):
        raise row.refusal("title", "name the belt that was won or defended.")
    return re.sub(rf"(?i)(?<=\S) (?:\((?:{_BELTS_FATE})!?\)|- (?:{_BELTS_FATE})!?)$", "", plain_name(name))


def _is_no_contest(row: Row) -> bool:
    said = name_key(row.cells["no_contest"]) if _given(row, "no_contest") else "no"
    if said not in (*_YES, *_NO) and not re.fullmatch(_DRAWN, said):
        raise row.refusal("no_contest", "write yes, or leave it blank.")
    return said not in _NO


def _in_round_order(night: LoggedNight, warnings: list[str]) -> LoggedNight:
    """A blank round is the one above. With none at all, a round is as many matches as there are players."""
    size, stated = len(players_of(night)), any(match.round for match in night.matches)
    matches, number = [], 1
    for count, match in enumerate(night.matches):
        if stated and match.round and match.round < number:
            warnings.append(
                f"Row {match.row}: round {match.round} follows round {number}, so the night’s rows were sorted by "
                "round. If these are two nights, number them in a column headed night."
            )
        number = (match.round or number) if stated else count // size + 1
        matches.append(replace(match, round=number))
    return replace(night, matches=sorted(matches, key=lambda match: match.round or 0))
