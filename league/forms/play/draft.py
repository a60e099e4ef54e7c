from typing import Any

from django import forms

from league.forms.fields import Form, Name, Option, Tap, player_options
from league.models import Card
from league.records.cards.box import CardFace
from league.records.play.table import Table
from league.rules.turn_order import MONEY_STACKS

_KINDS = (Card.Kind.WRESTLER, Card.Kind.TERRITORY)


class PickForm(Form):
    """Each button on the draft screen submits a `pick`: a card, a stack, or a kind for the typed name."""

    name = Name("A card that is not listed", required=False, attrs={"placeholder": "Its name"})

    def __init__(self, data: Any, *, table: Table, **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        self.fields["player"] = Tap("Picking", player_options(table), missing="Tap whose pick this is.")
        self.fields["pick"] = Tap(
            "Pick",
            [
                *(Option(card.id, card.name, card) for kind in _KINDS for card in table.box.deck(kind)),
                *(Option(f"${amount}", "", amount) for amount in MONEY_STACKS),
                *(Option(kind.value, "", kind.value) for kind in _KINDS),
            ],
            missing="Tap a card or a money stack.",
        )

    def clean(self) -> None:
        if isinstance(self.cleaned_data.get("pick"), str) and self.cleaned_data.get("name") == "":
            raise forms.ValidationError({"name": "Type the card’s name first."})

    def picked(self) -> CardFace | int | tuple[str, str]:
        pick: CardFace | int | str = self.cleaned_data["pick"]
        return (pick, self.cleaned_data["name"]) if isinstance(pick, str) else pick
