from dataclasses import replace
from typing import Any

from league.forms.fields import Form, Name, Option, Tap, card_options, player_options
from league.forms.play.sessions import goal_field
from league.models import Card
from league.records.play.table import Table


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


class JoinForm(Form):
    name = Name("Name")
    goal = goal_field("Goal")


class LeaveForm(Form):
    def __init__(self, data: Any, *, table: Table) -> None:
        super().__init__(data)
        self.fields["player"] = Tap("Who is leaving?", player_options(table))


class TradeForm(Form):
    def __init__(self, data: Any, *, table: Table, **kwargs: Any) -> None:
        """An initial `kind` or `from`, as a card's effect gives, narrows the cards on offer."""
        super().__init__(data, **kwargs)
        kinds = [Card.Kind.WRESTLER, Card.Kind.TERRITORY]
        kinds = [kind for kind in kinds if kind == self.initial.get("kind")] or kinds
        cards = [card for kind in kinds for card in table.box.deck(kind, retired=True)]
        options = card_options(cards, table, others="A card that nobody holds")
        swaps = [Option(o.key, o.label, o.value, o.detail, "Swap it for a card") for o in options if o.detail]
        if giver := next((p for p in table.players if str(p.id) == self.initial.get("from")), None):
            others = "Other cards"
            options = [o if table.holder(o.value) is giver else replace(o, group=others) for o in options]
            options.sort(key=lambda option: option.group)
        self.fields["card"] = Tap("Which card?", options, missing="Tap the card that changes hands.")
        self.fields["to"] = Tap("Goes to", [*player_options(table), Option("nobody", "Out of play", None)])
        if swaps:
            self.fields["in_return"] = Tap(
                "In return", [Option("", "Nothing", None), *swaps], required=False, initial=""
            )
