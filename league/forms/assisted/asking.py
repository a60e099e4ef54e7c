"""What the assistant asks about a card that was entered by name alone."""

from collections.abc import Iterator
from typing import Any

from django import forms

from league.forms.cards import ListField
from league.forms.fields import Amount, Form, Name, Option, Ticks
from league.models import Card
from league.models.cards import MOST_DICE
from league.names import split_list
from league.records.cards.box import Box, CardFace, known_cities, known_skills


class AskForm(Form):
    def __init__(self, data: Any, *, box: Box, cards: list[CardFace]) -> None:
        super().__init__(data)
        self.cards = cards
        for card in cards:
            self.fields.update({f"{card.id}-{name}": field for name, field in _questions(card, box)})

    def by_card(self) -> Iterator[tuple[CardFace, list[forms.BoundField]]]:
        return (
            (card, [field for field in self if field.name.startswith(f"{card.id}-")]) for card in self.cards
        )

    def answers(self) -> Iterator[tuple[CardFace, dict[str, Any]]]:
        for card, fields in self.by_card():
            values = {field.name.partition("-")[2]: self.cleaned_data[field.name] for field in fields}
            if "skills" in values:
                values["skills"] = split_list(";".join([*values.pop("known", ()), *values["skills"]]))
            yield card, {**values, "asked": True}


def _questions(card: CardFace, box: Box) -> Iterator[tuple[str, forms.Field]]:
    if card.kind == Card.Kind.TERRITORY:
        yield "cities", ListField("Cities", cities=known_cities(box), help_text="For example: Memphis; Tulsa")
        return
    if not card.skills:
        if known := known_skills(box):
            yield "known", Ticks("Skills", (Option(skill, skill, skill) for skill in known))
        yield (
            "skills",
            ListField("Other skills" if known else "Skills", help_text="For example: Power; Brawling"),
        )
    place = "city" if card.kind == Card.Kind.EVENT else "hometown"
    if not getattr(card, place):
        yield place, Name(place.title(), required=False, attrs={"list": "cities"})
    if card.kind == Card.Kind.EVENT and not card.payout:
        for name in ("winner", "loser"):
            label, known_dice = f"{name.title()}’s purse dice", getattr(card, f"{name}_dice")
            yield (
                f"{name}_dice",
                Amount(label, range(1, 6), keys=range(11), max_value=MOST_DICE, initial=known_dice),
            )
