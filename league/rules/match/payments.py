"""The cash that a match moves: its purses, the territories' takes, and then the effects."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import product

from league.rules import money
from league.rules.effects.vocabulary import CASH_ACTIONS
from league.rules.match.dice import Modifier, cash_bonuses, total_of
from league.rules.match.known import Known
from league.rules.match.lines import Line
from league.rules.match.state import MatchState
from league.sides import SIDES, winner_first
from league.throws import Roll

BANK = None
RICHEST = "richest"
# A player, the bank, or whoever turns out to be richest.
Party = int | str | None


@dataclass(frozen=True)
class Purse:
    side: str
    player: int
    amount: int
    # None where the players gave the amount.
    roll: Roll | None = None
    bonuses: tuple[Modifier, ...] = ()


@dataclass(frozen=True)
class Take:
    territory: int
    player: int
    amount: int
    # None where the players gave the amount.
    dice: int | None = None
    bonuses: tuple[Modifier, ...] = ()


@dataclass(frozen=True)
class Due:
    line: Line
    payer: Party
    payee: Party
    amount: int


@dataclass(frozen=True)
class Paid:
    line: Line
    payer: int | None
    payee: int | None
    due: int
    amount: int


@dataclass(frozen=True)
class Payments:
    """In the order that they are made."""

    purses: tuple[Purse, ...] = ()
    takes: tuple[Take, ...] = ()
    effects: tuple[Paid, ...] = ()
    # What each payment entered by hand came to, after the rule on debt.
    by_hand: tuple[int, ...] = ()


def pay(state: MatchState, dice: int | None) -> Payments:
    """Everything that a settled match pays. `dice` is the count that territories collect on."""
    known, setting = state.known, state.known.setting
    purses, takes = tuple(_purses(state)), tuple(_takes(known, dice))
    cash = Counter(setting.cash)
    for purse in purses:
        cash[purse.player] += purse.amount
    for take in takes:
        cash[take.player] += take.amount
    for player, amount in known.stated_takes:
        cash[player] += amount
    effects = settle(dues_of(state), cash, debt=setting.rules.debt)
    cash.update(gains(effects))
    by_hand = []
    for player, amount in known.by_hand:
        held = cash.get(player, setting.departed.get(player, 0))
        if amount < 0:
            amount = -money.affordable(-amount, cash=held, debt=setting.rules.debt)
        cash[player] = held + amount
        by_hand.append(amount)
    return Payments(purses, takes, tuple(effects), tuple(by_hand))


def purse_dice(state: MatchState, side: str) -> Roll | None:
    """Those that were given for the corner, or else those of its part in the result."""
    throws, own = state.known.throws, state.known.overrides.corner(side).purse
    if own or not state.winner:
        return own
    return throws.winner_purse if side == state.winner else throws.loser_purse


def _purses(state: MatchState) -> Iterator[Purse]:
    for side in winner_first(state.winner, *SIDES):
        corner = state.corners[side]
        player = corner.wrestler.player
        if corner.overrides.paid is not None:
            yield Purse(side, player, corner.overrides.paid)
        elif roll := purse_dice(state, side):
            yield Purse(side, player, corner.purse_for(roll.total), roll, corner.purse_bonuses)


def _takes(known: Known, dice: int | None) -> Iterator[Take]:
    said = known.overrides
    for territory in known.setting.territories:
        if territory.id in said.takes:
            yield Take(territory.id, territory.player, said.takes[territory.id])
        elif dice and territory.collects and territory.id not in said.no_take:
            bonuses = cash_bonuses(territory.sources)
            amount = money.territory_take(dice, bonus=total_of(bonuses))
            yield Take(territory.id, territory.player, amount, dice, bonuses)


def dues_of(state: MatchState) -> list[Due]:
    """What the effects call for, with the prices of optional ones first."""
    amounts = state.known.choices.amounts
    prices, others = [], []
    for line in state.lines:
        if line.status != "applied":
            continue
        if price := line.effect.cost:
            # A changed amount is for the cash that the effect moves, if it moves any.
            if not any(action.kind in CASH_ACTIONS for action in line.effect.actions):
                price = amounts.get(line.key, price)
            prices.append(Due(line, line.player, BANK, price))
        others += _cash_actions(line, state)
    return prices + others


def _cash_actions(line: Line, state: MatchState) -> list[Due]:
    dues = []
    for action, _ in line.done:
        if action.kind not in CASH_ACTIONS:
            continue
        usual = (line.pick.die or 0) if action.kind == "collect_die" else action.number
        amount = state.known.choices.amounts.get(line.key, usual)
        named = _parties(action.who, line, state)
        others: list[Party] = _parties(action.whom, line, state) if action.whom else [BANK]
        payers, payees = (others, named) if action.kind.startswith("collect") else (named, others)
        dues += [Due(line, payer, payee, amount) for payer, payee in product(payers, payees)]
    return dues


def _parties(who: str, line: Line, state: MatchState) -> list[Party]:
    setting, pick = state.known.setting, line.pick
    match who:
        case "chosen":
            return [setting.wrestler(pick.side).player if pick.side else pick.player]
        case "you":
            return [line.player]
        case "richest":
            return [RICHEST]
    return [setting.wrestler(side).player for side in state.sides_named(who, line.side)]


def settle(dues: Iterable[Due], cash: Mapping[int, int], *, debt: bool) -> list[Paid]:
    """Pays each in turn. `cash` is everybody's before any of them, and says who is richest."""
    most = max(cash.values(), default=0)

    def players(party: Party) -> list[int | None]:
        if isinstance(party, str):
            return [player for player in cash if cash[player] == most]
        return [party]

    holding: dict[int | None, int] = dict(cash.items())
    payments = []
    for due in dues:
        for payer, payee in product(players(due.payer), players(due.payee)):
            if payer == payee:
                continue
            held = holding.get(payer, 0)
            amount = money.affordable(due.amount, cash=held, debt=debt or payer is BANK)
            holding[payer] = held - amount
            holding[payee] = holding.get(payee, 0) + amount
            payments.append(Paid(due.line, payer, payee, due.amount, amount))
    return payments


def gains(payments: Iterable[Paid]) -> Counter[int]:
    """How much better off these leave each player."""
    gained: Counter[int] = Counter()
    for paid in payments:
        if paid.payer is not BANK:
            gained[paid.payer] -= paid.amount
        if paid.payee is not BANK:
            gained[paid.payee] += paid.amount
    return gained
