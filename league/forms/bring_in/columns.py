"""Saying what each of a spreadsheet's columns holds."""

import hashlib
from contextlib import suppress
from dataclasses import dataclass

from django.http import QueryDict

from league.exchange.spreadsheets.columns import COLUMNS, LISTS, Choices, likeness, required_columns
from league.exchange.spreadsheets.layout import Heading, lay_out
from league.refusal import Refusal

_LABELS = {"end": "Date lost", "reign": "Times held", "number": "Reign number", "title": "Belt"}
_NO_HEADER = "no header"


@dataclass(frozen=True)
class ColumnChooser:
    headings: list[Heading]
    options: list[tuple[str, str]]
    has_header: bool
    # Whether the first row might be a row like the rest.
    asks_about_header: bool
    lacks_a_column: bool
    # Which file this was, and how it was read.
    shown: str


def column_chooser(data: bytes, kind: str, choices: Choices | None) -> ColumnChooser | None:
    """None for a file with no table in it."""
    with suppress(Refusal):
        layout = lay_out(data, kind, choices)
        headings = layout.headings()
        reading = [f"{heading.position}={heading.column}" for heading in headings]
        labels = [
            (column, _LABELS.get(column, column.replace("_", " ").capitalize())) for column in COLUMNS[kind]
        ]
        return ColumnChooser(
            headings=headings,
            options=[("", "Not read"), *labels],
            has_header=layout.has_header,
            asks_about_header=likeness(layout.header, kind).columns < 2,
            lacks_a_column=not layout.places.keys() >= set(required_columns(kind)),
            shown=",".join([_digest(data), *reading, *([] if layout.has_header else [_NO_HEADER])]),
        )
    return None


def chosen_columns(posted: QueryDict, data: bytes, kind: str) -> tuple[Choices | None, bool]:
    """With whether they differ from what the page showed. Choices made for another file do not count."""
    digest, *reading = posted.get("shown", "").split(",")
    if digest != _digest(data):
        return None, False
    pairs = (each.partition("=") for each in reading)
    shown = {int(at): column for at, _, column in pairs if at.isdecimal() and len(at) < 4}
    chosen = {at: posted.get(f"column_{at}", column) for at, column in shown.items()}
    had_header = _NO_HEADER not in reading
    has_header = {"headings": True, "row": False}.get(posted.get("first_row", ""), had_header)
    # A new choice takes its field from the column that had it.
    moved = {column for at, column in chosen.items() if column != shown[at]} - set(LISTS)
    known = {
        at: column if column in COLUMNS[kind] and not (column in moved and column == shown[at]) else ""
        for at, column in chosen.items()
    }
    return Choices(by_position=known, has_header=has_header), (chosen, has_header) != (shown, had_header)


def _digest(data: bytes) -> str:
    # A browser may change line endings on the way.
    return hashlib.sha256(data.replace(b"\r", b"")).hexdigest()[:16]
