"""A campaign's name and house rules."""

from collections.abc import Sequence
from typing import Any

from django import forms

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
    def __init__(self, data: Any, *, campaign: Campaign, names: Sequence[str] | None = None) -> None:
        if names is None:
            # An older form may send the card game's rules, which have their own page, and lack the newer ones.
            sent = HouseRules.NAMES if data is None else data
            others = (name for name in (*HouseRules.NAMES, *Campaign.GALAXY_RULES) if name in sent)
            names = [*HouseRules.FIRST_NAMES, *others]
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
