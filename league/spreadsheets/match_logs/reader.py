"""From a log's rows to its nights. docs/reference/spreadsheets.md describes the file."""

import datetime
from dataclasses import dataclass, field, replace
from itertools import pairwise

from league.cards.queries.decks import BELTS
from league.models import Campaign
from league.names import each_once, name_key, tidy
from league.phrases import full_date
from league.spreadsheets.dates import read_dates
from league.spreadsheets.grid import shown
from league.spreadsheets.match_logs.belts import holders_before
from league.spreadsheets.match_logs.order import as_played
from league.spreadsheets.match_logs.results import check_belts, check_corners, with_true_results
from league.spreadsheets.match_logs.rows import NAMES, LoggedMatch, MatchRow, read_match
from league.spreadsheets.questions import Asker
from league.spreadsheets.sheet import Row

_WHOLE_DATE = "every match needs the whole date of its night, such as 2026-03-14."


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


def read_nights(campaign: Campaign, rows: list[Row], asker: Asker) -> list[LoggedNight]:
    """Oldest first, with every name as it is written."""
    if not (written := _match_rows(rows, set(BELTS.by_key(campaign)), asker)):
        return []
    check_corners(written, asker)
    holders = holders_before(campaign, min(each.date for each in written))
    written = with_true_results(written, asker)
    asker.pause()
    played = as_played(written, holders, asker)
    asker.settle()
    nights: dict[tuple[datetime.date, str], LoggedNight] = {}
    for _, date, label, match in check_belts(played, holders, asker):
        nights.setdefault((date, name_key(label)), LoggedNight(date, label)).matches.append(match)
    in_rounds = []
    for night in sorted(nights.values(), key=lambda night: night.date):
        in_rounds += _in_rounds(night, asker)
    asker.settle()
    return in_rounds


def players_of(night: LoggedNight) -> list[str]:
    """In the order that they first appear."""
    names = []
    for match in night.matches:
        names += [match.winner_player, match.loser_player]
    return each_once(names)


def _match_rows(rows: list[Row], belts: set[str], asker: Asker) -> list[MatchRow]:
    """In the file's order. A blank in the column `night` is the night above, if that has the same date."""
    dated_by = _with_their_date_rows(rows, asker.warnings)
    date_cells = {source.number: (source, "date") for _, source in dated_by}
    dates = dict(zip(date_cells, read_dates(list(date_cells.values()), asker), strict=True))
    found: list[MatchRow] = []
    for row, source in dated_by:
        if (date := dates[source.number].date) is None:
            raise source.refusal("date", _WHOLE_DATE)
        above = found[-1].label if found and found[-1].date == date else source.cells.get("night", "")
        label = tidy(row.cells.get("night", "") or above)
        found.append(MatchRow(row, date, label, read_match(row, belts)))
    asker.settle()
    return found


def _with_their_date_rows(rows: list[Row], warnings: list[str]) -> list[tuple[Row, Row]]:
    """Each match, and the row that has its date: its own, or the first of its night."""
    pairs, source = [], None
    for row in rows:
        if row.cells["date"]:
            source = row
        if any(row.cells[column] for column in NAMES):
            pairs.append((row, source or row))
        elif not row.has_only("date", "night"):
            cells = shown(list(row.cells.values()))
            warnings.append(f"Row {row.number}, {cells}, is not a match and was not read.")
    blank = next((row for row, _ in pairs if not row.cells["date"]), None)
    # Where a night's rows each have their date, one without has lost it.
    stated = [(row.cells["date"], row.cells.get("night")) for row, source in pairs if source is row]
    if blank and any(above == below for above, below in pairwise(stated)):
        raise blank.refusal("date", _WHOLE_DATE)
    return pairs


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
