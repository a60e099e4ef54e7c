from typing import Any

from league.forms.fields import Form, Option, Tap
from league.models import Belt, Campaign, Card, Player
from league.names import NearNames
from league.records.cards.decks import deck_of


class MergeForm(Form):
    def __init__(self, data: Any, *, campaign: Campaign, row: Card | Player | Belt) -> None:
        super().__init__(data, initial={"keep": "other"})
        others = deck_of(row).rows(campaign).filter(merged_into=None).exclude(pk=row.pk)
        alike = NearNames([row.name])
        options = [
            Option(o.pk, o.name, o, "A very similar name" if alike.near(o.name) else "") for o in others
        ]
        options.sort(key=lambda option: not option.detail)
        names = [Option("other", "The one tapped below", False), Option("this", row.name, True)]
        self.fields["keep"] = Tap("Which name stays?", names)
        self.fields["other"] = Tap(f"{row.name} is the same as", options, missing="Tap the other one.")
