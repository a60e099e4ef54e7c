"""Joining, leaving, drafting and trading."""

from dataclasses import replace
from typing import Any

from django import forms

from league.cards.queries.catalogue import CardFace
from league.goals.forms import goal_field
from league.models import Card
from league.rules.turns import MONEY_STACKS
from league.table.queries.table import Seated, Table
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
    """An initial `kind` or `from`, as a card's effect gives, narrows the cards on offer."""

    def __init__(self, data: Any, *, table: Table, **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        wanted = self.initial.get("kind")
        cards = []
        for kind in [wanted] if wanted in _KINDS else _KINDS:
            cards += table.catalogue.deck(kind, retired=True)
        options = card_options(cards, table, others="A card that nobody holds")
        # A held card has its player as its detail.
        swaps = [replace(option, group="Swap it for a card", tag="") for option in options if option.detail]
        for player in table.players:
            if str(player.id) == self.initial.get("from"):
                options = _only_theirs_on_show(options, table, player)
        self.fields["card"] = Tap("Which card?", options, missing="Tap the card that changes hands.")
        self.fields["to"] = Tap("Goes to", [*player_options(table), Option("nobody", "Out of play", None)])
        if swaps:
            nothing = Option("", "Nothing", None)
            self.fields["in_return"] = Tap("In return", [nothing, *swaps], required=False, initial="")


def _only_theirs_on_show(options: list[Option], table: Table, player: Seated) -> list[Option]:
    theirs, others = [], []
    for option in options:
        if table.holder(option.value) is player:
            theirs.append(option)
        else:
            others.append(replace(option, group="Other cards"))
    return theirs + others


class PickForm(Form):
    """Each button on the draft screen submits a `pick`: a card, a stack, or a kind for the typed name."""

    name = Name("A card that is not listed", required=False, attrs={"placeholder": "Its name"})

    def __init__(self, data: Any, *, table: Table, **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        self.fields["player"] = Tap("Picking", player_options(table), missing="Tap whose pick this is.")
        picks = [Option(f"${amount}", "", amount) for amount in MONEY_STACKS]
        for kind in _KINDS:
            picks.append(Option(kind.value, "", kind.value))
            picks += [Option(card.id, card.name, card) for card in table.catalogue.deck(kind)]
        self.fields["pick"] = Tap("Pick", picks, missing="Tap a card or a money stack.")

    def clean(self) -> None:
        if isinstance(self.cleaned_data.get("pick"), str) and self.cleaned_data.get("name") == "":
            raise forms.ValidationError({"name": "Type the card’s name first."})

    def picked(self) -> CardFace | int | tuple[str, str]:
        """A card, a stack's dollars, or the kind and the name of a card that is not listed."""
        pick: CardFace | int | str = self.cleaned_data["pick"]
        return (pick, self.cleaned_data["name"]) if isinstance(pick, str) else pick
