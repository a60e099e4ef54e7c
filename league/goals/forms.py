"""Tonight's goals, and the sticker that one earned."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from league.cards.forms.stickers import PlaceStickerForm, sticker_detail
from league.models import Card, Sticker
from league.table.forms.sessions import goal_field
from league.table.queries.table import Scene, Seated, Table
from league.web.fields import Form, Tap


class GoalsForm(Form):
    def __init__(self, data: Any, *, table: Table) -> None:
        super().__init__(data, initial={f"goal_{player.id}": player.seat.goal for player in table.players})
        for player in table.players:
            self.fields[f"goal_{player.id}"] = goal_field(player.name)
            self.fields[f"goal_{player.id}"].show_hidden_initial = True

    def goals(self) -> dict[int, str]:
        """Without those that are as the page showed them, since another phone may have set them meanwhile."""
        return {
            int(name.removeprefix("goal_")): goal
            for name, goal in self.cleaned_data.items()
            if self.data.get(self.add_initial_prefix(name)) != goal
        }


class RewardForm(PlaceStickerForm):
    """The two that were drawn come first, and so do the player's own cards."""

    def __init__(self, data: Any, *, table: Table, player: Seated, drawn: Sequence[Sticker]) -> None:
        super().__init__(data, scene=Scene(table.campaign, table, table.catalogue, table.belts))
        stickers = [
            replace(o, detail=sticker_detail(o.value, in_full=True))
            if o.value in drawn
            else replace(o, group="We drew real stickers")
            for o in self._options("sticker")
        ]
        self.fields["sticker"] = Tap("Keep which?", sorted(stickers, key=lambda o: o.group), required=False)
        cards = [o if o.tag == Card.Kind.WRESTLER else replace(o, group="") for o in self._options("card")]
        cards.sort(key=lambda option: (option.group, table.holder(option.value) is not player))
        self.fields["card"] = Tap("On which card?", cards, missing="Tap a card.")
