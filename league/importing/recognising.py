"""Telling what a file is from its contents. The reader of that kind then checks it."""

import re
from contextlib import suppress
from enum import Enum, auto

from league.backups.layout import MANIFEST, SUFFIX
from league.cards.card_sets.reader import LISTS
from league.decoding import Undecodable, decode
from league.refusal import Refusal
from league.spreadsheets.columns import KINDS, required_columns
from league.spreadsheets.layout import is_workbook, lay_out
from league.spreadsheets.questions import Asker

# Keys are looked for as text, so that a file with a mistake still reaches the reader that can name it.
_KEY = r"""(?im)(?:^[ \t\xa0]*|[{,]\s*)["']?(%s)["']?[ \t]*:"""
_SHEET_KEY = re.compile(_KEY % "players|date|draft|rounds|game|bouts")
_CARD_LIST = re.compile(_KEY % "|".join([*LISTS, "belts"]) + r"\s*(?:#[^\n]*\n\s*)*(?:[-\[{]|[^\n:,\t]+:\s)")
# Any kind of table may have these, though only some kinds read them.
_COMMON_COLUMNS = ("notes", "number", "retired")


class FileType(Enum):
    BACKUP = auto()
    SCORE_SHEET = auto()
    CARD_SET = auto()
    TABLE = auto()


def file_type(data: bytes, name: str = "") -> FileType:
    """The start of the file is enough. Whatever is nothing else is tried as a table."""
    start = data[:64]
    is_archive = is_workbook(data) and (b"campaigns/" in start or MANIFEST.encode() in start)
    if is_archive or name.lower().endswith(SUFFIX):
        return FileType.BACKUP
    with suppress(Refusal):
        text = "" if is_workbook(data) else decode(data)
        keys = {key.lower() for key in _SHEET_KEY.findall(text)}
        if len(keys) > 1 and keys & {"players", "rounds", "bouts"}:
            return FileType.SCORE_SHEET
        if _CARD_LIST.search(text):
            return FileType.CARD_SET
    return FileType.TABLE


def table_kinds(data: bytes) -> tuple[str | None, list[str]]:
    """The table's kind, if its headings leave no doubt, and every kind with the likeliest first.

    They leave no doubt when just one kind reads a heading that no other does.
    """
    read, refusals = {}, []
    for kind in KINDS:
        try:
            read[kind] = _headings_read(data, kind)
        except Undecodable:
            # The preview asks which encoding it is.
            return None, list(KINDS)
        except Refusal as refusal:
            refusals.append(refusal)
    if not read:
        raise refusals[0]
    telling = []
    for kind, headings in read.items():
        others = [theirs for other, theirs in read.items() if other != kind]
        if headings.difference(*others):
            telling.append(kind)
    ranked = sorted(KINDS, key=lambda kind: -len(read.get(kind, ())))
    return telling[0] if len(telling) == 1 else None, ranked


def _headings_read(data: bytes, kind: str) -> set[str]:
    """Empty, unless the table has the columns that name a row of this kind."""
    layout = lay_out(data, kind, Asker({}))
    naming = ["winner", "loser"] if kind == "matches" else required_columns(kind)
    if not all(column in layout.places for column in naming):
        return set()
    headings = set()
    for column, indexes in layout.places.items():
        if column not in _COMMON_COLUMNS:
            headings |= {layout.header[index].strip() for index in indexes}
    return headings - {""}
