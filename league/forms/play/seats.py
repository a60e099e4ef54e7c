from typing import Any

from league.forms.fields import Form, Name, Option, Tap, card_options, player_options
from league.forms.play.sessions import goal_field
from league.models import Card
from league.records.play.table import Table


class GoalsForm(Form):
    def __init__(self, data: Any, *, table: Table) -> None:
        super().__init__(data, initial={f"goal_{player.id}": player.seat.goal for player in table.players})
        self.fields.update({f"goal_{player.id}": goal_field(player.name) for player in table.players})

    def goals(self) -> dict[int, str]:
        return {int(name.removeprefix("goal_")): goal for name, goal in self.cleaned_data.items()}


class JoinForm(Form):
    name = Name("Name")
    goal = goal_field("Goal")


class LeaveForm(Form):
    def __init__(self, data: Any, *, table: Table) -> None:
        super().__init__(data)
        self.fields["player"] = Tap("Who is leaving?", player_options(table))


class TradeForm(Form):
    def __init__(self, data: Any, *, table: Table, **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        kinds = (Card.Kind.WRESTLER, Card.Kind.TERRITORY)
        cards = [card for kind in kinds for card in table.box.deck(kind, retired=True)]
        options = card_options(cards, table, others="A card that nobody holds")
        swaps = [Option(o.key, o.label, o.value, o.detail, "Swap it for a card") for o in options if o.detail]
        self.fields["card"] = Tap("Which card?", options, missing="Tap the card that changes hands.")
        self.fields["to"] = Tap("Goes to", [*player_options(table), Option("nobody", "Out of play", None)])
        if swaps:
            self.fields["in_return"] = Tap(
                "In return", [Option("", "Nothing", None), *swaps], required=False, initial=""
            )
