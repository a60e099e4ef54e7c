"""A match in progress. Only what changes dice already thrown is an entry; the rest stays out of the journal."""

from dataclasses import replace
from typing import Any

from league.cards.queries.catalogue import CardFace
from league.journal.actions.entries import Stamp, advance, locked, table_entry
from league.models import Booking, Entry, Pawn, PendingMatch
from league.refusal import Refusal
from league.table.queries.pending import ROLLS, Ring, Throws, ring_of
from league.table.queries.proposed import Roll
from league.table.queries.results import Result
from league.table.queries.table import Seated, Table


def begin_match(table: Table, *, event: CardFace, players: list[Seated], extra: bool = False) -> Ring:
    """`players` are those whose pawns are on the event, if any are."""
    with locked(table.campaign):
        corners = dict(
            zip(("red_player_id", "blue_player_id"), (player.id for player in players), strict=False)
        )
        pending = PendingMatch.objects.create(
            campaign=table.campaign,
            round=table.round,
            event_id=event.id,
            extra=extra,
            booked_by_id=None if extra else _last_booking_entry(table, event),
            changed=advance(table.campaign),
            **corners,
        )
    return ring_of(table, pending, event)


def begin_rematch(table: Table, result: Result, *, event: CardFace, after: Entry) -> None:
    """An extra match with every belt switched off. It is open only while that entry stands."""
    with locked(table.campaign):
        PendingMatch.objects.create(
            campaign=table.campaign,
            round=table.round,
            event_id=event.id,
            red_id=result.red_id,
            blue_id=result.blue_id,
            red_player_id=result.red_player_id,
            blue_player_id=result.blue_player_id,
            extra=True,
            booked_by=after,
            changes={"offered": [belt.name for belt in table.belts]},
            changed=advance(table.campaign),
        )


def _last_booking_entry(table: Table, event: CardFace) -> int | None:
    bookings = Booking.live.filter(round=table.round, event=event.id, scratched=False)
    pawns = Pawn.live.filter(booking__in=bookings)
    return max(bookings.values_list("entry", flat=True).union(pawns.values_list("entry")), default=None)


def pick_wrestler(table: Table, ring: Ring, *, side: str, wrestler: CardFace, picked_by: int | None) -> None:
    if ring.picks_are_in:
        raise Refusal("Both wrestlers are already picked. Call the match off to change them.")
    other = ring.blue if side == "red" else ring.red
    if other.wrestler is wrestler:
        raise Refusal("A wrestler cannot be in both corners.")
    _change(table, ring, **{f"{side}_id": wrestler.id}, picked_by_id=picked_by)


def set_manager(table: Table, ring: Ring, *, side: str, player: Seated) -> None:
    _change(table, ring, **{f"{side}_player_id": player.id})


def choose_dice(table: Table, ring: Ring, *, side: str, count: int | None, extra: int) -> None:
    if getattr(ring.throws, side):
        raise Refusal("Those dice are already rolled. Use a reroll to change them.")
    _change(table, ring, **{f"{side}_count": count, f"{side}_extra": extra})


def store_throws(table: Table, ring: Ring, throws: Throws) -> None:
    """Adds to the dice on the table."""
    for name in ROLLS:
        if getattr(ring.throws, name) not in (None, getattr(throws, name)):
            raise Refusal("Those dice are already in. Use a reroll to change them.")
    _change(table, ring, throws=throws.stored(), rolled_at=ring.pending.rolled_at or table.campaign.revision)


def rule_on_match(table: Table, ring: Ring, *, ruling: str) -> None:
    _change(table, ring, ruling=ruling)


def switch_effects(table: Table, ring: Ring, *, changes: dict[str, list[str]], throws: Throws) -> None:
    _change(table, ring, changes=changes, throws=throws.stored())


def remember_changes(ring: Ring, changes: dict[str, list[str]]) -> None:
    """Call it with the save, which tells the other phones."""
    if changes != ring.pending.changes:
        PendingMatch.objects.filter(pk=ring.pending.pk).update(changes=changes)


def take_back_tiebreak(stamp: Stamp, *, table: Table, ring: Ring) -> Entry:
    with table_entry(stamp, "reroll", table.moment) as writer:
        if not ring.throws.tiebreak:
            raise Refusal("There is no tie-break to take back.")
        *earlier, (red, blue) = ring.throws.tiebreak
        throws = replace(ring.throws, tiebreak=tuple(earlier), stood=ring.throws.stood and "tie")
        writer.edit(ring.pending, throws=throws.stored())
        writer.says(f"Took back the tie-break of {red} to {blue} in {ring.billing}")
    return writer.entry


def reroll(stamp: Stamp, *, table: Table, ring: Ring, throws: Throws, in_app: bool) -> Entry:
    with table_entry(stamp, "reroll", table.moment) as writer:
        if not writer.edit(ring.pending, throws=throws.stored()) and not in_app:
            raise Refusal("Nothing was changed.")
        changes = dice_changes(ring, throws)
        writer.says(
            f"{'Rerolled' if in_app else 'Changed the dice'}: {'; '.join(changes) or 'the same came up'}"
        )
    return writer.entry


def dice_changes(ring: Ring, throws: Throws) -> list[str]:
    whose = (*(wrestler.name for wrestler in ring.wrestlers), "the winner’s purse", "the loser’s purse")
    return [
        f"{owner} from {_shown(before)} to {_shown(after)}"
        for name, owner in zip(ROLLS, whose, strict=True)
        if (before := getattr(ring.throws, name)) and before != (after := getattr(throws, name))
    ]


def call_off(stamp: Stamp, *, table: Table, ring: Ring) -> None:
    if not ring.pending.throws:
        _change(table, ring, called_off=True)
        return
    # Starting again after seeing the dice is a reroll by another name.
    with table_entry(stamp, "reroll", table.moment) as writer:
        writer.edit(ring.pending, called_off=True)
        writer.says(f"Called off {ring.billing} after the roll")


def _change(table: Table, ring: Ring, **values: Any) -> None:
    with locked(table.campaign):
        PendingMatch.objects.filter(pk=ring.pending.pk).update(changed=advance(table.campaign), **values)


def _shown(roll: Roll | None) -> str:
    return "nothing" if roll is None else "+".join(map(str, roll.faces)) or str(roll.total)
