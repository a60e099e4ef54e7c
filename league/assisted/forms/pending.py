"""The forms of a match with the assistant on."""

from collections.abc import Container, Iterator, Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Any

from django import forms
from django.utils.safestring import SafeString

from league.matches.forms import BeltSwitches, cards_field, read_card_play
from league.matches.proposals.report import (
    MOST_DICE_COUNTED,
    CardPlay,
    MatchReport,
    check_faces,
    check_roll,
    with_terms,
)
from league.models import Card
from league.models.cards import MOST_DOLLARS
from league.phrases import dice_count
from league.refusal import Refusal
from league.sides import SIDES
from league.table.queries.pending import Pending
from league.table.queries.table import Table
from league.throws import ROLLS, Roll
from league.web.fields import Amount, Form, Option, Ticks


def roll_names(pending: Pending) -> dict[str, str]:
    names = (*(wrestler.name for wrestler in pending.wrestlers), "Winner’s purse", "Loser’s purse")
    return dict(zip(ROLLS, names, strict=True))


class DiceForm(Form):
    """Real dice, each roll as a total or face by face. Whatever is left out is asked for next."""

    def __init__(
        self, data: Any, *, pending: Pending, counts: Mapping[str, int], tiebreak: bool, sides: int
    ) -> None:
        super().__init__(data)
        self.counts, self.sides, self.names = counts, sides, roll_names(pending)
        self.rolls: dict[str, Roll] = {}
        self.tiebreak: tuple[int, int] | None = None
        tied = SIDES if tiebreak else ()
        self.shown = [*(f"{side}_tiebreak" for side in tied), *(name for name in counts if counts[name])]
        self.faces_of: dict[str, list[str]] = {}
        for name, count in counts.items():
            self.fields[name] = self._pad(f"{self.names[name]} · {dice_count(count)}", count)
            self.faces_of[name] = [f"{name}_{place}" for place in range(count)] if count > 1 else []
            for number, face in enumerate(self.faces_of[name], start=1):
                self.fields[face] = self._pad(f"Die {number}", 1)
        for side in tied:
            self.fields[f"{side}_tiebreak"] = self._pad(f"Tie-break · {self.names[side]}", 1)

    @property
    def rolls_the_rest(self) -> bool:
        return "roll_the_rest" in self.data

    def _pad(self, label: str, dice: int) -> Amount:
        keys = range(dice, dice * self.sides + 1)
        return Amount(label, keys, keys=keys, required=False)

    def groups(self) -> Iterator[tuple[forms.BoundField, list[forms.BoundField], bool]]:
        """Each total, the pads for its faces, and whether any of those is in use."""
        for name in self.shown:
            faces = [self[face] for face in self.faces_of.get(name, ())]
            yield self[name], faces, any(face.value() for face in faces)

    def clean(self) -> None:
        if self.errors:
            return
        for name in self.counts:
            try:
                if roll := self._roll(name):
                    check_roll(roll, sides=self.sides, whose=self.names[name])
                    self.rolls[name] = roll
            except Refusal as refusal:
                self.add_error(name, str(refusal))
        self._clean_tiebreak()
        if not (self.errors or self.rolls or self.tiebreak or self.rolls_the_rest):
            self.add_error(None, "Tap what the dice show.")

    def _roll(self, name: str) -> Roll | None:
        count, total = self.counts[name], self.cleaned_data[name]
        faces = [face for field in self.faces_of[name] if (face := self.cleaned_data[field]) is not None]
        if faces and len(faces) < count:
            raise Refusal(f"Tap all {count} dice: {len(faces)} so far.")
        if faces and total not in (None, sum(faces)):
            raise Refusal(f"The dice add up to {sum(faces)}, not {total}.")
        if faces or not count:
            return Roll.of(faces)
        return None if total is None else Roll(count, total, (total,) if count == 1 else ())

    def _clean_tiebreak(self) -> None:
        red, blue = (self.cleaned_data.get(f"{side}_tiebreak") for side in SIDES)
        if red is None and blue is None:
            return
        for side, face in zip(SIDES, (red, blue), strict=True):
            try:
                if face is None:
                    raise Refusal("Both corners roll a tie-break die.")
                check_faces((face,), sides=self.sides, whose=self.names[side])
            except Refusal as refusal:
                self.add_error(f"{side}_tiebreak", str(refusal))
        if red and blue:
            self.tiebreak = (red, blue)


class RerollForm(Form):
    """The dice for the app to throw again, among those rolls."""

    def __init__(self, data: Any, *, pending: Pending, rolls: Container[str] = ROLLS) -> None:
        super().__init__(data, prefix="reroll")
        for name, label in roll_names(pending).items():
            if name in rolls and (roll := pending.throws.roll(name)) and roll.count:
                faces = roll.faces or (f"All {roll.count} dice",)
                self.fields[name] = Ticks(label, (Option(n, str(face), n) for n, face in enumerate(faces)))

    def clean(self) -> None:
        if not self.errors and not self.dice():
            self.add_error(None, "Tap the dice to roll again.")

    def dice(self) -> dict[str, list[int]]:
        return {name: places for name, places in self.cleaned_data.items() if places}


def _override(label: str, most: int = MOST_DOLLARS) -> forms.IntegerField:
    box = forms.NumberInput({"inputmode": "numeric", "placeholder": "As above"})
    return forms.IntegerField(label=label, required=False, min_value=0, max_value=most, widget=box)


@lru_cache(maxsize=1024)
def _blank_box(name: str, label: str) -> SafeString:
    """Drawing these is a third of the review's work, and they are the same match after match."""
    form = Form()
    form.fields[name] = _override(label, MOST_DICE_COUNTED if name == "dice" else MOST_DOLLARS)
    return form[name].as_field_group()


class ReviewForm(BeltSwitches):
    """The players' changes to what the assistant proposes."""

    cards = cards_field()

    def __init__(self, data: Any, *, table: Table, pending: Pending) -> None:
        super().__init__(data)
        self.table = table
        self.territories = table.held(Card.Kind.TERRITORY)
        for side, wrestler in zip(SIDES, pending.wrestlers, strict=True):
            self.fields[f"paid_{side}"] = _override(f"Purse for {wrestler.name}")
        if self.territories:
            self.fields["dice"] = _override("Dice that territories collect on", MOST_DICE_COUNTED)
        for card in self.territories:
            self.fields[f"take_{card.id}"] = _override(f"{card.name} collects")

    def is_changed(self) -> bool:
        return any(field.value() for field in self.visible_fields())

    def blank_boxes(self) -> SafeString:
        boxes = (_blank_box(box.name, box.label) for box in self.visible_fields())
        return SafeString("".join(boxes))

    def changes(self) -> dict[str, list[str]]:
        """What differs from the assistant's proposal, as the values that would enter it again."""
        given = {field.name: [self.cleaned_data[field.name]] for field in self.visible_fields()}
        changes = {name: values for name, values in given.items() if values != [None]}
        changes |= {"offered": sorted(self.declines()), "stakes": sorted(self.cleaned_data["stakes"])}
        changes["non_title"] = ["on"] if self.cleaned_data["non_title"] else []
        changes["cards"] = list(filter(None, [self.cleaned_data["cards"]]))
        return {name: list(map(str, values)) for name, values in changes.items() if values}

    def applied_to(self, report: MatchReport) -> MatchReport:
        """The report, with these changes as its overrides."""
        data = self.cleaned_data
        takes = {card.id: data[f"take_{card.id}"] for card in self.territories}
        return replace(
            with_terms(report, self.terms()),
            red=replace(report.red, paid=data["paid_red"]),
            blue=replace(report.blue, paid=data["paid_blue"]),
            dice=data.get("dice"),
            effects=report.effects and self._with_changed_lines(report.effects),
            takes={card_id: take for card_id, take in takes.items() if take is not None},
        )

    def _with_changed_lines(self, play: CardPlay) -> CardPlay:
        changed = read_card_play(self.cleaned_data["cards"], self.table)
        return replace(
            play,
            choices=replace(play.choices.without(changed.choices.off), amounts=changed.choices.amounts),
            by_hand=(*play.by_hand, *changed.by_hand),
            warnings=changed.warnings,
        )
