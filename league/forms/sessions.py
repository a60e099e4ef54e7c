import datetime
from collections.abc import Iterator, Sequence
from typing import Any

from django import forms
from django.utils import timezone

from league.forms.fields import Form, Name, Option, Tap
from league.models import Session
from league.models.sessions import GOAL_LENGTH
from league.names import name_key
from league.records.table import Table

_SEATS = range(1, Session.MOST_PLAYERS + 1)


class DateForm(Form):
    date = forms.DateField(
        widget=forms.DateInput({"type": "date"}, format="%Y-%m-%d"),
        input_formats=["%Y-%m-%d"],
        error_messages={"required": "Give the date.", "invalid": "Give a real date, such as 2026-03-14."},
    )

    def clean_date(self) -> datetime.date:
        date: datetime.date = self.cleaned_data["date"]
        # A day's grace, for a phone in a time zone ahead of the server's.
        if date > timezone.localdate() + datetime.timedelta(days=1):
            raise forms.ValidationError("That date has not come yet.")
        if date.year < 1900:
            raise forms.ValidationError("Write the year in full, such as 2026.")
        return date


def goal_field(label: str) -> forms.CharField:
    widget = forms.TextInput({"placeholder": "Goal (optional)", "autocomplete": "off"})
    return forms.CharField(label=label, required=False, max_length=GOAL_LENGTH, widget=widget)


class StartSessionForm(DateForm):
    def __init__(self, data: Any, *, regulars: Sequence[str] = ()) -> None:
        seated = {f"player_{seat}": name for seat, name in zip(_SEATS, regulars, strict=False)}
        super().__init__(data, initial={"date": timezone.localdate(), **seated})
        if not self.is_bound:
            # The page replaces the server's date with the phone's.
            self.fields["date"].widget.attrs["data-today"] = True
        for seat in _SEATS:
            attrs = {"list": "people", "placeholder": "Name"}
            self.fields[f"player_{seat}"] = Name(f"Player {seat}", required=False, attrs=attrs)
            self.fields[f"goal_{seat}"] = goal_field(f"Goal of player {seat}")

    def seats(self) -> Iterator[tuple[forms.BoundField, forms.BoundField]]:
        return ((self[f"player_{seat}"], self[f"goal_{seat}"]) for seat in _SEATS)

    def clean(self) -> None:
        seen = set()
        for seat in _SEATS:
            name = self.cleaned_data.get(f"player_{seat}")
            if name and name_key(name) in seen:
                self.add_error(f"player_{seat}", f"{name} is at the table already.")
            elif name:
                seen.add(name_key(name))
            elif name == "" and self.cleaned_data.get(f"goal_{seat}"):
                self.add_error(f"player_{seat}", "Whose goal is this?")
        if len(seen) < Session.FEWEST_PLAYERS and not self.errors:
            empty = next(seat for seat in _SEATS if not self.cleaned_data[f"player_{seat}"])
            self.add_error(f"player_{empty}", "A session needs at least two players.")

    def players(self) -> list[str]:
        return list(self.goals())

    def goals(self) -> dict[str, str]:
        rows = ((self.cleaned_data[f"player_{seat}"], self.cleaned_data[f"goal_{seat}"]) for seat in _SEATS)
        return {name: goal for name, goal in rows if name}


class RollOffForm(Form):
    def __init__(self, data: Any, *, table: Table) -> None:
        super().__init__(data)
        self.level = [player for group in table.turn_groups if len(group) > 1 for player in group]
        self.fields["winner"] = Tap("Who won the roll-off?", (Option(p.id, p.name, p) for p in self.level))


class EndSessionForm(Form):
    def __init__(self, data: Any, *, table: Table) -> None:
        super().__init__(data)
        verdicts = [Option("yes", "Met", True), Option("no", "Not met", False)]
        for player in table.seats.values():
            if player.seat.goal or table.session.win_by == "goals":
                self.fields[f"goal_{player.id}"] = Tap(
                    f"{player.name}’s goal",
                    verdicts,
                    help_text=player.seat.goal,
                    missing=f"Did {player.name} meet it?",
                )

    def goals_met(self) -> dict[int, bool | None]:
        return {int(name.removeprefix("goal_")): met for name, met in self.cleaned_data.items()}
