"""Starting, dating and ending a session."""

import datetime
from collections.abc import Iterator, Sequence
from typing import Any

from django import forms
from django.utils import timezone

from league.campaigns.forms import KeepField
from league.goals.forms import goal_field, verdict_field
from league.goals.queries.judging import goal_progress
from league.journal.queries.order import is_still_to_come
from league.models import Session
from league.names import name_key
from league.table.forms.cash import PilesForm
from league.table.queries.table import Seated, Table
from league.web.fields import Form, Name, Option, Tap

SEATS = range(1, Session.MOST_PLAYERS + 1)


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
    sitting = "session"

    def __init__(self, data: Any, *, regulars: Sequence[str] = ()) -> None:
        super().__init__(data, regulars=regulars)
        for seat in SEATS:
            self.fields[f"goal_{seat}"] = goal_field(f"Goal of player {seat}")

    def seats(self) -> Iterator[tuple[forms.BoundField, forms.BoundField]]:
        return ((self[f"player_{seat}"], self[f"goal_{seat}"]) for seat in SEATS)

    def clean(self) -> None:
        for seat in SEATS:
            if self.cleaned_data.get(f"player_{seat}") == "" and self.cleaned_data.get(f"goal_{seat}"):
                self.add_error(f"player_{seat}", "Whose goal is this?")
        super().clean()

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
