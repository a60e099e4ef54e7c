"""Saying what really happened, and why it is being changed."""

import re
from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property
from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from league.cards.forms.cards import Count
from league.cards.queries.catalogue import CardFace
from league.cards.queries.decks import deck_of
from league.corrections.proposals.results import (
    Retelling,
    belts_at_stake,
    propose_correction,
    recorded_player,
)
from league.corrections.queries.results import Correction
from league.matches.proposals.report import MOST_DICE_COUNTED, CornerReport
from league.matches.queries import CardPayment, card_payments, recorded_payouts, recorded_uses
from league.models import Belt, Campaign, Card, Match, Payment, Player
from league.models.cards import MOST_DOLLARS
from league.names import NearNames
from league.refusal import Refusal
from league.sides import winner_first
from league.table.forms.cash import PilesForm
from league.table.queries.proposed import BeltAtStake
from league.table.queries.table import Table
from league.web.fields import Form, Ids, Option, Reason, Switch, Tap, player_options

_CORNERS = ("winner", "loser")
_CARD_PAYMENT = re.compile(r"effect_([a-z0-9._-]{1,80})")


class Pick(Tap):
    """A drop-down, for lists too long to lay out as tiles."""

    def __init__(self, label: str, options: Iterable[Option], *, blank: str, **kwargs: Any) -> None:
        options = list(options)
        groups: dict[str, list[tuple[int | str, str]]] = {"": [("", blank)]}
        for option in options:
            groups.setdefault(option.group, []).append((option.key, option.label))
        choices: list[Any] = [*groups.pop(""), *groups.items()]
        super().__init__(label, options, widget=forms.Select(choices=choices), **kwargs)


class VoidForm(Form):
    reason = Reason("Like “logged twice”")
    later_reigns = forms.ChoiceField(choices={"keep": "Keep", "drop": "Drop"}, required=False)

    def waive_reason(self) -> None:
        self.fields["reason"].required = False
        self.fields["reason"].label = "Reason, if you like"


class RetellForm(VoidForm):
    """A result to amend or insert."""

    reason = Reason("Like “tapped the wrong winner”")
    no_contest = Switch("No contest: nobody won")
    # Belts. A switch that is off sends nothing, so `offered` says which had one.
    offered = Ids()
    taken = Ids()

    def __init__(self, data: Any, *, blank: Correction) -> None:
        table = self.table = blank.table
        self.blank, self.match = blank, blank.match
        self.paying = not table.session.results_only
        super().__init__(data, initial=_as_recorded(table, blank.match) if blank.match else None)
        deck = table.catalogue.deck(Card.Kind.EVENT, retired=True)
        events = [Option(card.id, card.name, card) for card in deck]
        self.fields["event"] = Pick("Event", events, blank="No event", required=False)
        wrestlers = self._wrestlers()
        for corner in _CORNERS:
            label, players = corner.title(), player_options(table)
            self.fields[corner] = Pick(label, wrestlers, blank="Choose", missing=f"Choose the {corner}.")
            self.fields[f"{corner}_purse"] = Count(f"{label}’s purse", 0, MOST_DOLLARS, blank=None)
            self.fields[f"{corner}_player"] = Pick(
                f"{label}’s manager", players, blank="As it was", required=False
            )
        self.fields["dice"] = Count("Dice count", 0, MOST_DICE_COUNTED, blank=None)
        self.territories = table.held(Card.Kind.TERRITORY) if self.paying else []
        for card in self.territories:
            self.fields[f"take_{card.id}"] = Count(f"{card.name} collects", 0, MOST_DOLLARS, blank=None)
        if self.match and self.match.with_effects:
            self.fields["effects"] = Switch("Work out the cards’ effects again")
        elif not self.match and table.campaign.effects and self.paying:
            self.fields["effects"] = Switch("Add what the cards’ effects pay", initial=True)
        # Which payments there are depends on the rest of the form, so any that is sent is read.
        for name in filter(_CARD_PAYMENT.fullmatch, self.data):
            self.fields[name] = Count("A card’s payment", 0, MOST_DOLLARS, blank=None)

    def _player_of(self, wrestler: CardFace) -> str:
        player = recorded_player(self.table, self.match, wrestler) or self.table.holder(wrestler)
        return player.name if player else ""

    def _wrestlers(self) -> list[Option]:
        cards = self.table.catalogue.deck(Card.Kind.WRESTLER, retired=True)
        return [
            Option(card.id, card.name, card, group=self._player_of(card) or "On no roster then")
            for card in sorted(cards, key=lambda card: not self._player_of(card))
        ]

    @property
    def extras(self) -> list[forms.BoundField]:
        """Rarely needed, so folded away."""
        names = [*(f"{corner}_player" for corner in _CORNERS), *(f"take_{t.id}" for t in self.territories)]
        if self.match and self.match.with_effects:
            names.append("effects")
        if not self.fields["reason"].required:
            names.append("reason")
        return [self[name] for name in names]

    @cached_property
    def stakes(self) -> tuple[BeltAtStake, ...]:
        """The belts that the two wrestlers now chosen could move."""
        try:
            names = (*_CORNERS, "no_contest", "offered", "taken")
            winner, loser, no_contest, offered, taken = (self._entered(name) for name in names)
            red = CornerReport(winner, player=self._entered("winner_player"))
            blue = CornerReport(loser, player=self._entered("loser_player"))
        except ValidationError:
            return ()
        belts = {belt_id: belt_id in taken for belt_id in offered}
        return belts_at_stake(self.blank, Retelling(red, blue, no_contest=no_contest, belts=belts))

    @cached_property
    def card_payments(self) -> list[forms.BoundField]:
        """Those of the result as it is now entered. A box left blank keeps the amount that it shows."""
        names = []
        for payment in self._card_payments():
            names.append(name := f"effect_{payment.key}")
            box = forms.NumberInput({"placeholder": payment.amount, "inputmode": "numeric"})
            self.fields[name] = Count(
                f"{payment.name}: {payment.parties}", 0, MOST_DOLLARS, blank=None, widget=box
            )
        return [self[name] for name in names]

    def _card_payments(self) -> Iterable[CardPayment]:
        with suppress(ValidationError, Refusal):
            if self.is_bound:
                data = {name: self._entered(name) for name in self.fields if _shapes_the_result(name)}
                return propose_correction(self.blank, self._retelling(data)).card_payments
        if self.match is None:
            return ()
        uses = recorded_uses(self.match, self.table.catalogue)
        return card_payments(list(recorded_payouts(self.table, self.match, uses)))

    def _entered(self, name: str) -> Any:
        return self.fields[name].clean(self[name].value())

    @property
    def extras_in_use(self) -> bool:
        return any(field.errors or field.value() not in (None, "", False) for field in self.extras)

    def clean(self) -> None:
        data = self.cleaned_data
        if (winner := data.get("winner")) and data.get("loser") == winner:
            self.add_error("loser", f"{winner.name} cannot be in both corners.")
        for corner in _CORNERS:
            wrestler, player, purse = data.get(corner), f"{corner}_player", f"{corner}_purse"
            if wrestler and not self._player_of(wrestler) and player in data and not data[player]:
                self.add_error(player, f"{wrestler.name} was on no roster then. Choose their manager.")
            is_blank = purse in data and data[purse] is None
            if is_blank and self.paying and not (data["no_contest"] or self._was_unpaid(purse)):
                self.add_error(purse, "Give the purse, even if it was $0.")

    def _was_unpaid(self, purse: str) -> bool:
        return bool(self.match and self.match.winner) and self.initial[purse] is None

    def retelling(self) -> Retelling:
        return self._retelling(self.cleaned_data)

    def _retelling(self, data: dict[str, Any]) -> Retelling:
        winner, loser = (
            CornerReport(data[corner], player=data[f"{corner}_player"], paid=data[f"{corner}_purse"])
            for corner in _CORNERS
        )
        takes = {card.id: data[f"take_{card.id}"] for card in self.territories}
        amounts = {}
        for name, amount in data.items():
            if (found := _CARD_PAYMENT.fullmatch(name)) and amount is not None:
                amounts[found[1]] = amount
        return Retelling(
            winner=winner,
            loser=loser,
            no_contest=data["no_contest"],
            event=data["event"],
            dice=data["dice"],
            takes={card_id: amount for card_id, amount in takes.items() if amount is not None},
            belts={belt_id: belt_id in data["taken"] for belt_id in data["offered"]},
            effects=data.get("effects", False),
            effect_amounts=amounts,
        )


def _shapes_the_result(name: str) -> bool:
    return name not in VoidForm.base_fields and not _CARD_PAYMENT.fullmatch(name)


def _as_recorded(table: Table, match: Match) -> dict[str, Any]:
    cards = table.catalogue.cards
    purses = dict(Payment.live.filter(match=match, kind=Payment.Kind.PURSE).values_list("card_id", "amount"))
    values: dict[str, Any] = {"no_contest": not match.winner, "dice": match.dice}
    values["event"] = match.event_id and cards[match.event_id].id
    paid = {cards[card_id].id: amount for card_id, amount in purses.items() if card_id}
    wrestlers = winner_first(match.winner, match.red_id, match.blue_id)
    for corner, card_id in zip(_CORNERS, wrestlers, strict=True):
        values[corner], values[f"{corner}_purse"] = cards[card_id].id, paid.get(cards[card_id].id)
    return values


class PilesCorrectionForm(PilesForm):
    reason = Reason("Like “miscounted”")


class MergeForm(Form):
    def __init__(self, data: Any, *, campaign: Campaign, row: Card | Player | Belt) -> None:
        super().__init__(data, initial={"keep": "other"})
        others = deck_of(row).rows(campaign).filter(merged_into=None).exclude(pk=row.pk)
        alike = NearNames([row.name])
        options = []
        for other in others:
            detail = "A very similar name" if alike.near(other.name) else ""
            options.append(Option(other.pk, other.name, other, detail))
        options.sort(key=lambda option: not option.detail)
        names = [Option("other", "The one tapped below", False), Option("this", row.name, True)]
        self.fields["keep"] = Tap("Which name stays?", names)
        self.fields["other"] = Tap(f"{row.name} is the same as", options, missing="Tap the other one.")
