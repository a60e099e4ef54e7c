"""Uploading score sheets."""

from typing import Any

from django import forms

from league.corrections.forms.nights import ReasonForm
from league.names import counting_order
from league.refusal import Refusal
from league.score_sheets.document import MOST_BYTES, sheet_text
from league.web.fields import Form


class SeveralFiles(forms.FileInput):
    allow_multiple_selected = True


class SheetsForm(Form):
    chosen = forms.Field(label="Files", required=False, widget=SeveralFiles)
    pasted = forms.CharField(
        label="Or paste one",
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 6, "spellcheck": "false", "autocapitalize": "off", "wrap": "off"}),
    )

    def clean(self) -> None:
        if not self.errors and not self.cleaned_data["chosen"] and not self.cleaned_data["pasted"].strip():
            self.add_error("chosen", "Choose a file, or paste a sheet.")

    def sheets(self) -> list[tuple[str, bytes]]:
        """Each one's name and content, with `night 2` before `night 10`."""
        files = sorted(self.cleaned_data["chosen"] or (), key=lambda file: counting_order(file.name))
        sheets = [(file.name, file.read(MOST_BYTES + 1)) for file in files]
        pasted = self.cleaned_data["pasted"]
        if pasted.strip():
            sheets.append(("Pasted sheet", pasted.encode("utf-8-sig")))
        return sheets


class ReplacementForm(ReasonForm, SheetsForm):
    chosen = forms.FileField(label="The corrected sheet", required=False)

    def __init__(self, data: Any, files: Any) -> None:
        super().__init__(data, files, example="a purse was mistyped")
        self.waive_reason()

    def clean(self) -> None:
        super().clean()
        if self.errors:
            return
        # A file wins over the text, which Back brings from the last preview.
        chosen, pasted = self.cleaned_data["chosen"], self.cleaned_data["pasted"]
        try:
            self.cleaned_data["text"] = sheet_text(chosen.read(MOST_BYTES + 1)) if chosen else pasted
        except Refusal as refusal:
            self.add_error("chosen", str(refusal))
