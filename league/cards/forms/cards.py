"""The forms for a card of any deck: its fields, its renaming, an effect and a photo."""

from typing import Any

from django import forms

from league.cards.forms.tiles import CitiesField, PayoutField, SkillsField
from league.cards.queries.catalogue import Catalogue, load_catalogue
from league.cards.queries.decks import EVENTS, Deck, deck_of
from league.cards.queries.identity import former_names
from league.cards.skills import load_skills
from league.models import Campaign, Card, Named, Player, Sticker
from league.models.cards import MOST_DICE, MOST_IN_DECK, MOST_SPACES, MOST_STICKER_CASH, TEXT_LENGTH
from league.names import name_key, tidy
from league.refusal import Refusal
from league.rules.effects.editing import unnamed_spot
from league.rules.effects.reading import check_count, read_effect
from league.spaces import WRESTLER_SPACES
from league.web.fields import Form, Name, Option, Reason, Switch, Tap, Ticks

_PURSES = ("winner_dice", "loser_dice")


class Count(forms.IntegerField):
    """A number that falls back to `blank` when left empty."""

    def __init__(self, label: str, low: int, high: int, *, blank: int | None, **kwargs: Any) -> None:
        super().__init__(label=label, required=False, min_value=low, max_value=high, initial=blank, **kwargs)
        self.blank = blank

    def clean(self, value: Any) -> int | None:
        number: int | None = super().clean(value)
        return self.blank if number is None else number


class StickerKind(Tap):
    """Cleaned to a blank when none is tapped."""

    def __init__(self) -> None:
        kinds = [Option(kind, kind.title(), kind, tag=goes_on) for kind, goes_on in Sticker.GOES_ON.items()]
        super().__init__("Kind", kinds, required=False)

    def clean(self, value: Any) -> str:
        return super().clean(value) or ""


def card_field(name: str, campaign: Campaign, catalogue: Catalogue) -> forms.Field:
    """The field for one of a deck's columns."""
    if name == "text" or name in WRESTLER_SPACES:
        label = "Text" if name == "text" else f"Printed {name}"
        lines = forms.Textarea({"rows": 2, "placeholder": "As it is on the card"})
        return forms.CharField(label=label, required=False, max_length=TEXT_LENGTH, widget=lines)
    match name:
        case "skills":
            return SkillsField("Skills", load_skills(campaign), ask_icon=True)
        case "skill":
            return SkillsField("Gives a skill", load_skills(campaign), several=False)
        case "hometown" | "city" | "cities":
            return CitiesField(name.title(), catalogue, several=name == "cities")
        case "winner_dice":
            return Count("Winner’s purse dice", 0, MOST_DICE, blank=None)
        case "loser_dice":
            return Count("Loser’s purse dice", 0, MOST_DICE, blank=None)
        case "spaces":
            return Count("Sticker spaces", 0, MOST_SPACES, blank=2)
        case "copies":
            return Count("Copies in the deck", 0, MOST_IN_DECK, blank=1)
        case "dice":
            return Count("More dice", -MOST_DICE, MOST_DICE, blank=0, help_text="Negative for fewer.")
        case "cash":
            most = MOST_STICKER_CASH
            return Count("More cash", -most, most, blank=0, help_text="Added to each purse or take.")
        case "kind":
            return StickerKind()
    return Name(name.title(), required=False)


class CardForm(Form):
    name = Name("Name", attrs={"enterkeyhint": "done"})

    def __init__(self, data: Any, *, campaign: Campaign, deck: Deck[Any], row: Named | None = None) -> None:
        shown = ("name", *deck.fields, "retired")
        super().__init__(data, initial={name: getattr(row, name) for name in shown} if row else None)
        catalogue = load_catalogue(campaign)
        self.fields.update({name: card_field(name, campaign, catalogue) for name in deck.fields})
        if deck is EVENTS:
            self._offer_payouts(catalogue)
        self.with_effects = [text for text, field in deck.effect_fields.items() if getattr(row, field, None)]
        if row:
            self.fields["retired"] = Switch("Retired: keep the history, but stop offering this at the table")

    def _offer_payouts(self, catalogue: Catalogue) -> None:
        """The two numbers are then only for a payout that has no tile."""
        self.fields["payout"] = PayoutField(catalogue)
        for name in _PURSES:
            self.fields[name].widget.attrs["data-instead-of"] = "payout"
        if all(self.initial.get(name) is not None for name in _PURSES):
            dice = [str(self.initial[name]) for name in _PURSES]
            self.initial = {**self.initial, **dict.fromkeys(_PURSES), "payout": "/".join(dice)}

    def clean(self) -> None:
        values = self.cleaned_data
        payout = values.pop("payout", None)
        if payout and all(values.get(name) is None for name in _PURSES):
            values.update(zip(_PURSES, payout, strict=True))
        # Tiles have their own order and spelling, which is no reason to change a card's.
        for name in ("skills", "cities", "skill", "hometown", "city"):
            if name in values and name in self.initial and _keys(values[name]) == _keys(self.initial[name]):
                values[name] = self.initial[name]

    @property
    def skill_icons(self) -> dict[str, str]:
        """To store with the card, if it brings a new skill."""
        skills = self.fields.get("skills")
        return skills.icons_to_store if isinstance(skills, SkillsField) else {}

    @property
    def effect_warnings(self) -> list[str]:
        return [
            f"The {text} has changed, but its effects have not. Check that they still match."
            for text in self.with_effects
            if self.cleaned_data[text].split() != self.initial[text].split()
        ]


def _keys(names: str | list[str]) -> set[str]:
    return set(map(name_key, [names] if isinstance(names, str) else names))


class RenamingForm(Form):
    """Asked beside a CardForm: whether the past should have the new name too."""

    def __init__(self, data: Any, *, row: Named) -> None:
        super().__init__(data, prefix="renaming")
        self.old_name = row.name
        self.in_ledgers = isinstance(row, Player | Sticker)
        self.renamed = bool(data) and tidy(data.get("name", "")) not in ("", row.name)
        # Anything but a card goes by its present name in the past too, so there is nothing to choose.
        if isinstance(row, Card):
            new_name = "A new ring name" if row.kind == Card.Kind.WRESTLER else "A new name"
            options = [
                Option("spelling", "A spelling fix", True, "Past results change too"),
                Option("new", new_name, False, "Past results keep the old one"),
            ]
            self.fields["spelling"] = Tap("If you change the name, is it", options, required=False)
            if earlier := [Option(name, name, name) for name in former_names(row.pk)]:
                self.fields["earlier"] = Ticks("Was an earlier name a misspelling? Tap it", earlier)

    def clean(self) -> None:
        if self.renamed and self.cleaned_data.get("spelling", True) is None:
            self.add_error("spelling", "The name has changed. Tap one of these, then Save.")

    @property
    def misspelt(self) -> list[str]:
        """The names that the past is to lose."""
        names = list(self.cleaned_data.get("earlier", ()))
        if self.renamed and self.cleaned_data.get("spelling", self.in_ledgers):
            names.append(self.old_name)
        return names


class EffectForm(Form):
    effect = forms.CharField(required=False)
    # The stored sentence that it replaces. Blank for a new one.
    was = forms.CharField(required=False, strip=False)
    remove = forms.BooleanField(required=False)

    def __init__(self, data: Any, *, row: Named, with_reason: bool) -> None:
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


class PhotoForm(Form):
    photo = forms.FileField(
        label="Take or choose a photo",
        help_text="JPEG, PNG, WebP or HEIC. It is cropped and made small, and its location is not kept.",
        widget=forms.FileInput({"accept": "image/*,.heic,.heif"}),
        error_messages={"required": "Choose a photo first.", "empty": "That file is empty."},
    )
