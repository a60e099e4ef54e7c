"""Asking about a logged match that may have been no win, or not for a belt."""

import re
from dataclasses import replace

from league.names import match_key, name_key
from league.spreadsheets.grid import quoted, shape_of
from league.spreadsheets.match_logs.belts import Holders, said_to_be_kept, with_champions
from league.spreadsheets.match_logs.rows import DRAWN, NEITHER, NON_TITLE, LoggedMatch, MatchRow, remarks_of
from league.spreadsheets.questions import LEAVE_OUT, Asker

# What casts doubt on a win. A note may well speak of a big draw, or of a tie-break.
_NO_WIN = re.compile(
    rf"\b(?:{NEITHER}|time[- ]limit|(?:in|to|as|was) (?:a )?(?:draw|tie)|they drew|\d+[ -]?min\w* draw"
    r"|no (?:result|winner|decision|finish)|(?:nobody|no one|neither) won"
    r"|thrown out|broadway|stalemate)\b(?!: no)"
    rf"|(?:^(?:an? )?|\(|- )(?:{DRAWN})(?:$|[.!,;)]|:(?! no)| [-(]| after)|\b(?:{DRAWN}): yes"
)
_NO_WIN_AS_A_RESULT = re.compile(rf"\b(?:{DRAWN}|abandoned)\b(?![- ]?break)|^(?:d|l|lo(?:ss|st))$")
_RESULTS = re.compile(r"\b(?:result|outcome|finish|decision|ending|ended|status|method|how|w/l)\b")
# In a column of results, anything else is asked about.
_A_WIN = re.compile(
    r"\b(?:w|wins?|won|victory|def|defeat\w*|beats?|pin\w*|fall|sub|submi\w+|tap\w*"
    r"|roll[- ]?up|t?ko|knock ?out"
    r"|dq|disqualifi\w+|co|count[- ]?out|forfeit|stoppage|decision|escape\w*|tie[- ]?break\w*|clean|title"
    r"|retain\w*|defen\w+|new champ\w*|played|complete\w*|final|done)\b"
)
_FOR_NO_BELT = re.compile(
    rf"(?:{NON_TITLE})(?!: no)|^(?:exhibition|friendly)(?: match)?(?:: yes)?$"
    r"|^(?:for )?(?:the )?(?:title|belt|championship)(?: match| bout| at stake| on the line)?: no"
)


def check_corners(rows: list[MatchRow], asker: Asker) -> None:
    """A row may have its wrestlers and its players in each other's columns."""
    all_wrestlers: set[str] = set()
    all_players: set[str] = set()
    for row, _, _, match in rows:
        wrestlers = {match_key(match.winner), match_key(match.loser)}
        players = {match_key(match.winner_player), match_key(match.loser_player)}
        if wrestlers & (all_players - all_wrestlers) and players & (all_wrestlers - all_players):
            cause = "this row has a player among its wrestlers, and a wrestler among its players."
            asker.ask(f"row-{row.number}", f"Row {row.number}: {cause}", {"keep": "It is right"} | LEAVE_OUT)
        else:
            all_wrestlers |= wrestlers
            all_players |= players


def with_true_results(rows: list[MatchRow], asker: Asker) -> list[MatchRow]:
    """A note, or a column that was not read, may say that a match was no win or not for a belt."""
    # Words that are only unfamiliar, such as a finishing move, are asked about once.
    wins: set[str] = set()
    return [each._replace(match=_at_stake(_as_it_ended(each, wins, asker), each, asker)) for each in rows]


def check_belts(played: list[MatchRow], holders: Holders, asker: Asker) -> list[MatchRow]:
    """A champion who loses may be said to keep the belt, as after a disqualification."""
    checked = []
    for each, champions in with_champions(played, holders):
        if words := said_to_be_kept(each, champions):
            asked = f"Row {each.row.number} says {quoted(words)}. Did {each.match.winner} win the belt?"
            labels = {"yes": f"{each.match.winner} won it", "no": f"{each.match.loser} kept it"}
            if asker.ask(f"belts-{each.row.number}", asked, labels) == "no":
                each = each._replace(match=replace(each.match, titles=()))
        checked.append(each)
    return checked


def _as_it_ended(each: MatchRow, wins: set[str], asker: Asker) -> LoggedMatch:
    row, match = each.row, each.match
    doubts = [remark for remark in remarks_of(row) if _NO_WIN.search(name_key(remark))]
    doubts += [cell for cell in row.unread.values() if _NO_WIN_AS_A_RESULT.search(name_key(cell))]
    results = [cell for heading, cell in row.unread.items() if _RESULTS.search(name_key(heading))]
    unfamiliar = [cell for cell in results if cell not in wins and not _tells_of_a_win(cell, match)]
    if match.no_contest or not (doubts or unfamiliar):
        return match
    labels = {"win": f"{match.winner} won", "draw": "Neither won", "loss": f"{match.loser} won"}
    asked = f"Row {row.number}: was {quoted((doubts or unfamiliar)[0])} a win for {match.winner}?"
    answer = asker.ask(f"result-{row.number}", asked, labels)
    if answer == "draw":
        return replace(match, no_contest=True, titles=match.titles and ())
    if answer == "win" and not doubts:
        wins.update(unfamiliar)
    return _turned_round(match) if answer == "loss" else match


def _tells_of_a_win(cell: str, match: LoggedMatch) -> bool:
    said = name_key(cell)
    if re.search(r"\b(?:no|not|double|both)\b", said):
        return False
    return shape_of(cell) != "text" or name_key(match.winner) in said or bool(_A_WIN.search(said))


def _at_stake(match: LoggedMatch, each: MatchRow, asker: Asker) -> LoggedMatch:
    doubts = [remark for remark in remarks_of(each.row) if _FOR_NO_BELT.search(name_key(remark))]
    if not doubts or match.titles == () or match.no_contest:
        return match
    labels = {"yes": "Belts were at stake", "no": "No belt was at stake"}
    asked = f"Row {match.row} says {quoted(doubts[0])}. Could a belt be won or defended in it?"
    return replace(match, titles=()) if asker.ask(f"belts-{match.row}", asked, labels) == "no" else match


def _turned_round(match: LoggedMatch) -> LoggedMatch:
    swapped = {}
    for ending in ("", "_player", "_purse"):
        swapped[f"winner{ending}"] = getattr(match, f"loser{ending}")
        swapped[f"loser{ending}"] = getattr(match, f"winner{ending}")
    return replace(match, **swapped)
