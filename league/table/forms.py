"""What is entered at the table outside a match: the session, its seats and its cash."""

import datetime
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from typing import Any

from django import forms
from django.utils import timezone

from league.campaigns.forms import KeepField
from league.cards.queries.catalogue import CardFace
from league.goals.forms import goal_field, verdict_field
from league.goals.queries.judging import goal_progress
from league.journal.queries.order import is_still_to_come
from league.models import Card, Session
from league.models.cards import MOST_DOLLARS
from league.names import name_key
from league.notes.forms import promo_field
from league.rules.turns import MONEY_STACKS
from league.table.queries.table import Seated, Table
from league.web.fields import Amount, Form, Name, Option, Tap, card_options, player_options

SEATS = range(1, Session.MOST_PLAYERS + 1)
# For a computer's seat that is given no name.
COMPUTER_NAMES = ("Chip", "Dot", "Otto", "Pixel", "Sprite")
_KINDS = (Card.Kind.WRESTLER, Card.Kind.TERRITORY)
_USUAL_REASONS = ("Plot card", "Ability", "Venue", "Business", "Side deal")


class DateForm(Form):
    date = forms.DateField(
        widget=forms.DateInput({"type": "date"}, format="%Y-%m-%d"),
        input_formats=["%Y-%m-%d"],
        error_messages={"required": "Give the date.", "invalid": "Give a real date, such as 2026-03-14."},
    )

    def clean_date(self) -> datetime.date:
        date: datetime.date = self.cleaned_data["date"]
        if is_still_to_come(date):
            raise forms.ValidationError("That date has not come yet.")
        if date.year < 1900:
            raise forms.ValidationError("Write the year in full, such as 2026.")
        return date


class SeatsForm(DateForm):
    """Who sits down to either game."""

    sitting: str

    def __init__(self, data: Any, *, regulars: Sequence[str] = ()) -> None:
        seated = {f"player_{seat}": name for seat, name in zip(SEATS, regulars, strict=False)}
        super().__init__(data, initial={"date": timezone.localdate(), **seated})
        # The page replaces the server's date with the phone's.
        self.fields["date"].widget.attrs["data-today"] = not self.is_bound
        for seat in SEATS:
            attrs = {"list": "people", "placeholder": "Name"}
            self.fields[f"player_{seat}"] = Name(f"Player {seat}", required=False, attrs=attrs)

    def taken(self) -> dict[int, str]:
        """Names by seat number, for the seats that were filled in."""
        return {seat: name for seat in SEATS if (name := self.cleaned_data.get(f"player_{seat}"))}

    def players(self) -> list[str]:
        return list(self.taken().values())

    def clean(self) -> None:
        first_seat: dict[str, int] = {}
        for seat, name in self.taken().items():
            if first_seat.setdefault(name_key(name), seat) != seat:
                self.add_error(f"player_{seat}", f"{name} is at the table already.")
        if len(first_seat) < Session.FEWEST_PLAYERS and not self.errors:
            empty = min(set(SEATS) - set(self.taken()))
            self.add_error(f"player_{empty}", f"A {self.sitting} needs at least two players.")


class StartSessionForm(SeatsForm):
    keep = KeepField()
    computer = forms.TypedMultipleChoiceField(
        choices=[(seat, seat) for seat in SEATS],
        coerce=int,
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )
    sitting = "session"

    def __init__(self, data: Any, *, regulars: Sequence[str] = (), computers: Collection[str] = ()) -> None:
        super().__init__(data, regulars=regulars)
        self.initial["computer"] = [seat for seat, name in enumerate(regulars, start=1) if name in computers]
        for seat in SEATS:
            self.fields[f"goal_{seat}"] = goal_field(f"Goal of player {seat}")

    def seats(self) -> Iterator[tuple[forms.BoundField, forms.BoundField]]:
        return ((self[f"player_{seat}"], self[f"goal_{seat}"]) for seat in SEATS)

    def clean(self) -> None:
        self._name_the_computers()
        for seat in SEATS:
            if self.cleaned_data.get(f"player_{seat}") == "" and self.cleaned_data.get(f"goal_{seat}"):
                self.add_error(f"player_{seat}", "Whose goal is this?")
        super().clean()

    def _name_the_computers(self) -> None:
        in_use = {name_key(name) for name in self.players()}
        spare = [name for name in COMPUTER_NAMES if name_key(name) not in in_use]
        for seat in SEATS:
            if (
                seat in self.cleaned_data.get("computer", ())
                and self.cleaned_data.get(f"player_{seat}") == ""
            ):
                self.cleaned_data[f"player_{seat}"] = spare.pop(0)

    def computers(self) -> list[str]:
        return [name for seat, name in self.taken().items() if seat in self.cleaned_data["computer"]]

    def goals(self) -> dict[str, str]:
        return {name: self.cleaned_data[f"goal_{seat}"] for seat, name in self.taken().items()}


class RollOffForm(Form):
    def __init__(self, data: Any, *, table: Table) -> None:
        super().__init__(data)
        # Those who are tied with somebody in the turn order.
        self.level: list[Seated] = []
        for group in table.turn_groups:
            if len(group) > 1:
                self.level += group
        options = [Option(player.id, player.name, player) for player in self.level]
        self.fields["winner"] = Tap("Who won the roll-off?", options)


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


class EndSessionForm(PilesForm):
    """Whether each goal was met and, in a night played for results only, the final piles."""

    def __init__(self, data: Any, *, table: Table) -> None:
        super().__init__(data, table=table)
        if not table.session.results_only:
            self.fields.clear()
            self.player_ids = []
        goals = goal_progress(table)
        self.judged = [player for player in table.seats.values() if player.seat.goal]
        for player in self.judged:
            self.fields[f"goal_{player.id}"] = verdict_field(player, goals.get(player.id))

    def verdicts(self) -> Iterator[forms.BoundField]:
        return (self[f"goal_{player.id}"] for player in self.judged)

    def goals_met(self) -> dict[int, bool | None]:
        return {player.id: self.cleaned_data[f"goal_{player.id}"] for player in self.judged}
