"""Choosing a backup or a snapshot to restore."""

from typing import Any

from django import forms

from league.models import Campaign
from league.refusal import Refusal
from league.web.fields import Form, Option, Tap

_SAFETY_NET = "A snapshot of it is saved first"
# As `told`, from a page that has asked in its own way.
TOLD_ALREADY = "already"


class BackupFileForm(Form):
    # No `accept`: iPhones grey out a file whose type they do not know.
    file = forms.FileField(
        label="Backup file",
        help_text="Its name ends in .ringside.",
        error_messages={"required": "Choose a backup file.", "empty": "That file is empty."},
    )
    told = forms.CharField(required=False, widget=forms.HiddenInput)

    def check_told(self, warning: str) -> None:
        """Stops once to give the warning. htmx leaves the chosen file in the page, to be sent again."""
        if warning and self.cleaned_data["told"] not in (warning, TOLD_ALREADY):
            self.data = {**dict(self.data.items()), "told": warning}
            self.fields["file"].widget.attrs["hx-preserve"] = "true"
            raise Refusal(f"{warning} To go ahead, tap Restore again.")


class UploadBackupForm(BackupFileForm):
    as_copies = Tap(
        "If the same campaign is here already",
        [
            Option("replace", "Replace it", False, _SAFETY_NET),
            Option("copy", "Keep both", True, "The backup is added as a copy"),
        ],
        initial="replace",
    )


class RestoreSnapshotForm(Form):
    def __init__(self, data: Any, *, replaces: Campaign | None) -> None:
        super().__init__(data)
        if replaces:
            options = [
                Option("replace", "Go back to it", False, f"Replaces {replaces.name}. {_SAFETY_NET}"),
                Option("copy", "Keep both", True, "The snapshot is added as a copy"),
            ]
            self.fields["as_copies"] = Tap("How?", options, initial="replace")
