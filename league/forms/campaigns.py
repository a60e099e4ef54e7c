from collections.abc import Sequence
from typing import Any

from django import forms

from league.forms.fields import Form, Name, Option, Tap
from league.models import Campaign, HouseRules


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


class DeleteCampaignForm(Form):
    def __init__(self, data: Any, *, campaign: Campaign) -> None:
        super().__init__(data)
        self.fields["name"] = Name(f"Type “{campaign.name}” to confirm")


class HouseRulesForm(Form):
    def __init__(self, data: Any, *, campaign: Campaign, names: Sequence[str] | None = None) -> None:
        if names is None:
            # The card game's rules have their own page, but an older form may still send them.
            names = [*HouseRules.NAMES, *(name for name in Campaign.GALAXY_RULES if name in (data or ()))]
        super().__init__(data, initial={name: getattr(campaign, name) for name in names})
        for column in Campaign._meta.concrete_fields:
            label = str(column.verbose_name)
            if column.name not in names:
                continue
            if column.name == "die_sides":
                self.fields[column.name] = forms.IntegerField(label=label, min_value=4, max_value=20)
            else:
                options = (Option(key, str(text), key) for key, text in column.flatchoices)
                self.fields[column.name] = Tap(label, options)
