from collections.abc import Iterator
from typing import Any

from django import forms

from league.forms.fields import Form
from league.models.cards import MOST_DOLLARS
from league.records.play.table import Table


class PilesForm(Form):
    """A box for each player's pile. One that is left blank stays as it is."""

    def __init__(self, data: Any, *, table: Table, **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        self.player_ids = list(table.seats)
        debt = table.session.debt == "yes"
        for player in table.seats.values():
            self.fields[f"pile_{player.id}"] = forms.IntegerField(
                label=f"{player.name}’s pile",
                required=False,
                min_value=-MOST_DOLLARS if debt else 0,
                max_value=MOST_DOLLARS,
                # A phone's numeric keypad has no minus sign.
                widget=forms.NumberInput({} if debt else {"inputmode": "numeric"}),
            )

    def boxes(self) -> Iterator[forms.BoundField]:
        return (self[f"pile_{player_id}"] for player_id in self.player_ids)

    def piles(self) -> dict[int, int]:
        typed = {pk: self.cleaned_data[f"pile_{pk}"] for pk in self.player_ids}
        return {player_id: cash for player_id, cash in typed.items() if cash is not None}
