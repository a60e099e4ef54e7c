"""Belts and stickers given out by hand. With no table, it happens between sessions."""

from league.cards.actions.stickers import write_placement
from league.cards.queries.catalogue import CardFace
from league.journal import dependencies
from league.journal.actions.entries import Stamp, table_entry
from league.journal.queries.order import Moment
from league.models import Entry, Sticker
from league.phrases import sentence
from league.refusal import Refusal
from league.table.queries.table import Table
from league.titles.actions import write_title_change
from league.titles.queries.champions import HeldBelt


def award_belt(stamp: Stamp, *, table: Table | None, belt: HeldBelt, to: CardFace, note: str = "") -> Entry:
    """Makes that wrestler champion without a match."""
    with table_entry(stamp, "title", _moment(stamp, table)) as writer:
        if belt.holder and belt.holder.id == to.id:
            raise Refusal(f"{to.name} already holds {belt.title}.", field="to")
        if table:
            writer.expects(dependencies.holder(table.session, to.id))
        holder = table.holder(to) if table else None
        write_title_change(writer, belt, to, player_id=holder.id if holder else None, note=note)
        writer.says(f"Awarded {belt.title} to {to.name}")
    return writer.entry


def vacate_belt(stamp: Stamp, *, table: Table | None, belt: HeldBelt, note: str = "") -> Entry:
    with table_entry(stamp, "title", _moment(stamp, table)) as writer:
        if belt.holder is None:
            raise Refusal(f"{sentence(belt.title)} is vacant already.", field="belt")
        write_title_change(writer, belt, None, note=note)
        writer.says(f"{belt.holder.name} vacated {belt.title}")
    return writer.entry


def place_sticker(stamp: Stamp, *, table: Table | None, sticker: Sticker, card: CardFace) -> Entry:
    """Puts it on the card, over an older one if no space is free."""
    with table_entry(stamp, "sticker", _moment(stamp, table)) as writer:
        writer.says(f"Stuck {write_placement(writer, sticker, card)}")
    return writer.entry


def _moment(stamp: Stamp, table: Table | None) -> Moment:
    return table.moment if table else Moment.now(stamp.campaign)
