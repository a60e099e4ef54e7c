"""Saving what the builder has made."""

from typing import Any

from django import forms

from league.forms.corrections import Reason
from league.forms.fields import Form
from league.models import Named
from league.records.cards.decks import deck_of
from league.refusal import Refusal
from league.rules.effects.editing import unnamed_spot
from league.rules.effects.reading import check_count, read_effect


class EffectForm(Form):
    effect = forms.CharField(required=False)
    # The stored sentence that it replaces. Blank for a new one.
    was = forms.CharField(required=False, strip=False)
    remove = forms.BooleanField(required=False)

    def __init__(self, data: Any, *, row: Named, with_reason: bool = False) -> None:
        super().__init__(data)
        self.row = row
        if with_reason:
            self.fields["reason"] = Reason("Like “misread the sticker”")

    def checked_sentence(self) -> str:
        """As it is stored, or blank for a removal."""
        data = self.cleaned_data
        if data["remove"]:
            return ""
        if not data["effect"]:
            raise Refusal("Tap what happens first.")
        effect = read_effect(data["effect"])
        if spot := unnamed_spot(effect):
            raise Refusal(f"Tap which {spot.slot} it is first.")
        if not data["was"]:
            fields = deck_of(self.row).effect_fields.values()
            check_count(1 + sum(len(getattr(self.row, field)) for field in fields))
        return str(effect)
