"""The forms of the booking board, of plot hands, and of cards known only by name."""

from collections.abc import Iterator
from typing import Any

from django import forms

from league.assisted.queries import Hands
from league.cards.forms.cards import card_field
from league.cards.forms.tiles import SkillsField
from league.cards.queries.catalogue import CardFace
from league.cards.queries.decks import PLOTS
from league.cards.skills import load_skills
from league.models import Card
from league.models.cards import MOST_DICE
from league.notes.forms import promo_field
from league.table.queries.board import Board, Slot
from league.table.queries.table import Seated, Table
from league.web.fields import Amount, Form, Name, Option, Tap, Ticks, player_options


class PoolForm(Form):
    def __init__(self, data: Any, *, table: Table) -> None:
        super().__init__(data)
        for kind, label in ((Card.Kind.WRESTLER, "Wrestlers"), (Card.Kind.TERRITORY, "Territories")):
            options = [Option(card.id, card.name, card) for card in table.unheld(kind)]
            self.fields[kind] = Ticks(label, options)

    def clean(self) -> None:
        if not self.errors and not self.cards():
            self.add_error(None, "Tap the cards that were turned up.")

    def cards(self) -> list[CardFace]:
        return [*self.cleaned_data[Card.Kind.WRESTLER], *self.cleaned_data[Card.Kind.TERRITORY]]


class EventForm(Form):
    """An event that is tapped, or added by name."""

    name = Name("An event that is not listed", required=False, attrs={"placeholder": "Its name"})

    def __init__(self, data: Any, *, table: Table) -> None:
        super().__init__(data)
        events = (Option(card.id, card.name, card) for card in table.catalogue.deck(Card.Kind.EVENT))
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
        self.computers = table.computers
        asked = "Their own phone asks them" + (
            ". The computer always answers for itself" * bool(self.computers)
        )
        answers = [
            Option("yes", "Accepted", True, "They take the other space, and are paid"),
            Option("no", "Declined", False, "They pay, and the space stays open"),
            Option("wait", "Not yet", None, asked),
        ]
        if all(rival.value in self.computers for rival in rivals):
            terms = "If they accept, they take the other space and are paid. If they decline, they pay"
            answers = [Option("wait", "Challenge", None, terms)]
        self.fields["accepted"] = Tap("Answer", answers, initial="wait")
        self.fields["promo"] = promo_field()

    def clean(self) -> None:
        if self.cleaned_data.get("challenged") in self.computers:
            self.cleaned_data["accepted"] = None


def _every_plot(table: Table) -> list[Option]:
    # Listing only what is left in the deck would give away the other hands.
    return [Option(plot.pk, plot.name, plot) for plot in PLOTS.in_use(table.campaign)]


class PlayPlotForm(Form):
    def __init__(self, data: Any, *, table: Table, **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        self.fields["player"] = Tap("Who plays it?", player_options(table), missing="Tap a player.")
        options = _every_plot(table)
        self.plots = [option.value for option in options]
        self.fields["plot"] = Tap("Which card?", options, required=False)
        self.fields["name"] = Name(
            "A card that is not listed",
            required=False,
            attrs={"placeholder": "Its name", "data-instead-of": "plot"},
        )

    def clean(self) -> None:
        if not self.errors and not (self.cleaned_data["plot"] or self.cleaned_data["name"]):
            self.add_error("plot", "Tap a card, or type its name.")


class ToldDrawForm(Form):
    def __init__(self, data: Any, *, table: Table, loser: Seated, winner: Seated) -> None:
        super().__init__(data)
        plots = _every_plot(table)
        self.fields["keeps"] = Tap(f"{loser.name} keeps", plots, missing="Tap the card that is kept.")
        self.fields["gives"] = Tap(f"{winner.name} gets", plots, missing="Tap the card that is given.")


class PassPlotForm(Form):
    def __init__(
        self, data: Any, *, table: Table, hands: Hands, visible: list[Seated], **kwargs: Any
    ) -> None:
        super().__init__(data, **kwargs)
        options = []
        for player in table.players:
            named = hands.of(player) if player in visible else []
            options += [
                Option(f"{player.id}-{p.pk}", p.name, (player, p), f"From {player.name}")
                for p in dict.fromkeys(named)
            ]
            if hands.of(player):
                options.append(Option(player.id, "One at random", (player, None), f"From {player.name}"))
        self.fields["card"] = Tap("Which card?", options, missing="Tap a card.")
        self.fields["to"] = Tap("Goes to", player_options(table), missing="Tap a player.")


class AskForm(Form):
    """What the rules need from cards that are known only by name."""

    def __init__(self, data: Any, *, table: Table, cards: list[CardFace]) -> None:
        super().__init__(data)
        self.cards = cards
        for card in cards:
            self.fields.update({f"{card.id}-{name}": field for name, field in _questions(card, table)})

    def by_card(self) -> Iterator[tuple[CardFace, list[forms.BoundField]]]:
        for card in self.cards:
            yield card, [field for field in self if field.name.startswith(f"{card.id}-")]

    def answers(self) -> Iterator[tuple[CardFace, dict[str, Any]]]:
        for card, fields in self.by_card():
            values = {field.name.partition("-")[2]: self.cleaned_data[field.name] for field in fields}
            yield card, {**values, "asked": True}


def _questions(card: CardFace, table: Table) -> Iterator[tuple[str, forms.Field]]:
    if card.kind == Card.Kind.TERRITORY:
        yield "cities", card_field("cities", table.campaign, table.catalogue)
        return
    if not card.skills:
        yield "skills", SkillsField("Skills", load_skills(table.campaign))
    place = "city" if card.kind == Card.Kind.EVENT else "hometown"
    if not getattr(card, place):
        yield place, card_field(place, table.campaign, table.catalogue)
    if card.kind == Card.Kind.EVENT and not card.payout:
        for role in ("winner", "loser"):
            name, label = f"{role}_dice", f"{role.title()}’s purse dice"
            known = getattr(card, name)
            yield name, Amount(label, range(1, 6), keys=range(11), max_value=MOST_DICE, initial=known)
