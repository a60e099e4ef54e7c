"""A spreadsheet sent from a phone or a laptop, and saying what each of its columns holds."""

import base64
import binascii
import hashlib
import zlib
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from django import forms
from django.http import QueryDict

from league.refusal import Refusal
from league.spreadsheets.columns import COLUMNS, LISTS, Choices, likeness, required_columns
from league.spreadsheets.formats.web_page import has_table
from league.spreadsheets.layout import MOST_BYTES, Heading, lay_out
from league.web.fields import Form, Name

_LABELS = {"end": "Date lost", "reign": "Times held", "number": "Reign number", "title": "Belt"}
_NO_HEADER = "no header"


class SpreadsheetForm(Form):
    file = forms.FileField(
        label="A file",
        required=False,
        help_text="Excel (.xlsx), CSV or TSV, up to 5 MB.",
        error_messages={"empty": "The file is empty."},
    )
    rows = forms.CharField(
        label="Or paste a table or a list",
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 5, "wrap": "off", "spellcheck": "false", "data-takes-html": True}),
    )
    # The pasted table as the clipboard had it, and the text that it put in the box.
    html = forms.CharField(required=False, widget=forms.HiddenInput)
    html_text = forms.CharField(required=False, widget=forms.HiddenInput)
    # A refused file, so that its columns can be chosen without choosing it again.
    kept = forms.CharField(required=False, widget=forms.HiddenInput)
    # The previewed file, which the page hands back to be imported. A server keeps nothing in between.
    previewed = forms.CharField(required=False, widget=forms.HiddenInput)

    def __init__(self, data: Any, files: Any, *, kind: str, title: str = "") -> None:
        super().__init__(data, files, initial={"title": title})
        if kind == "titles":
            self.fields["title"] = Name(
                "Belt", required=False, attrs={"list": "belts"}, help_text="Not needed if a column names it."
            )

    def clean(self) -> None:
        given = self.cleaned_data
        if self.errors:
            return
        if given["previewed"]:
            given["data"] = _unpacked(given["previewed"])
        elif given["file"] and given["rows"].strip():
            self.add_error("rows", "Give a file or pasted rows, not both.")
        elif given["file"]:
            # One byte over is enough for the import to refuse it.
            given["data"] = given["file"].read(MOST_BYTES + 1)
        elif given["rows"].strip():
            is_unedited = given["rows"].strip().splitlines() == given["html_text"].splitlines()
            pasted = given["html"] if is_unedited and has_table(given["html"]) else given["rows"]
            given["data"] = pasted.encode("utf-8-sig")
        elif given["kept"]:
            given["data"] = _unpacked(given["kept"])
        else:
            self.add_error("file", "Choose a file, or paste some rows.")

    def pasted_html(self) -> str:
        """If that is what is read in place of the rows."""
        given = self.cleaned_data
        text = given.get("data", b"").decode("utf-8-sig", "replace") if given.get("rows", "").strip() else ""
        return text if has_table(text) else ""

    def packed(self) -> str:
        return base64.urlsafe_b64encode(zlib.compress(self.cleaned_data["data"])).decode()


def _unpacked(text: str) -> bytes:
    try:
        return zlib.decompressobj().decompress(base64.urlsafe_b64decode(text), MOST_BYTES + 1)
    except (binascii.Error, ValueError, zlib.error):
        raise forms.ValidationError("The previewed file did not arrive whole. Choose it again.") from None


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
