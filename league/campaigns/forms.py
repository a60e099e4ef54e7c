"""A campaign's first choices, name and house rules."""

from collections.abc import Sequence
from typing import Any

from django import forms

from league.cards.forms.card_sets import CardSetField
from league.journal.queries.schema import columns_of
from league.models import Campaign, HouseRules, Keep
from league.models.campaigns import FEWEST_SIDES, MOST_SIDES
from league.web.fields import Form, Name, Option, Tap


class CampaignNameForm(Form):
    name = Name("Name", attrs={"placeholder": "Friday Night Territories"})


class KeepField(Tap):
    """The answer to how much Ringside should keep. campaigns/keep.html draws it."""

    def __init__(self) -> None:
        options = [Option(keep.value, keep.label, keep) for keep in Keep]
        super().__init__("How much should Ringside keep?", options, required=False)


class WelcomeForm(Form):
    way = Tap(
        "How would you like to begin?",
        [
            Option("own", "I own the game", "own", "Keep our campaign, with our own cards"),
            Option("print", "Print a game", "print", "Ringside’s own cards, to cut out"),
        ],
        initial="own",
    )
    keep = KeepField()


class NewCampaignForm(CampaignNameForm):
    keep = KeepField()
    card_set = CardSetField(
        "A card set, if you have one",
        required=False,
        help_text="A file from another owner saves you typing in the cards.",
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
                self.fields[name] = forms.IntegerField(
                    label=label, min_value=FEWEST_SIDES, max_value=MOST_SIDES
                )
            else:
                choices = columns[name].flatchoices
                self.fields[name] = Tap(label, [Option(key, str(text), key) for key, text in choices])
