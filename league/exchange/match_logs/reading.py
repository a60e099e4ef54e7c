"""From a log's rows to its nights."""

import datetime
import re
from dataclasses import replace
from itertools import pairwise

from league.actions.cards import checked_name
from league.assistant.match_report import MOST_DICE_COUNTED
from league.exchange.match_logs.logged import LoggedMatch, LoggedNight
from league.exchange.spreadsheets.dates import read_dates
from league.exchange.spreadsheets.decoration import plain_name
from league.exchange.spreadsheets.numbers import whole_number
from league.exchange.spreadsheets.shapes import PLACEHOLDER
from league.exchange.spreadsheets.sheet import Row, Sheet
from league.models import Campaign
from league.models.cards import MOST_DOLLARS
from league.names import name_key, split_list, tidy
from league.records.cards.decks import BELTS
from league.refusal import Refusal

_MOST_ROUNDS = 99
_YES, _NO = ("yes", "y", "true", "x", "1"), ("no", "n", "false", "0")
_NO_WINNER = ("draw", "tie", "no contest", "nc", "n/c", "dq", "double dq", "time limit draw")
_NO_BELT = (*_NO, "non-title", "non title", "no title")


def read_nights(campaign: Campaign, sheet: Sheet, warnings: list[str]) -> list[LoggedNight]:
    """Oldest first."""
    dates, belts = _dates(sheet.rows, warnings), set(BELTS.by_key(campaign))
    nights: dict[tuple[datetime.date, str], LoggedNight] = {}
    for row, date in zip(sheet.rows, dates, strict=True):
        label = tidy(row.cells.get("night", ""))
        night = nights.setdefault((date, name_key(label)), LoggedNight(date, label))
        night.matches.append(_match(row, belts))
    if late := next(
        (row for row, (a, b) in zip(sheet.rows[1:], pairwise(dates), strict=True) if b < a), None
    ):
        remark = (
            "this is before the row above. Nights go in by date, and each one’s matches from the top down."
        )
        warnings.append(late.about("date", remark))
    return [
        _in_round_order(night, warnings) for night in sorted(nights.values(), key=lambda night: night.date)
    ]


def _dates(rows: list[Row], warnings: list[str]) -> list[datetime.date]:
    dates = []
    for row, dated in zip(rows, read_dates(rows, warnings), strict=True):
        if dated.date is None:
            raise row.refusal("date", "every match needs the whole date of its night, such as 2026-03-14.")
        dates.append(dated.date)
    return dates


def _match(row: Row, belts: set[str]) -> LoggedMatch:
    if name_key(row.cells["winner"]) in _NO_WINNER:
        raise row.refusal(
            "winner", "name both wrestlers, and write yes in a column headed no_contest if neither won."
        )
    return LoggedMatch(
        winner=_name(row, "winner"),
        loser=_name(row, "loser"),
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
    if name_key(cell) in _YES:
        raise row.refusal("title", "name the belt that was won or defended.")
    # With a semicolon in the cell, a belt's name can hold a comma or a slash.
    return tuple(filter(None, map(tidy, re.split(r"[;\n]", cell))) if ";" in cell else split_list(cell))


def _is_no_contest(row: Row) -> bool:
    said = name_key(row.cells["no_contest"]) if _given(row, "no_contest") else "no"
    if said not in (*_YES, *_NO):
        raise row.refusal("no_contest", "write yes, or leave it blank.")
    return said in _YES


def players_of(night: LoggedNight) -> list[str]:
    """In the order that they first appear."""
    names: dict[str, str] = {}
    for match in night.matches:
        for name in (match.winner_player, match.loser_player):
            names.setdefault(name_key(name), name)
    return list(names.values())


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
