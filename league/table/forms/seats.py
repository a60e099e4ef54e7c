"""Joining, leaving, drafting and trading."""

from dataclasses import replace
from typing import Any

from django import forms

from league.cards.queries.catalogue import CardFace
from league.models import Card
from league.rules.turns import MONEY_STACKS
from league.table.forms.sessions import goal_field
from league.table.queries.table import Table
from league.web.fields import Form, Name, Option, Tap, card_options, player_options

_KINDS = (Card.Kind.WRESTLER, Card.Kind.TERRITORY)


class JoinForm(Form):
    name = Name("Name")
    goal = goal_field("Goal")


class LeaveForm(Form):
    def __init__(self, data: Any, *, table: Table) -> None:
        super().__init__(data)
        self.fields["player"] = Tap("Who is leaving?", player_options(table))


class TradeForm(Form):
    def __init__(self, data: Any, *, table: Table, **kwargs: Any) -> None:
        """An initial `kind` or `from`, as a card's effect gives, narrows the cards on offer."""
        super().__init__(data, **kwargs)
        kinds = [Card.Kind.WRESTLER, Card.Kind.TERRITORY]
        kinds = [kind for kind in kinds if kind == self.initial.get("kind")] or kinds
        cards = [card for kind in kinds for card in table.catalogue.deck(kind, retired=True)]
        options = card_options(cards, table, others="A card that nobody holds")
        swaps = [Option(o.key, o.label, o.value, o.detail, "Swap it for a card") for o in options if o.detail]
        if giver := next((p for p in table.players if str(p.id) == self.initial.get("from")), None):
            others = "Other cards"
            options = [o if table.holder(o.value) is giver else replace(o, group=others) for o in options]
            options.sort(key=lambda option: option.group)
        self.fields["card"] = Tap("Which card?", options, missing="Tap the card that changes hands.")
        self.fields["to"] = Tap("Goes to", [*player_options(table), Option("nobody", "Out of play", None)])
        if swaps:
            self.fields["in_return"] = Tap(
                "In return", [Option("", "Nothing", None), *swaps], required=False, initial=""
            )


class PickForm(Form):
    """Each button on the draft screen submits a `pick`: a card, a stack, or a kind for the typed name."""

    name = Name("A card that is not listed", required=False, attrs={"placeholder": "Its name"})

    def __init__(self, data: Any, *, table: Table, **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        self.fields["player"] = Tap("Picking", player_options(table), missing="Tap whose pick this is.")
        self.fields["pick"] = Tap(
            "Pick",
            [
                *(Option(card.id, card.name, card) for kind in _KINDS for card in table.catalogue.deck(kind)),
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
