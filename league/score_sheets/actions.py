"""What only an import does, such as moving a belt between two past sessions or stating carried cash."""

from league.cards.actions.stickers import settle_kind
from league.cards.queries.catalogue import CardFace
from league.journal import dependencies
from league.journal.actions.entries import Stamp, gather, journal_entry, table_entry
from league.journal.queries.order import Moment
from league.models import BeltTerm, Entry, Payment, Placement, Session, Sticker
from league.phrases import dollars, listed
from league.table.actions.cash import write_payments
from league.table.queries.table import Seated, Table
from league.titles.actions import write_title_change
from league.titles.queries.champions import HeldBelt


def move_belt(
    stamp: Stamp,
    *,
    moment: Moment,
    belt: HeldBelt,
    to: CardFace | None,
    note: str,
    player: Seated | None = None,
) -> Entry:
    """Awards or vacates it at any moment, even if that changes nothing as the records stand."""
    with table_entry(stamp, "title", moment) as writer:
        if to and moment.session and moment.round:
            writer.expects(dependencies.holder(moment.session, to.id))
        write_title_change(writer, belt, to, player_id=player.id if player else None, note=note)
        vacated = f"{belt.holder.name} vacated" if belt.holder else "Vacated"
        writer.says(f"Awarded {belt.title} to {to.name}" if to else f"{vacated} {belt.title}")
    return writer.entry


def spare_belts(stamp: Stamp, *, table: Table, belts: list[HeldBelt]) -> Entry:
    """They stay with their champions when the draft ends, drafted or not."""
    with table_entry(stamp, "title", table.moment) as writer:
        writer.add_all([BeltTerm(belt_id=belt.id, kind=BeltTerm.Kind.DORMANT) for belt in belts])
        writer.says(f"Agreed not to vacate {listed(belt.title for belt in belts)}")
    return writer.entry


def stick_between_sessions(stamp: Stamp, *, moment: Moment, sticker: Sticker, card: CardFace) -> Entry:
    """Places it after a session that need not be the latest, or before the first."""
    with table_entry(stamp, "sticker", moment) as writer:
        settle_kind(writer, sticker, card)
        writer.add(Placement(sticker=sticker, card_id=card.id))
        writer.says(f"Stuck {sticker.name} on {card.name}")
    return writer.entry


def set_carried_cash(stamp: Stamp, *, table: Table, player: Seated, amount: int) -> Entry:
    """In place of what this campaign's records say that they last ended with."""
    with table_entry(stamp, "cash", table.moment) as writer:
        writer.claims(dependencies.cash(table.session, player.id))
        theirs = Payment.live.filter(session=table.session, player=player.id)
        for payment in theirs.filter(kind=Payment.Kind.CARRIED):
            writer.edit(payment, voided=True)
        if amount:
            carried = Payment(
                player_id=player.id, amount=amount, kind=Payment.Kind.CARRIED, reason="Carried over"
            )
            write_payments(writer, [carried])
        writer.says(f"{player.name} carried over {dollars(amount)}")
    return writer.entry


def reorder_turns(stamp: Stamp, *, table: Table, seat_numbers: list[list[int]]) -> Entry:
    """Sets this round's turn order. Seats that share a list are level."""
    with table_entry(stamp, "roll-off", table.moment) as writer:
        writer.edit(table.round, turn_order=seat_numbers)
        writer.says(f"Settled the turn order of round {table.round.number}")
    return writer.entry


def gather_import(stamp: Stamp, *, since: int, summary: str, night: Session | None = None) -> Entry:
    """Makes one line of the journal out of all that a file has done after that revision.

    A single `night` may be a player's, and so is not an import, which no player can undo.
    """
    with journal_entry(stamp, "night" if night else "import", Moment(night)) as writer:
        gather(writer, since=since)
        writer.says(summary)
    return writer.entry
