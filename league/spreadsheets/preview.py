"""What the preview shows of a file: its questions, its outcome, its columns and its rows."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from league.decoding import accented_names, decode, is_unicode
from league.refusal import Refusal
from league.spreadsheets.columns import COLUMNS, label_of
from league.spreadsheets.layout import is_workbook
from league.spreadsheets.newcomers import Outcome
from league.spreadsheets.questions import Answers, Option, Question
from league.spreadsheets.sheet import Sheet

_MOST_ASKED = 10
_MOST_ROWS = 50
_ENCODINGS = {
    "cp1252": "Windows",
    "mac_roman": "Mac",
    "cp850": "DOS",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp932": "Japanese",
    "utf_16_le": "UTF-16",
    "utf_16_be": "UTF-16",
}
_FOR_ALL = {
    ("name", "new"): "All these names are new",
    ("result", "draw"): "Nobody won any of these",
    ("belts", "no"): "None of these was for a belt",
    ("night", "replace"): "Replace all these nights",
    ("night", "skip"): "Leave all these nights out",
    ("text", "keep"): "Keep all these as written",
    ("year", "past"): "All these are in the past",
    ("cities", "joined"): "Each is a city and where it is",
}


class Column(NamedTuple):
    key: str
    heading: str
    example: str
    field: str


@dataclass
class Preview:
    # The number of the row that is open to be put right.
    editing: int | None
    sheet: Sheet | None = None
    questions: Sequence[Question] = ()
    refusal: str = ""
    outcome: Outcome | None = None

    def first_questions(self) -> Sequence[Question]:
        return self.questions[:_MOST_ASKED]

    def answers_for_all(self) -> list[Option]:
        """Where many questions could have the same one."""
        offered: Counter[tuple[str, str]] = Counter()
        for question in self.questions:
            offered.update((key.partition("-")[0], value) for key, value, _ in question.options)
        return [Option(*answer, label) for answer, label in _FOR_ALL.items() if offered[answer] > 2]

    def fields(self) -> list[tuple[str, str]]:
        return [(column, label_of(column)) for column in COLUMNS[self.sheet.kind]] if self.sheet else []

    def columns(self) -> list[Column]:
        """None until it is known which row is the header."""
        keys = {option.key for question in self.questions for option in question.options}
        if self.sheet is None or keys & {"header", "table"}:
            return []
        layout, columns = self.sheet.layout, []
        for index, heading in enumerate(layout.header):
            example = next(filter(None, layout.cells_at(index)), "")
            if example or heading.strip():
                field = layout.field_at(index) or "none"
                columns.append(Column(f"column:{index + 1}", layout.heading(index), example[:80], field))
        return columns

    def rows(self) -> list[tuple[int, list[Option]]]:
        """The first ones, each with its number and its cells."""
        rows = self.sheet.rows[:_MOST_ROWS] if self.sheet else []
        return [(row.number, list(map(row.to_retype, row.cells))) for row in rows]

    def more_rows(self) -> int:
        return max(len(self.sheet.rows) - _MOST_ROWS, 0) if self.sheet else 0

    def cells_to_edit(self) -> list[Option]:
        row = (
            next((row for row in self.sheet.rows if row.number == self.editing), None) if self.sheet else None
        )
        return list(map(row.to_retype, row.cells)) if row else []


def encodings_to_offer(data: bytes, answers: Answers) -> list[Option]:
    """For a file that is not Unicode, how its accented names come out in each. The one in use is first."""
    if is_workbook(data) or is_unicode(data):
        return []
    offered: dict[str, Option] = {}
    for encoding in sorted(_ENCODINGS, key=lambda name: name != answers.get("encoding")):
        if encoding.startswith("utf") != (b"\0" in data):
            continue
        with suppress(Refusal):
            text = decode(data, encoding)
            names = ", ".join(accented_names(text)[:6]) or text[:30]
            offered.setdefault(names, Option("encoding", encoding, f"{_ENCODINGS[encoding]}: {names}"))
    return list(offered.values())
