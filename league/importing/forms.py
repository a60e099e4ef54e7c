"""Whatever was handed over: one file, several score sheets, or something pasted."""

from typing import Any

from django import forms

from league.importing.recognising import FileType, file_type
from league.score_sheets.forms import SeveralFiles
from league.spreadsheets.forms import SpreadsheetForm

# More than any score sheet or card set may be.
_LOOKED_AT = 1 << 20


class _LastOfSeveral(SeveralFiles):
    def value_from_datadict(self, data: Any, files: Any, name: str) -> Any:
        return files.get(name)


class ImportForm(SpreadsheetForm):
    """Cleans to the `type` of what it was given. A table's own form reads the same fields."""

    file = forms.FileField(
        label="A file",
        required=False,
        widget=_LastOfSeveral,
        error_messages={"empty": "The file is empty."},
    )

    def __init__(self, data: Any, files: Any) -> None:
        super().__init__(data, files, kind="", title="")
        self.fields["rows"].label = "Or paste it"

    def clean(self) -> None:
        super().clean()
        if self.errors:
            return
        types = set()
        files = self.uploads()
        for file in files:
            file.seek(0)
            types.add(file_type(file.read(_LOOKED_AT), file.name))
            file.seek(0)
        if len(files) > 1 and types != {FileType.SCORE_SHEET}:
            self.add_error("file", "Only score sheets can go in together. Import the others one at a time.")
        pasted = self.cleaned_data["rows"][:_LOOKED_AT]
        self.cleaned_data["type"] = types.pop() if types else file_type(pasted.encode("utf-8-sig"))

    def keep_file(self) -> None:
        """Has htmx leave the chosen file in the page, to be sent again with the answer to a question."""
        self.fields["file"].widget.attrs["hx-preserve"] = "true"

    def uploads(self) -> list[Any]:
        return self.files.getlist("file") if self.files else []
