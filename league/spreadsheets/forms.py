"""A spreadsheet sent from a phone or a laptop, and the answers given in its preview."""

import base64
import binascii
import zlib
from typing import Any

from django import forms

from league.names import storable
from league.spreadsheets.formats.web_page import has_table
from league.spreadsheets.layout import MOST_BYTES
from league.web.fields import Form, Name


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
    # The previewed file, which the page hands back to be imported. A server keeps nothing in between.
    previewed = forms.CharField(required=False, widget=forms.HiddenInput)
    # What each tap in the preview has answered so far.
    steps = forms.JSONField(required=False, widget=forms.HiddenInput)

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
        else:
            self.add_error("file", "Choose a file, or paste some rows.")

    def clean_steps(self) -> list[dict[str, str]]:
        steps = self.cleaned_data["steps"] or []
        if not isinstance(steps, list) or not all(isinstance(step, dict) for step in steps):
            raise forms.ValidationError("The answers did not arrive whole. Choose the file again.")
        if step := self.new_answers():
            steps.append(step)
        steps = steps[:-1] if "take_back" in self.data else steps
        return [{storable(key): storable(str(value)) for key, value in step.items()} for step in steps]

    def new_answers(self) -> dict[str, str]:
        """Each field that differs from what the page showed, and the answer that was tapped."""
        step = {}
        for name, value in self.data.items():
            key = name.removeprefix("set:")
            if name != key and storable(value) != storable(self.data.get(f"was:{key}", "")):
                step[key] = value
        key, _, value = self.data.get("answer", "").partition("=")
        return step | {key: value} if key else step

    def is_confirmed(self) -> bool:
        """Nothing is imported in a way that has not been previewed."""
        looks_again = self.new_answers() or {"again", "edit", "take_back", "kind"} & self.data.keys()
        return bool(self.cleaned_data["previewed"]) and not looks_again

    def answers(self) -> dict[str, str]:
        """In the order given, since a later choice of column outranks an earlier one."""
        answers = {"title": self.cleaned_data.get("title", "")}
        for step in self.cleaned_data["steps"]:
            answers = {key: value for key, value in answers.items() if key not in step} | step
        return answers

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
