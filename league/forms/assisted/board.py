from typing import Any

from league.forms.fields import Amount, Form, Name, Option, Tap, Ticks, player_options
from league.forms.words import promo_field
from league.models import Card
from league.records.cards.box import CardFace
from league.records.play.board import Board, Slot
from league.records.play.table import Table


class PoolForm(Form):
    def __init__(self, data: Any, *, table: Table) -> None:
        super().__init__(data)
        for kind, label in ((Card.Kind.WRESTLER, "Wrestlers"), (Card.Kind.TERRITORY, "Territories")):
            self.fields[kind] = Ticks(
                label, (Option(card.id, card.name, card) for card in table.unheld(kind))
            )

    def clean(self) -> None:
        if not self.errors and not self.cards():
            self.add_error(None, "Tap the cards that were turned up.")

    def cards(self) -> list[CardFace]:
        return [card for cards in self.cleaned_data.values() for card in cards]


class EventForm(Form):
    """An event that is tapped, or added by name."""

    name = Name("An event that is not listed", required=False, attrs={"placeholder": "Its name"})

    def __init__(self, data: Any, *, table: Table) -> None:
        super().__init__(data)
        events = (Option(card.id, card.name, card) for card in table.box.deck(Card.Kind.EVENT))
        self.fields["event"] = Tap("Event", events, required=False)

    def clean(self) -> None:
        if not self.errors and not (self.cleaned_data["event"] or self.cleaned_data["name"]):
            self.add_error("name", "Tap an event, or type a name.")


class PawnForm(Form):
    def __init__(self, data: Any, *, table: Table, board: Board, **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        self.fields["player"] = Tap("Placing", player_options(table), missing="Tap whose pawn this is.")
        self.fields["slot"] = Tap("Event", (Option(slot.id, slot.event.name, slot) for slot in board.slots))


class CalloutForm(Form):
    def __init__(self, data: Any, *, table: Table, slot: Slot, cautions: dict[int, str]) -> None:
        """`cautions` says, by player id, what would be wrong with them accepting."""
        super().__init__(data)
        rivals = [Option(p.id, p.name, p, cautions[p.id]) for p in table.players if p not in slot.players]
        only = rivals[0].key if len(rivals) == 1 else None
        self.fields["challenged"] = Tap("Calls out", rivals, missing="Tap who is challenged.", initial=only)
        self.fields["offer"] = Amount("Offer, in dollars", range(10), missing="Tap the offer.")
        self.fields["accepted"] = Tap(
            "Answer",
            [
                Option("yes", "Accepted", True, "They take the other space, and are paid"),
                Option("no", "Declined", False, "They pay, and the space stays open"),
                Option("wait", "Not yet", None, "Their own phone asks them"),
            ],
            initial="wait",
        )
        self.fields["promo"] = promo_field()
