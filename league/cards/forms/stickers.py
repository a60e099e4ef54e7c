"""Choosing a sticker and the card that it goes on."""

from dataclasses import replace
from typing import Any

from django.utils.html import format_html

from league.cards.forms.cards import card_field
from league.cards.icons import icon_svg
from league.cards.queries.decks import stickers_by_kind
from league.cards.queries.pictures import sticker_label
from league.cards.skills import load_skills
from league.goals.queries.rewards import sticker_order
from league.models import Card, Sticker
from league.table.queries.table import Scene
from league.web.fields import Form, Name, Option, Tap, card_options

_GIVES = ("skill", "city", "dice", "cash", "text")

_FOLDED_UNDER = {"wrestler": "Other wrestlers", "territory": "Other territories", "event": "Events"}
_FOLDED_WITH_NONE_HELD = {"wrestler": "", "territory": "Territories", "event": "Events"}


def sticker_detail(sticker: Sticker, *, in_full: bool = False) -> str:
    """Its kind and what it does. Its figures stand in for its text, unless it is wanted in full."""
    figures = sticker_label(sticker).effects
    text = sticker.text if in_full or not figures else ""
    return " · ".join(filter(None, (sticker.kind.title() or "Any kind", figures, text)))


class PlaceStickerForm(Form):
    name = Name("Its name", required=False, attrs={"data-instead-of": "sticker"})

    def __init__(self, data: Any, *, scene: Scene, **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        self._campaign = scene.campaign
        # A card's effect may name the kinds, as in "venue or business".
        named = self.initial.get("kinds", "").split()
        kinds = [kind for kind in Sticker.GOES_ON if kind in named]
        cards = _card_options(scene, kinds)
        # It may also say which cards, by their ids.
        among = self.initial.get("among", "").split()
        allowed = [replace(option, group="") for option in cards if str(option.value.id) in among]
        self.fields["card"] = Tap("On which card?", allowed or cards, missing="Tap a card.")
        self.fields["sticker"] = Tap("Which sticker?", _sticker_options(scene, kinds), required=False)
        for name in ("kind", *_GIVES):
            self.fields[name] = card_field(name, scene.campaign, scene.catalogue)
        self.fields["kind"].initial = kinds[0] if len(kinds) == 1 else None
        self.fields["city"].label = "Names a city"

    def draw_order(self) -> str:
        """The stickers' ids. A draw takes the first two that fit the card."""
        stickers = (option.value for option in self._options("sticker"))
        return " ".join(str(sticker.pk) for sticker in sticker_order(self._campaign, stickers))

    def _options(self, name: str) -> list[Option]:
        field = self.fields[name]
        assert isinstance(field, Tap)
        return list(field.options.values())

    def gives(self) -> dict[str, Any]:
        """What a new sticker does."""
        return {name: value for name in _GIVES if (value := self.cleaned_data.get(name))}

    def clean(self) -> None:
        if not self.errors and not (self.cleaned_data["sticker"] or self.cleaned_data["name"]):
            self.add_error("sticker", "Tap a sticker, or name a new one.")


def _card_options(scene: Scene, sticker_kinds: list[str]) -> list[Option]:
    """The cards that take those kinds of sticker, or all if none is named. Held ones are on show."""
    card_kinds = {Sticker.GOES_ON[kind] for kind in sticker_kinds}
    cards = []
    for kind in Card.Kind:
        if not card_kinds or kind in card_kinds:
            cards += scene.catalogue.deck(kind)
    options = card_options(cards, scene.table, others="")
    # A held card has its player as its detail.
    any_held = any(option.detail for option in options)
    groups = _FOLDED_UNDER if any_held else _FOLDED_WITH_NONE_HELD
    return [option if option.detail else replace(option, group=groups[option.tag]) for option in options]


def _sticker_options(scene: Scene, kinds: list[str]) -> list[Option]:
    options, skills = [], load_skills(scene.campaign)
    for sticker in stickers_by_kind(scene.campaign):
        if not kinds or sticker.kind in (*kinds, ""):
            goes_on = Sticker.GOES_ON.get(sticker.kind, "")
            detail = sticker_detail(sticker)
            if skill := skills.find(sticker.skill):
                detail = format_html("{} {}", icon_svg(skill.icon), detail)
            options.append(Option(sticker.pk, sticker.name, sticker, detail, tag=goes_on))
    return options
