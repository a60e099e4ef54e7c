"""Money that moves outside a match."""

from collections.abc import Mapping
from functools import partial

from league.journal import dependencies
from league.journal.actions.entries import EntryWriter, Stamp, journal_entry, table_entry
from league.models import Challenge, Entry, Payment, Session
from league.models.cards import MOST_DOLLARS
from league.names import tidy
from league.notes.actions import checked_notes
from league.phrases import dollars, listed
from league.refusal import Refusal
from league.table.queries.proposed import CashProposal, ChallengeProposal
from league.table.queries.table import Seated, Table


def change_cash(stamp: Stamp, *, table: Table, proposal: CashProposal) -> Entry:
    """A player pays or is paid, by the bank or by another player."""
    player, other, amount = proposal.player, proposal.other, proposal.amount
    reason = tidy(proposal.reason) or "No reason given"
    change = partial(Payment, kind=Payment.Kind.CHANGE, reason=reason)
    with table_entry(stamp, "cash", table.moment) as writer:
        payments = [change(player_id=player.id, amount=amount)]
        if other:
            payments.append(change(player_id=other.id, amount=-amount))
        write_payments(writer, payments)
        verb, direction = ("paid", "to") if amount < 0 or proposal.owed else ("got", "from")
        whom = f" {direction} {other.name}" if other else ""
        writer.says(f"{player.name} {verb} {dollars(abs(amount))}{whom}: {reason}")
    return writer.entry


def count_pile(stamp: Stamp, *, table: Table, player: Seated, cash: int) -> Entry:
    """Sets a player's cash to what their pile holds, by recording the difference."""
    if table.session.results_only:
        return count_piles(stamp, table=table, piles={player.id: cash})
    with table_entry(stamp, "cash", table.moment) as writer:
        if cash == player.cash:
            raise Refusal(f"The records already say {dollars(cash)} for {player.name}.", field="cash")
        _write_count(writer, table, player, cash)
        writer.says(f"Set {player.name}’s cash to {dollars(cash)}, as the pile holds")
    return writer.entry


def count_piles(stamp: Stamp, *, table: Table, piles: Mapping[int, int]) -> Entry:
    """`piles` is dollars by player id. A pile may hold just what the records say."""
    with table_entry(stamp, "cash", table.moment) as writer:
        # Piles that were counted in one round must not pass for those of the next.
        writer.expects(dependencies.rounds(table.session))
        writer.says(f"Counted the piles: {_write_counts(writer, table, piles)}")
    return writer.entry


def correct_piles(stamp: Stamp, *, table: Table, piles: Mapping[int, int]) -> Entry:
    """What the piles held when a night ended, said afterwards."""
    with journal_entry(stamp, "correction", table.moment) as writer:
        if not tidy(stamp.reason):
            raise Refusal("Give a reason for the correction.", field="reason")
        # A page names a session by its number, which a swap gives to another.
        writer.expects(*(dependencies.field(Session, table.session.pk, name) for name in ("number", "ended")))
        counted = _write_counts(writer, table, piles)
        writer.says(f"Corrected the piles of session {table.session.number}: {counted}")
    return writer.entry


def _write_counts(writer: EntryWriter, table: Table, piles: Mapping[int, int]) -> str:
    if not piles:
        raise Refusal("Say what at least one pile holds.")
    if not piles.keys() <= table.seats.keys():
        raise Refusal(f"One of those players has no seat in session {table.session.number}.")
    players = [player for player in table.seats.values() if player.id in piles]
    for player in players:
        if piles[player.id] < 0 and table.session.debt != "yes":
            raise Refusal(f"{player.name}’s pile cannot hold less than $0.", field=f"pile_{player.id}")
        _write_count(writer, table, player, piles[player.id])
    return listed(f"{player.name} {dollars(piles[player.id])}" for player in players)


def _write_count(writer: EntryWriter, table: Table, player: Seated, cash: int) -> None:
    writer.expects(dependencies.cash(table.session, player.id))
    # One that agrees with the records is kept too, since a correction may yet change those.
    difference = cash - player.cash
    reason = count_reason(table.session, cash, difference)
    count = Payment(player_id=player.id, amount=difference, kind=Payment.Kind.COUNT, reason=reason)
    write_payments(writer, [count])


def carried_reason(number: int) -> str:
    """What the ledger says of cash from the session of that number. A swap of nights finds it by this."""
    return f"Carried over from session {number}"


def count_reason(session: Session, pile: int, difference: int) -> str:
    """What the ledger says of a pile that held that much more than the records had."""
    reason = f"Counted the pile: {dollars(pile)}"
    if difference and not session.results_only:
        reason += f", not {dollars(pile - difference)}"
    return reason


def record_challenge(stamp: Stamp, *, table: Table, proposal: ChallengeProposal) -> Entry:
    """A challenge and its answer, entered together."""
    with table_entry(stamp, "challenge", table.moment) as writer:
        write_challenge(writer, table, proposal)
    return writer.entry


def write_challenge(
    writer: EntryWriter, table: Table, proposal: ChallengeProposal, callout_id: int | None = None
) -> Challenge:
    """As part of a larger entry. `callout_id` is the call-out that it answers, which has the promo."""
    challenger, challenged = proposal.challenger, proposal.challenged
    writer.claims(dependencies.meeting(table.round, "player", [challenger.id, challenged.id]))
    challenge = writer.add(
        Challenge(
            challenger_id=challenger.id,
            challenged_id=challenged.id,
            offer=proposal.offer,
            accepted=proposal.accepted,
            callout_id=callout_id,
            **checked_notes(promo="" if callout_id else proposal.promo),
        )
    )
    answer = "accepted" if proposal.accepted else "declined"
    summary = f"{challenged.name} {answer} {challenger.name}’s {dollars(proposal.offer)} challenge"
    if proposal.paid != proposal.offer:
        summary += f" ({dollars(proposal.paid)} paid)"
    payer, payee = (challenger, challenged) if proposal.accepted else (challenged, challenger)
    writer.reads(dependencies.cash(table.session, payer.id))
    payment = partial(Payment, kind=Payment.Kind.CHALLENGE, reason=summary, challenge=challenge)
    paid = payment(player_id=payer.id, amount=-proposal.paid)
    received = payment(player_id=payee.id, amount=proposal.paid)
    write_payments(writer, [paid, received])
    writer.says(summary)
    return challenge


def write_payments(writer: EntryWriter, payments: list[Payment]) -> None:
    """Adds them to the entry, and notes whose cash it changes and whose it relies on."""
    session = writer.moment.session
    assert session
    writer.reads(dependencies.seating(session))
    for payment in payments:
        if abs(payment.amount) > MOST_DOLLARS:
            raise Refusal(f"{dollars(abs(payment.amount))} is more than Ringside can count in one payment.")
        writer.writes(dependencies.cash(session, payment.player_id))
        # Only spending depends on what came before: it may have been cut to what the payer held.
        if payment.amount <= 0 and payment.kind not in (Payment.Kind.PURSE, Payment.Kind.TERRITORY):
            writer.reads(dependencies.cash(session, payment.player_id))
    writer.add_all(payments)
