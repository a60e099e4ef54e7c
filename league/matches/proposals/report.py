"""What the players say about a match, and the nonsense that is refused in it."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from league.cards.queries.catalogue import CardFace, CardPart
from league.models import Plot
from league.models.cards import MOST_DOLLARS
from league.phrases import dice_count
from league.refusal import Refusal
from league.rules.effects.setting import Choices
from league.table.queries.proposed import EffectLine, Roll
from league.table.queries.table import Seated

MOST_DICE_ROLLED = 40
MOST_DICE_COUNTED = 999


@dataclass(frozen=True)
class CornerReport:
    wrestler: CardFace
    # Only where it is not whoever holds the wrestler.
    player: Seated | None = None
    roll: Roll | None = None
    tiebreak: tuple[int, ...] = ()
    purse: Roll | None = None
    # Exactly this much, in place of the purse dice and sticker bonuses.
    paid: int | None = None
    # Dice that a plot card or other free text added or took away.
    extra_dice: int = 0
    # The match dice before any was rolled again, where that is known.
    first_faces: tuple[int, ...] = ()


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


@dataclass(frozen=True)
class CardPlay:
    """What the players did with their cards."""

    choices: Choices = field(default_factory=Choices)
    # Those that could be played, with who holds each. The choices say which were.
    plots: tuple[tuple[Plot, Seated], ...] = ()
    by_hand: tuple[HandPayment, ...] = ()
    # Used by a wrestler who was then swapped for another.
    earlier: tuple[EffectLine, ...] = ()
    # About whatever could not be read.
    warnings: tuple[str, ...] = ()


@dataclass(frozen=True)
class MatchReport:
    red: CornerReport
    blue: CornerReport
    event: CardFace | None = None
    # "red" or "blue". Given with dice, it overrides them.
    winner: str | None = None
    no_contest: bool = False
    # The final count for territories, in place of counting the rolls.
    dice: int | None = None
    # Belt ids: those the winner leaves with the loser, and vacant ones at stake.
    declines: frozenset[int] = frozenset()
    stakes: frozenset[int] = frozenset()
    # By territory id: exactly this much, whether or not it names the city.
    takes: Mapping[int, int] = field(default_factory=dict)
    # Territory ids that collect although the cards do not say so.
    also_collect: frozenset[int] = frozenset()
    # With None, no effect is carried out.
    effects: CardPlay | None = None
    # Belt ids that the caller will give to the winner whoever holds them, which effects count as a title change.
    wins: frozenset[int] = frozenset()


def refuse_nonsense(report: MatchReport, *, sides: int) -> None:
    if report.red.wrestler.id == report.blue.wrestler.id:
        raise Refusal(f"{report.red.wrestler.name} cannot be in both corners.")
    for corner in (report.red, report.blue):
        name = corner.wrestler.name
        if corner.roll and corner.roll.count < 1:
            raise Refusal(f"{name} must roll at least one die.")
        for roll in filter(None, (corner.roll, corner.purse)):
            check_roll(roll, sides=sides, whose=name)
        check_faces(corner.tiebreak, sides=sides, whose=name)
        if corner.paid is not None and not 0 <= corner.paid <= MOST_DOLLARS:
            raise Refusal(f"{name}’s purse must be from $0 to ${MOST_DOLLARS}, not {corner.paid}.")
    if len(report.red.tiebreak) != len(report.blue.tiebreak):
        raise Refusal("In a tie-break both corners roll the same number of dice.")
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
