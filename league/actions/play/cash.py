"""Money that moves outside a match."""

from league.actions import subjects
from league.actions.deeds import Deed, Moment, Stamp, play
from league.models import Challenge, Entry, Payment
from league.models.cards import MOST_DOLLARS
from league.names import tidy
from league.phrases import dollars
from league.records.play.proposals import CashProposal, ChallengeProposal
from league.records.play.table import Seated, Table
from league.refusal import Refusal


def change_cash(stamp: Stamp, *, table: Table, proposal: CashProposal) -> Entry:
    player, amount, reason = proposal.player, proposal.amount, tidy(proposal.reason) or "No reason given"
    with play(stamp, "cash", Moment.at(table)) as doing:
        sides = [(player, amount), *([(proposal.other, -amount)] if proposal.other else [])]
        write_payments(
            doing,
            [Payment(player_id=p.id, amount=n, kind=Payment.Kind.CHANGE, reason=reason) for p, n in sides],
        )
        pays = amount < 0 or proposal.owed
        other = f" {'to' if pays else 'from'} {proposal.other.name}" if proposal.other else ""
        doing.says(f"{player.name} {'paid' if pays else 'got'} {dollars(abs(amount))}{other}: {reason}")
    return doing.entry


def count_pile(stamp: Stamp, *, table: Table, player: Seated, cash: int) -> Entry:
    """Sets a player's cash to what their pile holds, by recording the difference."""
    with play(stamp, "cash", Moment.at(table)) as doing:
        if cash == player.cash:
            raise Refusal(f"The records already say {dollars(cash)} for {player.name}.", field="cash")
        doing.expects(subjects.cash(table.session, player.id))
        reason = f"Counted the pile: {dollars(cash)}, not {dollars(player.cash)}"
        difference = Payment(
            player_id=player.id, amount=cash - player.cash, kind=Payment.Kind.COUNT, reason=reason
        )
        write_payments(doing, [difference])
        doing.says(f"Set {player.name}’s cash to {dollars(cash)}, as the pile holds")
    return doing.entry


def record_challenge(stamp: Stamp, *, table: Table, proposal: ChallengeProposal) -> Entry:
    with play(stamp, "challenge", Moment.at(table)) as doing:
        write_challenge(doing, table, proposal)
    return doing.entry


def write_challenge(
    doing: Deed, table: Table, proposal: ChallengeProposal, callout_id: int | None = None
) -> Challenge:
    challenger, challenged = proposal.challenger, proposal.challenged
    doing.claims(subjects.meeting(table.round, "player", [challenger.id, challenged.id]))
    challenge = doing.add(
        Challenge(
            challenger_id=challenger.id,
            challenged_id=challenged.id,
            offer=proposal.offer,
            accepted=proposal.accepted,
            callout_id=callout_id,
        )
    )
    answer = "accepted" if proposal.accepted else "declined"
    summary = f"{challenged.name} {answer} {challenger.name}’s {dollars(proposal.offer)} challenge"
    if proposal.paid != proposal.offer:
        summary += f" ({dollars(proposal.paid)} paid)"
    payer, payee = (challenger, challenged) if proposal.accepted else (challenged, challenger)
    doing.reads(subjects.cash(table.session, payer.id))
    write_payments(
        doing,
        [
            Payment(
                player_id=player.id,
                amount=amount,
                kind=Payment.Kind.CHALLENGE,
                reason=summary,
                challenge=challenge,
            )
            for player, amount in ((payer, -proposal.paid), (payee, proposal.paid))
        ],
    )
    doing.says(summary)
    return challenge


def write_payments(doing: Deed, payments: list[Payment]) -> None:
    session = doing.moment.session
    assert session
    doing.reads(subjects.seating(session))
    for payment in payments:
        if abs(payment.amount) > MOST_DOLLARS:
            raise Refusal(f"{dollars(abs(payment.amount))} is more than Ringside can count in one payment.")
        doing.writes(subjects.cash(session, payment.player_id))
        # Only spending depends on what came before: it may have been cut to what the payer held.
        if payment.amount <= 0 and payment.kind not in (Payment.Kind.PURSE, Payment.Kind.TERRITORY):
            doing.reads(subjects.cash(session, payment.player_id))
    doing.add_all(payments)
