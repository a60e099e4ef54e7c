"""The cash that effects move, once the purses and the territories' takes are in."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import product

from league.rules.effects.lines import Line
from league.rules.effects.sentences import Clause
from league.rules.effects.setting import Choices, Pick
from league.rules.effects.state import MatchState
from league.rules.effects.vocabulary import CASH_ACTIONS
from league.rules.money import affordable

BANK = None
RICHEST = "richest"
# A player, the bank, or whoever turns out to be richest.
Party = int | str | None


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


def dues_of(lines: Sequence[Line], state: MatchState, choices: Choices) -> list[Due]:
    """The prices of optional effects come first."""
    applied = [line for line in lines if line.status == "applied"]
    prices = (Due(line, line.player, BANK, _price(line, choices)) for line in applied if line.effect.cost)
    return [*prices, *(due for line in applied for due in _cash_actions(line, state, choices))]


def _price(line: Line, choices: Choices) -> int:
    pays_more = any(action.kind in CASH_ACTIONS for action in line.effect.actions)
    return line.effect.cost if pays_more else choices.amounts.get(line.key, line.effect.cost)


def _cash_actions(line: Line, state: MatchState, choices: Choices) -> Iterator[Due]:
    pick = choices.on.get(line.key, Pick())

    def parties(who: str) -> list[Party]:
        if who == "chosen":
            return [state.setting.wrestler(pick.side).player if pick.side else pick.player]
        if who in ("you", "richest"):
            return [line.player if who == "you" else RICHEST]
        return [state.setting.wrestler(side).player for side in state.sides_named(who, line.side)]

    for action, _ in line.done:
        if action.kind in CASH_ACTIONS:
            amount = choices.amounts.get(line.key, dollars_of(action, pick))
            others: list[Party] = parties(action.whom) if action.whom else [BANK]
            yield from dues_between(line, action, parties(action.who), others, amount)


def dollars_of(action: Clause, pick: Pick) -> int:
    return pick.die or 0 if action.kind == "collect_die" else action.number


def dues_between(
    line: Line, action: Clause, named: list[Party], others: list[Party], amount: int
) -> list[Due]:
    pairs = product(others, named) if action.kind.startswith("collect") else product(named, others)
    return [Due(line, payer, payee, amount) for payer, payee in pairs]


def settle(dues: Sequence[Due], cash: Mapping[int, int], *, debt: bool) -> list[Paid]:
    """`cash` is everybody's at the table, before any of these. It says who is richest."""
    most = max(cash.values(), default=0)
    holding, payments = dict(cash), []

    def players(party: Party) -> list[int | None]:
        return [player for player in cash if cash[player] == most] if isinstance(party, str) else [party]

    for due in dues:
        for payer, payee in product(players(due.payer), players(due.payee)):
            if payer == payee:
                continue
            amount = (
                due.amount if payer is BANK else affordable(due.amount, cash=holding.get(payer, 0), debt=debt)
            )
            for player, change in ((payer, -amount), (payee, amount)):
                if player is not BANK:
                    holding[player] = holding.get(player, 0) + change
            payments.append(Paid(due.line, payer, payee, due.amount, amount))
    return payments
