"""Photos and spreadsheets sent from a phone or a laptop."""

import base64
import binascii
import zlib
from typing import Any

from django import forms

from league.exchange.spreadsheets import MOST_BYTES
from league.exchange.spreadsheets.formats.web_page import has_table
from league.forms.fields import Form, Name


class PhotoForm(Form):
    photo = forms.FileField(
        label="Take or choose a photo",
        help_text="JPEG, PNG, WebP or HEIC. It is cropped and made small, and its location is not kept.",
        widget=forms.FileInput({"accept": "image/*,.heic,.heif"}),
        error_messages={"required": "Choose a photo first.", "empty": "That file is empty."},
    )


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
