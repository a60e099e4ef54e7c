"""What the players say about a match, and the nonsense that is refused in it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from league.belt_terms import BeltTerms
from league.cards.queries.catalogue import CardFace, CardPart
from league.models import Plot
from league.models.cards import MOST_DOLLARS
from league.phrases import dice_count
from league.refusal import Refusal
from league.rules.effects.vocabulary import Stage
from league.rules.match.dice import MOST_DICE_ROLLED
from league.rules.match.known import Choices, CornerOverrides, Overrides
from league.sides import SIDES
from league.table.queries.proposed import EffectLine, Payout
from league.table.queries.table import Seated
from league.throws import Roll, Throws

MOST_DICE_COUNTED = 999


@dataclass(frozen=True)
class CornerReport(CornerOverrides):
    wrestler: CardFace
    # Only where it is not whoever holds the wrestler.
    player: Seated | None = None


@dataclass(frozen=True)
class HandPayment:
    """With the bank, in a card's name. A negative amount is paid."""

    player: Seated
    amount: int
    part: CardPart
    # Its name in the form that it came from.
    key: str = ""
    # The card is to offer it from now on.
    remember: bool = False
    # It is meant to come on top of what the card's effect pays.
    as_well: bool = False


@dataclass(frozen=True)
class CardPlay:
    """What the players did with their cards."""

    choices: Choices = field(default_factory=Choices)
    # Those that could be played, with who holds each. The choices say which were.
    plots: tuple[tuple[Plot, Seated], ...] = ()
    # See `Setting.unseen_answers`.
    unseen_answers: frozenset[Stage] = frozenset()
    by_hand: tuple[HandPayment, ...] = ()
    # Used by a wrestler who was then swapped for another.
    earlier: tuple[EffectLine, ...] = ()
    # About whatever could not be read.
    warnings: tuple[str, ...] = ()


@dataclass(frozen=True)
class StatedEffects:
    """What the effects did, as a sheet or the records have it, whatever the cards say now."""

    lines: tuple[EffectLine, ...] = ()
    payouts: tuple[Payout, ...] = ()
    # To each corner's total.
    added: Mapping[str, int] = field(default_factory=dict)
    red_odds: float | None = None
    warnings: tuple[str, ...] = ()


@dataclass(frozen=True)
class MatchReport(Overrides):
    """The cards, the dice and the overrides, from whichever way a match is entered."""

    red: CornerReport
    blue: CornerReport
    event: CardFace | None = None
    throws: Throws = field(default_factory=Throws)
    # The match is not over until the purse dice are in.
    waits_for_purses: bool = False
    # Territory ids that collect although the cards do not say so.
    also_collect: frozenset[int] = frozenset()
    # Paid as they are, after the takes that are worked out.
    stated_takes: tuple[Payout, ...] = ()
    # With None, the cards are read as if they had no effects.
    effects: CardPlay | None = None
    stated: StatedEffects | None = None
    note: str = ""
    stars: int | None = None

    def corner(self, side: str) -> CornerReport:
        return self.red if side == "red" else self.blue


def with_terms(report: MatchReport, terms: BeltTerms) -> MatchReport:
    """The report, with that said about belts in place of whatever was."""
    won = dict.fromkeys(terms.won, True)
    return replace(report, declines=terms.left, stakes=terms.put_up, handovers=won, non_title=terms.non_title)


def refuse_nonsense(report: MatchReport, *, sides: int) -> None:
    """A broken rule gets only a warning. This refuses what cannot have happened."""
    if report.red.wrestler.id == report.blue.wrestler.id:
        raise Refusal(f"{report.red.wrestler.name} cannot be in both corners.")
    for side in SIDES:
        corner, roll = report.corner(side), report.throws.roll(side)
        name = corner.wrestler.name
        if roll and roll.count < 1:
            raise Refusal(f"{name} must roll at least one die.")
        for rolled in filter(None, (roll, corner.purse)):
            check_roll(rolled, sides=sides, whose=name)
        check_faces(report.throws.tiebreak_of(side), sides=sides, whose=name)
        if corner.paid is not None and not 0 <= corner.paid <= MOST_DOLLARS:
            raise Refusal(f"{name}’s purse must be from $0 to ${MOST_DOLLARS}, not {corner.paid}.")
    if report.dice is not None and not 0 <= report.dice <= MOST_DICE_COUNTED:
        raise Refusal(f"The dice count must be from 0 to {MOST_DICE_COUNTED}, not {report.dice}.")
    if any(amount < 0 for amount in report.takes.values()):
        raise Refusal("A territory’s take cannot be below $0.")


def check_roll(roll: Roll, *, sides: int, whose: str) -> None:
    if roll.count > MOST_DICE_ROLLED:
        raise Refusal(f"{whose} rolled {roll.count} dice, and Ringside counts {MOST_DICE_ROLLED} at most.")
    check_faces(roll.faces, sides=sides, whose=whose)
    if not roll.count <= roll.total <= roll.count * sides:
        raise Refusal(f"{whose} cannot roll {roll.total} with {dice_count(roll.count)} of {sides} sides.")


def check_faces(faces: tuple[int, ...], *, sides: int, whose: str) -> None:
    for face in faces:
        if not 1 <= face <= sides:
            raise Refusal(f"{whose} cannot roll {face} on a {sides}-sided die.")
