"""Payments that a player may not be able to afford."""

from league.models.cards import MOST_DOLLARS
from league.phrases import dollars
from league.records.play.proposals import CashProposal, ChallengeProposal
from league.records.play.table import Seated, Table
from league.refusal import Refusal
from league.rules.money import affordable


def propose_cash(
    table: Table, *, player: Seated, amount: int, reason: str, other: Seated | None = None
) -> CashProposal:
    """`player` gets the amount, or pays it if it is negative. With no `other`, the bank is the other side."""
    if other and other.id == player.id:
        raise Refusal("Choose another player, or the bank.", field="other")
    payer = player if amount < 0 else other
    paid, warnings = _pay(table, payer, abs(amount)) if payer else (amount, ())
    return CashProposal(player, -paid if amount < 0 else paid, reason, warnings, other, owed=amount < 0)


def propose_challenge(
    table: Table, *, challenger: Seated, challenged: Seated, offer: int, accepted: bool
) -> ChallengeProposal:
    check_challenge(challenger=challenger, challenged=challenged, offer=offer)
    paid, warnings = _pay(table, challenger if accepted else challenged, offer)
    return ChallengeProposal(challenger, challenged, offer, accepted, paid, warnings)


def check_challenge(*, challenger: Seated, challenged: Seated, offer: int) -> None:
    if challenger.id == challenged.id:
        raise Refusal(f"{challenger.name} must challenge another player.", field="challenged")
    if not 0 <= offer <= MOST_DOLLARS:
        raise Refusal(f"An offer must be from $0 to ${MOST_DOLLARS}, not {offer}.", field="offer")


def _pay(table: Table, payer: Seated, amount: int) -> tuple[int, tuple[str, ...]]:
    paid = affordable(amount, cash=payer.cash, debt=table.session.pays_in_full)
    if paid == amount:
        return paid, ()
    return paid, (f"{payer.name} holds {dollars(payer.cash)}, so pays {dollars(paid)} of {dollars(amount)}.",)
