"""What a score sheet can say that the table works out for itself: when a deed was, and what was carried over."""

from league.actions import subjects
from league.actions.deeds import Moment, Stamp, deed, play
from league.actions.gathering import gather
from league.actions.play.cash import write_payments
from league.actions.stickers import settle_kind
from league.actions.titles import write_title_change
from league.models import Entry, Payment, Placement, Sticker
from league.phrases import dollars
from league.records.cards.box import CardFace
from league.records.play.table import Seated, Table
from league.records.titles.champions import HeldBelt


def move_belt_between_sessions(
    stamp: Stamp, *, moment: Moment, belt: HeldBelt, to: CardFace | None, note: str
) -> Entry:
    """Awards or vacates it after a session that need not be the latest, or before the first."""
    with play(stamp, "title", moment) as doing:
        write_title_change(doing, belt, to, note=note)
        doing.says(f"Awarded {belt.title} to {to.name}" if to else f"Vacated {belt.title}")
    return doing.entry


def stick_between_sessions(stamp: Stamp, *, moment: Moment, sticker: Sticker, card: CardFace) -> Entry:
    with play(stamp, "sticker", moment) as doing:
        settle_kind(doing, sticker, card)
        doing.add(Placement(sticker=sticker, card_id=card.id))
        doing.says(f"Stuck {sticker.name} on {card.name}")
    return doing.entry


def set_carried_cash(stamp: Stamp, *, table: Table, player: Seated, amount: int) -> Entry:
    """In place of what this campaign's records say that they last ended with."""
    with play(stamp, "cash", table.moment) as doing:
        doing.claims(subjects.cash(table.session, player.id))
        for payment in Payment.live.filter(
            session=table.session, player=player.id, kind=Payment.Kind.CARRIED
        ):
            doing.edit(payment, voided=True)
        if amount:
            carried = Payment(
                player_id=player.id, amount=amount, kind=Payment.Kind.CARRIED, reason="Carried over"
            )
            write_payments(doing, [carried])
        doing.says(f"{player.name} carried over {dollars(amount)}")
    return doing.entry


def gather_import(stamp: Stamp, *, since: int, summary: str) -> Entry:
    """Makes one line of the journal out of all that a file has done after that revision."""
    with deed(stamp, "import") as doing:
        gather(doing, since=since)
        doing.says(summary)
    return doing.entry


def reorder_turns(stamp: Stamp, *, table: Table, seat_numbers: list[list[int]]) -> Entry:
    with play(stamp, "roll-off", table.moment) as doing:
        doing.edit(table.round, turn_order=seat_numbers)
        doing.says(f"Settled the turn order of round {table.round.number}")
    return doing.entry
