"""Payments, challenges and counted piles."""

from collections.abc import Iterator
from typing import Any

from django import forms

from league.models.cards import MOST_DOLLARS
from league.notes.forms import promo_field
from league.table.queries.table import Table
from league.web.fields import Amount, Form, Option, Tap, player_options

_USUAL_REASONS = ("Plot card", "Ability", "Venue", "Business", "Side deal")


class CashForm(Form):
    def __init__(self, data: Any, *, table: Table, **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        self.fields["player"] = Tap("Who?", player_options(table), missing="Tap a player.")
        self.fields["sign"] = Tap(
            "Which way?", [Option("in", "Gets", 1), Option("out", "Pays", -1)], initial="in"
        )
        self.fields["amount"] = Amount("Dollars", range(1, 11), missing="Tap the amount.")
        bank = Option("bank", "The bank", None)
        self.fields["other"] = Tap(
            "From or to", [bank, *player_options(table)], initial="bank", required=False
        )
        self.fields["usual"] = Tap(
            "Why?", (Option(text, text, text) for text in _USUAL_REASONS), required=False
        )
        self.fields["reason"] = forms.CharField(label="Or in your own words", required=False, max_length=300)

    def clean(self) -> None:
        if self.cleaned_data.get("amount") == 0:
            self.add_error("amount", "$0 would change nothing.")
        if not self.why() and "reason" not in self.errors:
            self.add_error("usual", "Tap a reason, or type one.")

    def change(self) -> int:
        """In dollars, below zero for a player who pays."""
        return int(self.cleaned_data["sign"] * self.cleaned_data["amount"])

    def why(self) -> str:
        """The reason that was tapped, the one that was typed, or both."""
        reasons = [self.cleaned_data.get("usual"), self.cleaned_data.get("reason")]
        return ": ".join(filter(None, reasons))


class ChallengeForm(Form):
    def __init__(self, data: Any, *, table: Table) -> None:
        super().__init__(data)
        self.fields["challenger"] = Tap("Challenger", player_options(table), missing="Tap the challenger.")
        self.fields["challenged"] = Tap("Calls out", player_options(table), missing="Tap who was challenged.")
        self.fields["offer"] = Amount("Offer, in dollars", range(10), missing="Tap the offer.")
        self.fields["accepted"] = Tap(
            "Answer",
            [
                Option("yes", "Accepted", True, "The challenger pays"),
                Option("no", "Declined", False, "The challenged player pays"),
            ],
            missing="Tap the answer.",
        )
        self.fields["promo"] = promo_field()


class PileForm(Form):
    def __init__(self, data: Any, *, table: Table, **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        self.fields["player"] = Tap("Whose pile?", player_options(table), missing="Tap a player.")
        self.fields["cash"] = forms.IntegerField(
            label="Dollars in the pile",
            min_value=_smallest_pile(table),
            max_value=MOST_DOLLARS,
            error_messages={"required": "Say how much the pile holds."},
        )


class PilesForm(Form):
    """A box for each player's pile. One that is left blank stays as it is."""

    def __init__(self, data: Any, *, table: Table, **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        self.player_ids = list(table.seats)
        smallest = _smallest_pile(table)
        for player in table.seats.values():
            self.fields[f"pile_{player.id}"] = forms.IntegerField(
                label=f"{player.name}’s pile",
                required=False,
                min_value=smallest,
                max_value=MOST_DOLLARS,
                # A phone's numeric keypad has no minus sign.
                widget=forms.NumberInput({} if smallest < 0 else {"inputmode": "numeric"}),
            )

    def boxes(self) -> Iterator[forms.BoundField]:
        return (self[f"pile_{player_id}"] for player_id in self.player_ids)

    def piles(self) -> dict[int, int]:
        """Dollars by player id, for those that were filled in."""
        typed = {pk: self.cleaned_data[f"pile_{pk}"] for pk in self.player_ids}
        return {player_id: cash for player_id, cash in typed.items() if cash is not None}


def _smallest_pile(table: Table) -> int:
    return -MOST_DOLLARS if table.session.debt == "yes" else 0
