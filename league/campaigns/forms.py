"""A campaign's name and house rules."""

from collections.abc import Sequence
from typing import Any

from django import forms

from league.journal.queries.schema import columns_of
from league.models import Campaign, HouseRules
from league.web.fields import Form, Name, Option, Tap


class CampaignNameForm(Form):
    name = Name("Name", attrs={"placeholder": "Friday Night Territories"})


class NewCampaignForm(CampaignNameForm):
    cards = Tap(
        "Cards",
        [
            Option("starter", "Starter set", "starter", "Original cards and three belts, ready to play"),
            Option("empty", "Our own", "empty", "Start empty and add cards by name as you play"),
        ],
        initial="starter",
    )
    results_only = Tap(
        "Money",
        [
            Option("off", "Every purse", False, "Ringside keeps each player’s cash, match by match"),
            Option("on", "Results only", True, "Log who won, and count the real piles at the end"),
        ],
        initial="off",
        required=False,
    )
    sticker_rewards = Tap(
        "Stickers are earned",
        [
            Option("no", "As you agree", "no", "The printed rules do not say how, so your table decides"),
            Option("goals", "By goals", "goals", "Ringside’s own rule: meet your goal, draw two, place one"),
        ],
        initial="no",
        required=False,
    )

    def rules(self) -> dict[str, str]:
        return {"sticker_rewards": self.cleaned_data["sticker_rewards"] or "no"}


class DeleteCampaignForm(Form):
    def __init__(self, data: Any, *, campaign: Campaign) -> None:
        super().__init__(data)
        self.fields["name"] = Name(f"Type “{campaign.name}” to confirm")


class HouseRulesForm(Form):
    """A field for each of the rules in `names`, made from its column."""

    def __init__(self, data: Any, *, campaign: Campaign, names: Sequence[str] = HouseRules.NAMES) -> None:
        super().__init__(data, initial={name: getattr(campaign, name) for name in names})
        columns = columns_of(Campaign)
        for name in names:
            label = str(columns[name].verbose_name)
            if name == "die_sides":
                self.fields[name] = forms.IntegerField(label=label, min_value=4, max_value=20)
            else:
                choices = columns[name].flatchoices
                self.fields[name] = Tap(label, [Option(key, str(text), key) for key, text in choices])
