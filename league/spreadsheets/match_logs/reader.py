"""From a log's rows to its nights. docs/match-logs.md describes the file."""

import datetime
import re
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import NamedTuple

from league.cards.actions.cards import checked_name
from league.cards.queries.decks import BELTS
from league.matches.proposals.report import MOST_DICE_COUNTED
from league.models import Campaign
from league.models.cards import MOST_DOLLARS
from league.names import counting_order, name_key, split_list, tidy
from league.phrases import full_date
from league.refusal import Refusal
from league.spreadsheets.cells import plain_name, read_number, without_markup
from league.spreadsheets.dates import read_dates
from league.spreadsheets.grid import PLACEHOLDER, quoted, shown
from league.spreadsheets.questions import Asker
from league.spreadsheets.sheet import Row

_NAMES = ("winner", "loser", "winner_player", "loser_player")
_DITTO = re.compile(r"""["”“〃]|''|ditto""", re.IGNORECASE)
_WHOLE_DATE = "every match needs the whole date of its night, such as 2026-03-14."
_MOST_ROUNDS = 99
_AROUND_A_ROUND = re.compile(r"^(?:round|rd?\.?) ?(?=\d)|(?<=\d)(?:st|nd|rd|th)$", re.IGNORECASE)
_YES = ("yes", "y", "true", "x", "1", "✓", "✔", "✅")
_NO = ("no", "n", "false", "0")
_NO_BELT = (*_NO, "no title", "no belt", "exhibition")
_NEITHER = r"time[- ]limit draw|no[- ]contest|double (?:dq|disqualification|ko|knock ?out|pin|count[- ]?out)"
_DRAWN = rf"{_NEITHER}|draw|drawn|drew|tied?|n/?c"
_NOBODY = re.compile(rf"(?:{_DRAWN}|dq|bye)|.*\((?:{_DRAWN})\)|(?:{_DRAWN})(?::| -) .*")
# What casts doubt on a win. A note may well speak of a big draw, or of a tie-break.
_NO_WIN = re.compile(
    rf"\b(?:{_NEITHER}|time[- ]limit|(?:in|to|was) (?:a )?(?:draw|tie)|they drew|\d+[ -]?min\w* draw)\b"
    rf"|(?:^(?:an? )?|\()(?:{_DRAWN})(?:$|[.!,;:)]| [-(]| after)"
)
_NO_WIN_AS_A_RESULT = re.compile(
    rf"\b(?:{_DRAWN}|no (?:result|winner|decision|finish)"
    r"|thrown out|broadway|stalemate|abandoned)\b(?![- ]?break)|^(?:d|l|lo(?:ss|st))$"
)
_NON_TITLE = re.compile(r"\bnon[- ]?title\b|\bnot (?:for the (?:title|belt)|at stake|on the line)")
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
    # Otherwise they were worked out.
    states_rounds: bool = False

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


def read_nights(campaign: Campaign, rows: list[Row], asker: Asker) -> list[LoggedNight]:
    """Oldest first, with every name as it is written."""
    belts = set(BELTS.by_key(campaign))
    played = _as_played(_match_rows(rows, asker), asker)
    asker.settle()
    nights: dict[tuple[datetime.date, str], LoggedNight] = {}
    for row, date, label in played:
        night = nights.setdefault((date, name_key(label)), LoggedNight(date, label))
        night.matches.append(_as_it_ended(_match(row, belts), row, asker))
    in_rounds = []
    for night in sorted(nights.values(), key=lambda night: night.date):
        in_rounds += _in_rounds(night, asker)
    asker.settle()
    return in_rounds


def players_of(night: LoggedNight) -> list[str]:
    """In the order that they first appear."""
    names: dict[str, str] = {}
    for match in night.matches:
        for name in (match.winner_player, match.loser_player):
            names.setdefault(name_key(name), name)
    return list(names.values())


def _match_rows(rows: list[Row], asker: Asker) -> list[MatchRow]:
    """In the file's order. A blank in the column `night` is the night above, if that has the same date."""
    dated_by = _with_their_date_rows(rows, asker.warnings)
    date_cells = {source.number: (source, "date") for _, source in dated_by}
    dates = dict(zip(date_cells, read_dates(list(date_cells.values()), asker), strict=True))
    found: list[MatchRow] = []
    for row, source in dated_by:
        if (date := dates[source.number].date) is None:
            raise source.refusal("date", _WHOLE_DATE)
        above = found[-1].label if found and found[-1].date == date else source.cells.get("night", "")
        found.append(MatchRow(row, date, tidy(row.cells.get("night", "") or above)))
    asker.settle()
    return found


def _with_their_date_rows(rows: list[Row], warnings: list[str]) -> list[tuple[Row, Row]]:
    """Each match, and the row that has its date: its own, or the first of its night."""
    pairs, source = [], None
    for row in rows:
        if row.cells["date"] and not _DITTO.fullmatch(row.cells["date"]):
            source = row
        if any(row.cells[column] for column in _NAMES):
            pairs.append((row, source or row))
        elif any(cell for column, cell in row.cells.items() if column not in ("date", "night")):
            cells = shown(list(row.cells.values()))
            warnings.append(f"Row {row.number}, {cells}, is not a match and was not read.")
    blank = next((row for row, _ in pairs if not row.cells["date"]), None)
    # Where a night's rows each have their date, one without has lost it.
    stated = [(row.cells["date"], row.cells.get("night")) for row, source in pairs if source is row]
    if blank and any(above == below for above, below in pairwise(stated)):
        raise blank.refusal("date", _WHOLE_DATE)
    return pairs


def _as_played(rows: list[MatchRow], asker: Asker) -> list[MatchRow]:
    """Dates put the nights in order, but only rounds can show which way each night runs."""
    steps = list(pairwise(rows))
    within = [(above.row, below.row) for above, below in steps if above[1:] == below[1:]]
    rounds = [(_round(above), _round(below)) for above, below in within]
    rise = any(above and below and above < below for above, below in rounds)
    fall = any(above and below and above > below for above, below in rounds)
    earlier = [below.row for above, below in steps if below.date < above.date]
    runs_on = any(below.date > above.date for above, below in steps)
    is_split = len(rows) - len(within) > len({row[1:] for row in rows})
    if fall and not rise and not runs_on and all(map(all, rounds)) and "order" not in asker.answers:
        return rows[::-1]
    if earlier and (is_split or (within and (fall or not rise))):
        row, cause = earlier[0], "this is earlier than the row above."
    elif rows and ("order" in asker.answers or _counts_down(within)):
        row, cause = rows[0].row, "the rows’ times or numbers run backwards."
    else:
        return rows
    labels = {
        "top-down": "A night’s first match is at its top",
        "bottom-up": "The latest match is at the top",
    }
    asked = row.about("date", f"{cause} Which way does each night run?")
    return rows[::-1] if asker.ask("order", asked, labels, row.to_retype("date")) == "bottom-up" else rows


def _counts_down(steps: list[tuple[Row, Row]]) -> bool:
    """Whether some column of times or of match numbers falls at every step of every night."""

    def falls(above: str, below: str) -> bool:
        if re.fullmatch(r"\d{1,9} \d{1,9}", f"{above} {below}"):
            return int(above) == int(below) + 1
        return bool(re.search(r"\d:\d\d", above)) and counting_order(above[:40]) > counting_order(below[:40])

    columns = (
        map(falls, (above.cells["date"], *above.unread), (below.cells["date"], *below.unread))
        for above, below in steps
    )
    return len(steps) > 1 and any(map(all, zip(*columns, strict=True)))


def _as_it_ended(match: LoggedMatch, row: Row, asker: Asker) -> LoggedMatch:
    """A note, or a column that was not read, may say that it was no win or not for the belt."""
    remarks = [match.notes, *row.unread]
    doubts = [cell for cell in remarks if _NO_WIN.search(name_key(cell))]
    doubts += [cell for cell in row.unread if _NO_WIN_AS_A_RESULT.search(name_key(cell))]
    if doubts and not match.no_contest:
        labels = {"win": f"{match.winner} won", "draw": "Neither won", "loss": f"{match.loser} won"}
        asked = f"Row {row.number}: was {quoted(doubts[0])} a win for {match.winner}?"
        answer = asker.ask(f"result-{row.number}", asked, labels)
        match = _turned_round(match) if answer == "loss" else replace(match, no_contest=answer == "draw")
    doubts = [cell for cell in remarks if _NON_TITLE.search(name_key(cell))]
    if doubts and match.titles != () and not match.no_contest:
        labels = {"yes": "Belts were at stake", "no": "No belt was at stake"}
        asked = f"Row {row.number} says {quoted(doubts[0])}. Could a belt be won or defended in it?"
        if asker.ask(f"belts-{row.number}", asked, labels) == "no":
            return replace(match, titles=())
    return match


def _turned_round(match: LoggedMatch) -> LoggedMatch:
    swapped = {}
    for ending in ("", "_player", "_purse"):
        swapped[f"winner{ending}"] = getattr(match, f"loser{ending}")
        swapped[f"loser{ending}"] = getattr(match, f"winner{ending}")
    return replace(match, **swapped)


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
        raise row.refusal(column, "name both wrestlers. A draw has yes in a column headed no_contest.")
    return _CHAMPIONS_MARK.sub("", _name(row, column))


def _number(row: Row, column: str, most: int, least: int = 0) -> int | None:
    if not _given(row, column):
        return None
    number = read_number(_AROUND_A_ROUND.sub("", row.cells[column]))
    if number is None or not least <= number <= most:
        raise row.refusal(column, f"it must be a whole number from {least} to {most}.")
    return number


def _round(row: Row) -> int | None:
    return _number(row, "round", _MOST_ROUNDS, least=1)


def _titles(row: Row, belts: set[str]) -> tuple[str, ...]:
    cell = row.cells["title"]
    if name_key(cell) in belts:
        return (cell,)
    if not _given(row, "title") or name_key(cell) in _NO_BELT or _NON_TITLE.search(name_key(cell)):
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


def _in_rounds(night: LoggedNight, asker: Asker) -> list[LoggedNight]:
    """A blank round is the one above. With none at all, a round is as many matches as there are players."""
    size, stated = len(players_of(night)), any(match.round for match in night.matches)
    nights, number = [replace(night, matches=[], states_rounds=stated)], 1
    for count, match in enumerate(night.matches):
        if match.round and match.round < number:
            labels = {"sort": "Sort the night by round", "night": "Another night begins here"}
            asked = f"Row {match.row}: round {match.round} follows round {number}. Is this the same night?"
            if asker.ask(f"round-{match.row}", asked, labels) == "night":
                nights.append(replace(nights[0], matches=[]))
        number = (match.round or number) if stated else count // size + 1
        nights[-1].matches.append(replace(match, round=number))
    for each in nights:
        each.matches.sort(key=lambda match: match.round or 0)
    return nights
