"""Setting goals, giving verdicts on them, and choosing the sticker that one earned."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from django import forms

from league.cards.forms.stickers import PlaceStickerForm, sticker_detail
from league.goals.queries.judging import Progress
from league.models import Card, GoalKind, Sticker
from league.models.sessions import GOAL_LENGTH
from league.table.queries.table import Scene, Seated, Table
from league.web.fields import Chips, Form, Option, Tap

_BY_THE_RECORDS = "records"


def goal_field(label: str) -> forms.CharField:
    """A box for a goal, which may be left empty."""
    widget = forms.TextInput({"placeholder": "Goal (optional)", "autocomplete": "off"})
    return forms.CharField(label=label, required=False, max_length=GOAL_LENGTH, widget=widget)


def verdict_field(player: Seated, so_far: Progress | None) -> Tap:
    """Asks whether the player met their goal.

    Where the records can say, their answer is tapped already. It is sent as no answer,
    so that it cannot go stale.
    """
    label, goal = f"{player.name}’s goal", player.seat.goal
    answers = [Option("yes", "Met", True), Option("no", "Not met", False)]
    by_count = player.seat.goal_kind in (GoalKind.EARNINGS, GoalKind.RICHEST)
    if so_far is None or (so_far.met is None and not by_count):
        return Tap(label, answers, help_text=goal, missing=f"Did {player.name} meet it?")
    if so_far.met is None:
        shown = [Option(_BY_THE_RECORDS, "By the count", None), *answers]
    else:
        goal = f"{goal} · {so_far.words}"
        shown = []
        for answer in answers:
            agrees = answer.value == so_far.met
            shown.append(Option(_BY_THE_RECORDS, answer.label, None) if agrees else answer)
    return Tap(
        label,
        [*answers, Option(_BY_THE_RECORDS, "", None)],
        help_text=goal,
        widget=Chips(shown),
        initial=_BY_THE_RECORDS,
        required=False,
    )


class GoalsForm(Form):
    def __init__(self, data: Any, *, table: Table) -> None:
        initial = {f"goal_{player.id}": player.seat.goal for player in table.players}
        super().__init__(data, initial=initial)
        for player in table.players:
            self.fields[f"goal_{player.id}"] = goal_field(player.name)
            self.fields[f"goal_{player.id}"].show_hidden_initial = True

    def goals(self) -> dict[int, str]:
        """The changed ones, by player id. Another phone may have set the rest meanwhile."""
        return {
            int(name.removeprefix("goal_")): goal
            for name, goal in self.cleaned_data.items()
            if self.data.get(self.add_initial_prefix(name)) != goal
        }


class RewardForm(PlaceStickerForm):
    """The two that were drawn come first, and so do the player's own cards."""

    def __init__(self, data: Any, *, table: Table, player: Seated, drawn: Sequence[Sticker]) -> None:
        scene = Scene(table.campaign, table, table.catalogue, table.belts)
        super().__init__(data, scene=scene)
        stickers = []
        for option in self._options("sticker"):
            if option.value in drawn:
                detail = sticker_detail(option.value, in_full=True)
                stickers.append(replace(option, detail=detail))
            else:
                stickers.append(replace(option, group="We drew real stickers"))
        stickers.sort(key=lambda option: option.group)
        self.fields["sticker"] = Tap("Keep which?", stickers, required=False)
        cards = []
        for option in self._options("card"):
            is_wrestler = option.tag == Card.Kind.WRESTLER
            cards.append(option if is_wrestler else replace(option, group=""))
        cards.sort(key=lambda option: (option.group, table.holder(option.value) is not player))
        self.fields["card"] = Tap("On which card?", cards, missing="Tap a card.")
