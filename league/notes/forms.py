"""Forms for notes. The action checks their lengths, so every way in says the same."""

from typing import Any

from django import forms

from league.models.campaigns import ARTICLE_LENGTH, REMARK_LENGTH, SHOW_NAME_LENGTH
from league.names import storable
from league.web.fields import Form


class Remark(forms.CharField):
    def __init__(self, label: str, hint: str, *, rows: int = 3, most: int = REMARK_LENGTH) -> None:
        area = forms.Textarea({"rows": rows, "placeholder": hint, "maxlength": most, "dir": "auto"})
        super().__init__(label=label, required=False, widget=area)


def promo_field() -> Remark:
    return Remark("Promo", "What the challenger said, in character")


class NotesForm(Form):
    """Each text is sent with what it was at first, so only what was changed is saved."""

    def __init__(self, data: Any, *, topic: object) -> None:
        texts = [name for name, field in self.base_fields.items() if isinstance(field, forms.CharField)]
        self.stored = {name: getattr(topic, name) for name in texts}
        super().__init__(data, initial=self.stored)
        for name, text in self.stored.items():
            self.fields[f"{name}_was"] = forms.CharField(
                required=False, initial=text, widget=forms.HiddenInput
            )

    def changed_notes(self) -> dict[str, Any]:
        """By column, without any that were not sent."""
        sent = (name for name in self.base_fields if name in self.data)
        return {name: self.cleaned_data[name] for name in sent if not self._is_untouched(name)}

    @property
    def written_meanwhile(self) -> list[tuple[str, str]]:
        """What others have put in place of the texts that this form was drawn with, by label."""
        return [
            (str(self.fields[name].label), text)
            for name, text in self.stored.items()
            if text and self._was(name) not in (None, text)
        ]

    def _was(self, name: str) -> str | None:
        was = self.data.get(f"{name}_was")
        return None if was is None else storable(was)

    def _is_untouched(self, name: str) -> bool:
        return self._was(name) == storable(self.data[name])


class MatchNotesForm(NotesForm):
    note = Remark("Note", "What happened out there?")
    # 0 clears them.
    stars = forms.IntegerField(required=False, widget=forms.HiddenInput)


class PromoForm(NotesForm):
    promo = promo_field()


class NightNotesForm(NotesForm):
    show_name = forms.CharField(
        label="Show name",
        required=False,
        widget=forms.TextInput(
            {"maxlength": SHOW_NAME_LENGTH, "autocomplete": "off", "autocapitalize": "words", "dir": "auto"}
        ),
    )
    write_up = Remark("Write-up", "The night, as the newsletter would tell it", rows=10, most=ARTICLE_LENGTH)


class BiographyForm(NotesForm):
    biography = Remark("Biography", "Where they came from, and what they want", rows=10, most=ARTICLE_LENGTH)
