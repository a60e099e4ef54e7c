"""The one function that works a match out."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

from league.rules import money
from league.rules.match.known import OUTSIDER, Known
from league.rules.match.payments import Paid, Payments, pay, purse_dice
from league.rules.match.stages import play_stages
from league.rules.match.state import MatchState
from league.rules.match.warnings import RuleWarning, WarningKind
from league.sides import SIDES, winner_first
from league.throws import PURSES


@dataclass(frozen=True)
class Need:
    """The match waits for dice: these rolls, and a tie-break if `state.needs_tiebreak`."""

    state: MatchState
    # How many dice each takes, by the names in ROLLS.
    rolls: Mapping[str, int]


@dataclass(frozen=True)
class Outcome:
    state: MatchState
    # "red", "blue", or blank for a no contest.
    winner: str
    # The count that territories collect on. None where nobody knows it.
    dice: int | None
    payments: Payments
    # By belt id, whether the winner takes it.
    stakes: Mapping[int, bool]
    defended: tuple[int, ...]
    warnings: tuple[RuleWarning, ...]


def work_out(known: Known) -> Need | Outcome:
    """The dice that the match still needs, or else its outcome.

    Either has the `state`, which holds the reasons: each corner's dice, what each effect
    did, and the effects and questions that are still open to the players.
    """
    state = play_stages(known)
    rolls = _rolls_missing(state)
    if rolls or state.winner is None:
        return Need(state, rolls)
    dice = _dice_counted(state)
    payments = Payments() if known.setting.rules.results_only else pay(state, dice)
    warnings = (
        *_booking_warnings(known),
        *_dice_warnings(state),
        *_belt_warnings(state),
        *shortfalls(payments.effects),
        *_limit_warnings(state),
    )
    return Outcome(
        state=state,
        winner=state.winner,
        dice=dice,
        payments=payments,
        stakes=state.belts_at_stake,
        defended=state.belts_defended,
        warnings=tuple(each for each in warnings if each.kind not in known.overrides.waived),
    )


def _rolls_missing(state: MatchState) -> dict[str, int]:
    known, setting = state.known, state.known.setting
    wanted = {}
    if state.winner is None:
        for side in SIDES:
            wanted[side] = state.corners[side].rolling
    if known.waits_for_purses and state.winner != "" and not setting.rules.results_only:
        payout = (setting.event.winner_dice or 0, setting.event.loser_dice or 0)
        wanted.update(zip(PURSES, payout, strict=True))
    return {name: count for name, count in wanted.items() if known.throws.roll(name) is None}


def _dice_counted(state: MatchState) -> int | None:
    known, throws = state.known, state.known.throws
    if known.overrides.dice is not None:
        return known.overrides.dice
    purses = [purse_dice(state, side) for side in SIDES]
    counted = money.dice_counted(
        match=sum(roll.count for roll in (throws.red, throws.blue) if roll),
        tiebreak=2 * len(throws.tiebreak),
        purses=sum(roll.count for roll in purses if roll),
        territory_dice=known.setting.rules.territory_dice,
    )
    return counted or None


def _booking_warnings(known: Known) -> Iterator[RuleWarning]:
    red, blue = known.setting.red.player, known.setting.blue.player
    if red == blue:
        yield RuleWarning(WarningKind.SAME_PLAYER, player=red)
    for player in dict.fromkeys((red, blue)):
        if player in known.setting.departed:
            yield RuleWarning(WarningKind.PLAYER_LEFT, player=player)


def _dice_warnings(state: MatchState) -> Iterator[RuleWarning]:
    throws, setting = state.known.throws, state.known.setting
    if state.winner and state.by_the_dice and state.by_the_dice != state.winner:
        yield RuleWarning(WarningKind.AGAINST_THE_DICE, state.by_the_dice)
    if throws.tiebreak and state.margin:
        yield RuleWarning(WarningKind.TIEBREAK_WITHOUT_TIE)
    elif throws.tiebreak and state.decided_by and not state.went_to_tiebreak:
        yield RuleWarning(WarningKind.TIEBREAK_AFTER_EFFECT, card=state.decided_by[0].source.name)
    event = setting.event
    for side in SIDES if event.name else ():
        roll = throws.roll(side)
        if roll and roll.count > (allowed := state.corners[side].allowance.dice):
            yield RuleWarning(WarningKind.TOO_MANY_DICE, side, number=roll.count, due=allowed)
        purse = purse_dice(state, side) if state.winner and not setting.rules.results_only else None
        due = event.winner_dice if side == state.winner else event.loser_dice
        if purse and due is not None and purse.count != due:
            yield RuleWarning(WarningKind.WRONG_PURSE_DICE, side, number=purse.count, due=due)


def _belt_warnings(state: MatchState) -> Iterator[RuleWarning]:
    setting, said = state.known.setting, state.known.overrides
    winner, loser = winner_first(state.winner, *SIDES)
    for belt in setting.belts:
        # Where only the belts that are named are at stake, a wrestler's own may be one of them.
        if belt.id in said.stakes and belt.holder and not (said.non_title and belt.holder in SIDES):
            yield RuleWarning(WarningKind.BELT_NOT_VACANT, belt=belt.id)
        elif belt.id in said.stakes and not state.winner:
            yield RuleWarning(WarningKind.BELT_STAYS_VACANT, belt=belt.id)
        if belt.id in said.declines and belt.id not in setting.belts_of(loser):
            yield RuleWarning(WarningKind.BELT_NOT_HELD, loser, belt=belt.id)
        if said.handovers.get(belt.id) and belt.holder == OUTSIDER and state.winner:
            yield RuleWarning(WarningKind.BELT_FROM_OUTSIDER, winner, belt=belt.id)


def shortfalls(payments: Iterable[Paid]) -> Iterator[RuleWarning]:
    """A warning for each that was cut to what its payer held."""
    for paid in payments:
        if paid.payer and paid.amount < paid.due:
            yield RuleWarning(
                WarningKind.CUT_SHORT,
                player=paid.payer,
                card=paid.line.source.name,
                number=paid.amount,
                due=paid.due,
            )


def _limit_warnings(state: MatchState) -> Iterator[RuleWarning]:
    known = state.known
    for line in () if known.setting.rules.results_only else state.lines:
        if line.status == "spent" and line.key in known.choices.on:
            used_in = known.setting.used_in[line.source.key, line.tag]
            yield RuleWarning(WarningKind.LIMIT_SPENT, card=line.source.name, number=used_in)
