"""Choosing a sticker and the card that it goes on."""

from dataclasses import replace
from typing import Any

from league.cards.forms.cards import card_field, sticker_kind_field
from league.cards.queries.decks import STICKERS
from league.cards.queries.pictures import sticker_label
from league.goals.queries.ceremony import sticker_order
from league.journal.queries.order import NameOrder
from league.models import Card, Sticker
from league.table.queries.table import Scene
from league.web.fields import Form, Name, Option, Tap, card_options

_GIVES = ("skill", "city", "dice", "cash", "text")


def _what_it_does(sticker: Sticker) -> str:
    return " · ".join(
        filter(None, (sticker.kind.title() or "Any kind", sticker_label(sticker).effects or sticker.text))
    )


def _in_full(sticker: Sticker) -> str:
    label = sticker_label(sticker)
    return " · ".join(filter(None, (sticker.kind.title() or "Any kind", label.effects, sticker.text)))


class PlaceStickerForm(Form):
    name = Name("Its name", required=False, attrs={"data-instead-of": "sticker"})

    def __init__(self, data: Any, *, scene: Scene, **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        self._campaign = scene.campaign
        # A card's effect may name the kinds, as in "venue or business".
        kinds = [kind for kind in Sticker.GOES_ON if kind in self.initial.get("kinds", "").split()]
        goes_on = [kind for kind in Card.Kind if not kinds or kind in map(Sticker.GOES_ON.get, kinds)]
        cards = [card for kind in goes_on for card in scene.catalogue.deck(kind)]
        folded = {"wrestler": "Other wrestlers", "territory": "Other territories", "event": "Events"}
        options = [
            option if option.detail else replace(option, group=folded[option.tag])
            for option in card_options(cards, scene.table, others="")
        ]
        if not any(option.detail for option in options):
            options = [
                replace(o, group={"wrestler": "", "territory": "Territories"}.get(o.tag, o.group))
                for o in options
            ]
        self.fields["card"] = Tap("On which card?", options, missing="Tap a card.")
        stickers = STICKERS.rows(scene.campaign).filter(retired=False).order_by("kind", NameOrder())
        self.fields["sticker"] = Tap(
            "Which sticker?",
            (
                Option(s.pk, s.name, s, _what_it_does(s), tag=Sticker.GOES_ON.get(s.kind, ""))
                for s in stickers
                if not kinds or s.kind in (*kinds, "")
            ),
            required=False,
        )
        self.fields["kind"] = sticker_kind_field()
        self.fields["kind"].initial = kinds[0] if len(kinds) == 1 else None
        self.fields.update({name: card_field(name, scene.campaign) for name in _GIVES})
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
