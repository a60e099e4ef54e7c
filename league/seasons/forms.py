"""Ending and changing a season."""

from typing import Any

from django import forms

from league.journal.queries.order import GameNight
from league.phrases import short_date
from league.seasons.queries.calendar import SeasonSpan, season_called
from league.web.fields import Form, Name


def _finale_field(nights: list[GameNight], *, note: str = "", required: bool = True) -> forms.Field:
    """A list rather than chips, since a season can have any number of nights."""
    choices: list[tuple[int | str, str]] = [] if required else [("", "None")]
    for night in reversed(nights):
        label = f"Session {night.number} · {short_date(night.date)}"
        choices.append((night.id, label if night.ended else f"{label} · being played"))
    return forms.TypedChoiceField(
        label="Its last night",
        choices=choices,
        coerce=int,
        empty_value=None,
        required=required,
        help_text=f"Later nights go in the next season.{note}",
        error_messages={"invalid_choice": "The season can no longer end there. Choose another night."},
    )


def _unused_name(seasons: list[SeasonSpan], number: int) -> str:
    while season_called(seasons, f"Season {number}"):
        number += 1
    return f"Season {number}"


class EndSeasonForm(Form):
    """Ends the latest season, divides an earlier one, or makes the first two."""

    def __init__(
        self,
        data: Any,
        *,
        nights: list[GameNight],
        seasons: list[SeasonSpan],
        season: SeasonSpan | None,
    ) -> None:
        finale = next((night for night in reversed(nights) if night.ended), nights[-1])
        initial = {
            "name": season.name if season else "Season 1",
            "after": finale.id,
            "next_name": _unused_name(seasons, season.number + 1 if season else 2),
        }
        super().__init__(data, initial=initial)
        note = ""
        if playing := next((night for night in nights if not night.ended), None):
            note = f" Session {playing.number} is still being played: choose it to make it the finale."
        self.fields["name"] = Name("The season that ends")
        self.fields["after"] = _finale_field(nights, note=note)
        self.fields["next_name"] = Name("The next season")


class ChangeSeasonForm(Form):
    name = Name("Name")

    def __init__(self, data: Any, *, season: SeasonSpan, finales: list[GameNight]) -> None:
        last = season.nights[-1] if season.nights else None
        super().__init__(data, initial={"name": season.name, "after": last and last.id})
        if finales:
            self.fields["after"] = _finale_field(finales, required=last is not None)
