"""Choosing a card set's file."""

from typing import Any

from django import forms

from league.cards.card_sets.reader import MOST_BYTES, CardSet, read_card_set
from league.refusal import Refusal
from league.web.fields import Form


class CardSetField(forms.FileField):
    """An uploaded card set, cleaned to what `import_card_set` takes."""

    def __init__(self, label: str, **kwargs: Any) -> None:
        errors = {"required": "Choose a file first.", "empty": "That file is empty."}
        super().__init__(label=label, error_messages=errors, **kwargs)

    def clean(self, data: Any, initial: Any = None) -> CardSet | None:
        if not (file := super().clean(data, initial)):
            return None
        try:
            return read_card_set(file.read(MOST_BYTES + 1))
        except Refusal as refusal:
            raise forms.ValidationError(f"{file.name}: {refusal}") from None


class CardSetForm(Form):
    file = CardSetField(
        "Add a set’s cards", help_text="Cards of the same name are updated. One Undo takes it back."
    )
