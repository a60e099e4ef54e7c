"""The scorebook's form: who won, the purses, the belts and what the cards add.

The hidden `cards` field holds what was done with the cards, as `name=value` words,
so that it outlasts each new preview:

    KEY=on, KEY=on,PICK or KEY=off    an effect, by its line's key
    hand0=PLAYER,AMOUNT,PART          a payment entered by hand
    hand0:remember=on                 its card is to offer it from now on
    hand0:as_well=on                  it comes on top of what that card's effect pays
    KEY:amount=3, hand0:amount=3      a changed amount
"""

import re
from collections.abc import Mapping
from typing import Any

from django import forms

from league.belt_terms import NON_TITLE, BeltTerms
from league.cards.queries.catalogue import CardPart
from league.matches.proposals.chips import pick_word, read_pick
from league.matches.proposals.reading import collecting_territories, undecided_territories
from league.matches.proposals.remembering import payable_parts
from league.matches.proposals.report import (
    MOST_DICE_COUNTED,
    CardPlay,
    CornerReport,
    HandPayment,
    MatchReport,
    with_terms,
)
from league.matches.queries import part_key
from league.models import Card
from league.models.cards import MOST_DOLLARS
from league.phrases import listed
from league.rules.match.known import Choices
from league.table.queries.table import Table
from league.web.fields import Amount, Form, Ids, Name, Option, Switch, Tap, player_options

CORNERS = ("winner", "loser")
_PAYMENT = re.compile(r"player([0-9]{1,15}),(-?[0-9]{1,6}),(\w+)")


def cards_field() -> forms.CharField:
    return forms.CharField(required=False, max_length=10_000, widget=forms.HiddenInput)


class BeltSwitches(Form):
    """A switch that is off sends nothing, so `offered` says which of the loser's belts had one."""

    offered = Ids()
    taken = Ids()
    stakes = Ids()
    non_title = forms.BooleanField(required=False, widget=forms.HiddenInput)

    def declines(self) -> frozenset[int]:
        return frozenset(self.cleaned_data["offered"] - self.cleaned_data["taken"])

    def terms(self) -> BeltTerms:
        if self.cleaned_data["non_title"]:
            return NON_TITLE
        return BeltTerms(left=self.declines(), put_up=self.cleaned_data["stakes"])


class ResultForm(BeltSwitches):
    """A match by its outcome. An `unfinished` one is still being entered, so it lacks nothing.

    A phone may hold a result that an earlier release's page left waiting, so no field is renamed.
    """

    no_contest = Switch("No contest")
    # The vacant belts that the page has switches for, which the preview need not add.
    vacant_shown = Ids()
    also_collect = Ids()
    # The page asked where the match was. One that did not may have left its result waiting on a phone.
    territories_held = forms.BooleanField(required=False)
    cards = cards_field()
    # No belt moves or is defended unless it is switched on.
    rematch = forms.BooleanField(required=False, widget=forms.HiddenInput)

    def __init__(self, data: Any, *, table: Table, unfinished: bool = False, **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        self.table, self.unfinished = table, unfinished
        self.with_effects = table.campaign.effects
        events = table.catalogue.deck(Card.Kind.EVENT, retired=True)
        wrestlers = [
            Option(card.id, card.name, card)
            for card in table.catalogue.deck(Card.Kind.WRESTLER, retired=True)
        ]
        sides = table.session.die_sides
        most_dice = max([4, *(event.winner_dice or 0 for event in events)])
        keys = range(min(most_dice * sides, 100) + 12)
        self.fields["event"] = Tap(
            "Event", (Option(card.id, card.name, card) for card in events), required=False
        )
        for corner, likely in zip(CORNERS, (range(2, 3 * sides + 1), range(1, 2 * sides)), strict=True):
            self.fields[corner] = Tap(corner, wrestlers, required=False, widget=forms.HiddenInput)
            self.fields[f"{corner}_player"] = Tap(
                f"Who manages the {corner}?", player_options(table), required=False
            )
            self.fields[f"{corner}_purse"] = Amount(
                f"{corner.title()}’s purse", likely, keys=keys, required=False
            )
        if table.campaign.effects:
            self.fields["winner_purse"].help_text = "The purse alone, without what cards add."
        everything = table.session.territory_dice == "all"
        self.fields["dice"] = Amount(
            "Dice rolled, purses included" if everything else "Dice rolled by both, tie-breaks included",
            range(4, 14) if everything else range(2, 12),
            keys=range(24),
            zero="None",
            max_value=MOST_DICE_COUNTED,
            required=False,
        )

    def clean(self) -> None:
        if self.unfinished:
            return
        for corner in CORNERS:
            wrestler = self.cleaned_data.get(corner)
            if wrestler is None:
                self._missing(corner, f"Tap the {corner}.")
            elif self.table.holder(wrestler) is None:
                self._missing(f"{corner}_player", f"Tap the player that {wrestler.name} wrestles for.")
            if not (self.cleaned_data["no_contest"] or self.table.session.results_only):
                self._missing(f"{corner}_purse", f"Tap the {corner}’s purse. $0 is under Other.")
        if not self.table.session.results_only and "event" not in self.errors:
            self._settle_the_territories()

    @property
    def says_no_event(self) -> bool:
        """Its tile sends a blank, where a list that nobody touched sends nothing."""
        return self.data.get("event") == ""

    def _settle_the_territories(self) -> None:
        """No territory goes unpaid unless somebody has said so."""
        table, data = self.table, self.cleaned_data
        event, was_asked = data["event"], data["territories_held"]
        collecting = collecting_territories(table, event) if was_asked or not data["no_contest"] else []
        for card in table.held(Card.Kind.TERRITORY):
            if card.id in data["also_collect"] and card not in collecting:
                collecting.append(card)
        if collecting:
            names = listed(card.name for card in collecting)
            self._missing("dice", f"Tap the dice count, so that {names} can collect, or tap None.")
        elif was_asked and event and undecided_territories(table, event):
            self._missing("dice", "Tap the dice count if a territory collects here, or tap None.")
        elif was_asked and not (self.says_no_event or data.get("dice") == 0):
            self._missing("event", "Tap the event, so that its territory can collect, or tap No event.")

    def _missing(self, name: str, message: str) -> None:
        if name not in self.errors and self.cleaned_data[name] is None:
            self.add_error(name, message)
            self.cleaned_data[name] = None

    def can_be_previewed(self) -> bool:
        """It names both corners. A field that is missing is no obstacle, but one that cannot be read is."""
        if not self.is_bound or any(self[name].value() for name in self.errors if name in self.fields):
            return False
        for corner in CORNERS:
            wrestler = self.cleaned_data[corner]
            if not (wrestler and (self.table.holder(wrestler) or self.cleaned_data[f"{corner}_player"])):
                return False
        return True

    def _corner(self, name: str) -> CornerReport:
        data = self.cleaned_data
        player = self.table.holder(data[name]) or data[f"{name}_player"]
        return CornerReport(wrestler=data[name], player=player, paid=data[f"{name}_purse"])

    def report(self) -> MatchReport:
        """The winner has the red corner."""
        data, terms = self.cleaned_data, self.terms()
        if data["rematch"]:
            terms = BeltTerms(put_up=data["stakes"] | data["taken"], non_title=True)
        report = MatchReport(
            red=self._corner("winner"),
            blue=self._corner("loser"),
            event=data["event"],
            winner="red",
            no_contest=data["no_contest"],
            dice=data["dice"] or None,
            also_collect=data["also_collect"],
            effects=read_card_play(data["cards"], self.table) if self.with_effects else None,
        )
        return with_terms(report, terms)


class NewCardsForm(Form):
    """Cards added by name in the middle of a match."""

    new_event = Name("New event", required=False, attrs={"placeholder": "Its name"})
    new_wrestler = Name("New wrestler", required=False, attrs={"placeholder": "Their name"})

    def is_wanted(self) -> bool:
        """Letters left in a box do not replace a card that was tapped."""
        given = {name for name in self.data if self.data[name].strip()}
        lacks_wrestler = "new_wrestler" in given and not given.issuperset(CORNERS)
        return "add" in given or lacks_wrestler or ("new_event" in given and "event" not in given)

    def names(self) -> dict[str, str]:
        """By the kind of card. An Add button adds only what is in the box beside it."""
        kinds = (kind for kind in ("event", "wrestler") if self.data.get("add", kind) == kind)
        return {kind: name for kind in kinds if (name := self.cleaned_data[f"new_{kind}"])}

    def clean(self) -> None:
        pressed = f"new_{self.data.get('add')}"
        if pressed in self.fields and self.cleaned_data.get(pressed) == "":
            self.add_error(pressed, "Type the name first.")


def read_card_play(text: str, table: Table) -> CardPlay:
    """What cannot be read is left out with a warning, since nobody could mend it in a hidden field."""
    words = dict(word.partition("=")[::2] for word in text.split())
    on, off, amounts, warnings = {}, set(), {}, []
    for key, value in words.items():
        if key.endswith(":amount") and re.fullmatch("[0-9]{1,6}", value):
            amounts[key.removesuffix(":amount")] = int(value)
        elif key.endswith(":amount"):
            warnings.append(
                f"An amount must be whole dollars from $0 to ${MOST_DOLLARS}, so “{value:.20}” was not used."
            )
        elif value == "off":
            off.add(key)
        elif pick := read_pick(value, sides=table.session.die_sides):
            on[key] = pick
    entered = [_payment(table, key, words, amounts) for key in words if re.fullmatch("hand[0-9]{1,3}", key)]
    if None in entered:
        warnings.append("A payment was left out, as its card or its player is no longer at the table.")
    return CardPlay(
        Choices(on, frozenset(off), amounts),
        by_hand=tuple(payment for payment in entered if payment and payment.amount),
        warnings=tuple(warnings),
    )


def write_card_play(play: CardPlay) -> str:
    """As `read_card_play` reads it."""
    words = [f"{key}={pick_word(pick)}" for key, pick in play.choices.on.items()]
    words += [f"{key}=off" for key in sorted(play.choices.off)]
    words += [f"{key}:amount={amount}" for key, amount in play.choices.amounts.items()]
    for paid in play.by_hand:
        words.append(f"{paid.key}=player{paid.player.id},{paid.amount},{part_key(paid.part)}")
        if paid.as_well:
            words.append(f"{paid.key}:as_well=on")
    return " ".join(words)


def _payment(
    table: Table, key: str, words: Mapping[str, str], amounts: Mapping[str, int]
) -> HandPayment | None:
    if (found := _PAYMENT.fullmatch(words[key])) is None:
        return None
    player, amount, part = table.seats.get(int(found[1])), int(found[2]), _part(table, found[3])
    if not (player and part):
        return None
    size = amounts.get(key, abs(amount))
    said = {name: f"{key}:{name}" in words for name in ("remember", "as_well")}
    return HandPayment(player, -size if amount < 0 else size, part, key, **said)


def _part(table: Table, key: str) -> CardPart | None:
    for card in table.catalogue.cards.values():
        for part in payable_parts(card):
            if part_key(part) == key:
                return part
    return None
