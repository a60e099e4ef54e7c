"""The effects columns of a deck's spreadsheet."""

import re
from collections.abc import Mapping
from difflib import get_close_matches
from typing import Any

from league.exchange.spreadsheets.sheet import Row, Sheet
from league.models import Named
from league.records.cards.decks import Deck
from league.refusal import Refusal
from league.rules.effects.reading import check_count, read_effects
from league.rules.effects.vocabulary import ACTIONS, CHOICES

_OPENINGS = {
    *CHOICES["who"],
    *CHOICES["about"],
    *("may", "agreed", "once", "for"),
    *(phrase.wording.split()[0] for phrase in ACTIONS.values()),
}


def read_cell(row: Row, column: str) -> list[str]:
    try:
        return read_effects(row.cells[column])
    except Refusal as refusal:
        raise Refusal(f"Row {row.number}, {column}: {refusal}") from None


def check_total(row: Row, deck: Deck[Any], card: Named, values: Mapping[str, Any]) -> None:
    """A wrestler's three spaces count together, with any that the file leaves alone."""
    columns = deck.effect_fields.values()
    if any(column in values for column in columns):
        try:
            check_count(sum(len(values.get(column, getattr(card, column))) for column in columns))
        except Refusal as refusal:
            raise row.refusal("name", str(refusal)) from None


def prose_as_text(sheet: Sheet) -> Sheet:
    """People head a card's own words “Effects” too, and release 0.1.0 read that column as its text."""
    if "text" in sheet.columns or "effects" not in sheet.columns:
        return sheet
    cells = [cell for row in sheet.rows if (cell := row.cells["effects"])]
    if 2 * sum(map(_is_prose, cells)) <= len(cells):
        return sheet

    def renamed(column: str) -> str:
        return "text" if column == "effects" else column

    return Sheet(
        columns=list(map(renamed, sheet.columns)),
        rows=[Row(row.number, {renamed(c): cell for c, cell in row.cells.items()}) for row in sheet.rows],
        warnings=[
            *sheet.warnings,
            "The effects column holds the cards’ own words, so it was read as their text. "
            "Ringside does not carry those out.",
        ],
    )


def _is_prose(cell: str) -> bool:
    """A sentence with a slip in it still opens as an effect does, or is written as one: small, with no stop."""
    first = re.split(r"[\s,:]", cell.casefold().removeprefix("the "))[0]
    if get_close_matches(first, _OPENINGS, 1, 0.8):
        return cell[0].isupper() and cell.endswith((".", "!")) and not _is_readable(cell)
    return not cell[0].islower()


def _is_readable(cell: str) -> bool:
    try:
        read_effects(cell)
    except Refusal:
        return False
    return True
