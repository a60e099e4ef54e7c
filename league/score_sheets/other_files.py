"""Naming a file that was given as one thing and is plainly another."""

import re
from collections.abc import Iterable

from league.backups.layout import MANIFEST
from league.names import name_key
from league.refusal import Refusal

SCORE_SHEET = "a score sheet"
SPREADSHEET = "a spreadsheet"

_PLAY_LOG = "another app’s play log"
_BACKUP = "a Ringside backup"
_ADVICE = {
    _PLAY_LOG: "It says who played which game, but has no wrestling matches for Ringside to record.",
    _BACKUP: "Restore it from Backups, or with “ringside restore”.",
    SPREADSHEET: "Bring it in under More, Import, or import it as matches, titles or a kind of card.",
    SCORE_SHEET: "Bring it in under More, Import, or import it as a sheet.",
}
_BY_FIRST_BYTES = {
    b"%PDF-": "a PDF",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
}
# Only the start of a file is searched.
_LOOKED_AT = 1 << 16

_GAME = {"game", "gamename", "boardgame", "gametitle", "objectname"}
_GAME_ID = {"bggid", "objectid", "gameid", "playid", "gamerefid", "bggplayid"}
_PLAYERS = re.compile(r"players?\d*(?:user)?(?:names?|scores?)?|scores?|quantity|plays")
_PLAYS_KEY = re.compile(r'"(?:plays"\s*:\s*\[\s*\{|(?:playerScores|playDate|gameRefId|bggId)"\s*:)')
_SHEET_KEY = re.compile(r'(?m)(?:^|[{,]\s*")(players|draft|rounds|bouts)"?:')


def refuse_other_file(data: bytes, wanted: str) -> None:
    """By its first bytes. `wanted` is SCORE_SHEET or SPREADSHEET."""
    found = next((what for start, what in _BY_FIRST_BYTES.items() if data.startswith(start)), "")
    if data.startswith(b"PK\x03\x04"):
        if MANIFEST.encode() in data:
            found = _BACKUP
        elif b"xl/workbook" in data or b"opendocument.spreadsheet" in data:
            found = SPREADSHEET
        elif b"word/document.xml" in data:
            found = "a Word document"
    _refuse(found, wanted)


def refuse_other_text(text: str, wanted: str) -> None:
    """A spreadsheet's reader asks only once it has found no header, since a cell may hold anything."""
    start = text[:_LOOKED_AT].lstrip()
    if start.startswith("<"):
        if "<plays" in start:
            _refuse(_PLAY_LOG, wanted)
    elif start.startswith(("{", "[")) and _PLAYS_KEY.search(text):
        _refuse(_PLAY_LOG, wanted)
    elif len(set(_SHEET_KEY.findall(start))) > 1:
        _refuse(SCORE_SHEET, wanted)
    elif headings := _headings(text):
        refuse_play_log(headings, wanted)
        _refuse(SPREADSHEET, wanted)


def refuse_play_log(headings: Iterable[str], wanted: str) -> None:
    """A table of plays names a game and its players in each row, and no loser."""
    keys = {re.sub(r"[\W_]", "", name_key(heading)) for heading in headings}
    has_players = any(map(_PLAYERS.fullmatch, keys))
    if "loser" not in keys and keys & (_GAME | _GAME_ID) and (has_players or {"date", "playid"} <= keys):
        _refuse(_PLAY_LOG, wanted)


def _headings(text: str) -> list[str]:
    """Of a table. A text that lists its players as a score sheet does has none."""
    if re.search(r"(?i)players['\"]? *:", text):
        return []
    lines = [line for line in text.splitlines()[:30] if not re.match(r"[ {-]*\w+: |\s*#(?![\t,;|])", line)]
    if lines[:1] and name_key(lines[0]) in ("name", "champion"):
        return lines[:1]
    rows = [cells for line in lines if len(cells := re.split(r"[\t,;|]", line)) > 1]
    if len(rows) < 2:
        return []
    return next((cells for cells in rows if len(cells) > 2), rows[0])


def _refuse(found: str, wanted: str) -> None:
    if found and found != wanted:
        raise Refusal(f"This is {found}, not {wanted}. {_ADVICE.get(found, '')}".strip())
