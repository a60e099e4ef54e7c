"""The short forms of corrections: a reason, a date, the piles and a merge."""

from typing import Any

from league.cards.queries.decks import deck_of
from league.models import Belt, Campaign, Card, Player
from league.names import NearNames
from league.table.forms import DateForm, PilesForm
from league.web.fields import Form, Option, Reason, Tap


class ReasonForm(Form):
    def __init__(self, *args: Any, example: str, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["reason"] = Reason(f"Like “{example}”")

    def waive_reason(self) -> None:
        self.fields["reason"].required = False
        self.fields["reason"].label = "Reason, if you like"


class NewDateForm(ReasonForm, DateForm):
    pass


class PilesCorrectionForm(PilesForm):
    reason = Reason("Like “miscounted”")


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
