"""One form for every deck, built from the deck's fields."""

from typing import Any

from django import forms

from league.forms.fields import Form, Name, Option, Switch, Tap
from league.models import Campaign, Named, Sticker
from league.models.cards import MOST_DICE, TEXT_LENGTH
from league.names import split_list
from league.records.cards.box import known_cities, load_box
from league.records.cards.decks import Deck


class ListField(forms.CharField):
    def __init__(self, label: str, *, cities: tuple[str, ...] | None = None, **kwargs: Any) -> None:
        super().__init__(label=label, required=False, max_length=TEXT_LENGTH, **kwargs)
        self.cities = cities

    def prepare_value(self, value: Any) -> Any:
        return "; ".join(value) if isinstance(value, list) else value

    def clean(self, value: Any) -> list[str]:
        return split_list(super().clean(value), known_cities=self.cities)


class Count(forms.IntegerField):
    """A number that falls back to `blank` when left empty."""

    def __init__(self, label: str, low: int, high: int, *, blank: int | None, **kwargs: Any) -> None:
        super().__init__(label=label, required=False, min_value=low, max_value=high, initial=blank, **kwargs)
        self.blank = blank

    def clean(self, value: Any) -> int | None:
        number: int | None = super().clean(value)
        return self.blank if number is None else number


def card_field(name: str, campaign: Campaign) -> forms.Field:
    match name:
        case "skills":
            return ListField("Skills", help_text="For example: Power; Brawling")
        case "cities":
            cities = known_cities(load_box(campaign))
            return ListField("Cities", cities=cities, help_text="For example: Memphis, TN; Tulsa")
        case "ability" | "persona" | "item" | "text":
            label = "Text" if name == "text" else f"Printed {name}"
            lines = forms.Textarea({"rows": 2})
            return forms.CharField(label=label, required=False, max_length=TEXT_LENGTH, widget=lines)
        case "winner_dice" | "loser_dice":
            return Count(f"{name.removesuffix('_dice').title()}’s purse dice", 0, MOST_DICE, blank=None)
        case "spaces":
            return Count("Sticker spaces", 0, 20, blank=2)
        case "copies":
            return Count("Copies in the deck", 0, 99, blank=1)
        case "dice":
            return Count("More dice", -MOST_DICE, MOST_DICE, blank=0, help_text="Negative for fewer.")
        case "cash":
            return Count("More cash", -999, 999, blank=0, help_text="Added to each purse or take.")
        case "kind":
            return sticker_kind_field()
    return Name({"skill": "Gives a skill"}.get(name, name.title()), required=False)


class StickerKind(Tap):
    def clean(self, value: Any) -> str:
        return super().clean(value) or ""


def sticker_kind_field() -> Tap:
    kinds = (Option(kind, kind.title(), kind, tag=goes_on) for kind, goes_on in Sticker.GOES_ON.items())
    return StickerKind("Kind", kinds, required=False)


class CardForm(Form):
    name = Name("Name")

    def __init__(self, data: Any, *, campaign: Campaign, deck: Deck[Any], row: Named | None = None) -> None:
        shown = ("name", *deck.fields, "retired")
        super().__init__(data, initial={name: getattr(row, name) for name in shown} if row else None)
        self.fields.update({name: card_field(name, campaign) for name in deck.fields})
        if row:
            self.fields["retired"] = Switch("Retired: keep the history, but stop offering this at the table")
