from django import forms

from league.exchange.sheets.document import MOST_BYTES
from league.forms.fields import Form
from league.names import counting_order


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
        pasted = self.cleaned_data["pasted"]
        return [
            *((file.name, file.read(MOST_BYTES + 1)) for file in files),
            *([("Pasted sheet", pasted.encode("utf-8-sig"))] if pasted.strip() else []),
        ]
