"""Changing a pending match. Only a change to dice already thrown is a journal entry."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from django.db import transaction

from league.cards.queries.catalogue import CardFace
from league.journal import dependencies
from league.journal.actions.entries import Stamp, advance, locked, table_entry
from league.models import Booking, EffectUse, Entry, Pawn, PendingMatch
from league.refusal import Refusal
from league.table.queries.pending import Pending, pawns_in_corners, pending_of
from league.table.queries.results import Result
from league.table.queries.table import Seated, Table
from league.throws import ROLLS, Throws


def begin_match(
    table: Table, *, event: CardFace, players: list[Seated], extra: bool = False, after: Entry | None = None
) -> Pending:
    """`players` have the corners, if that is known. Undoing the entry that it comes `after` puts it aside."""
    booked_by = None if extra else _last_booking_entry(table, event)
    with locked(table.campaign):
        row = PendingMatch.objects.create(
            campaign=table.campaign,
            round=table.round,
            event_id=event.id,
            extra=extra,
            booked_by_id=after.pk if after else booked_by,
            changed=advance(table.campaign),
            **pawns_in_corners(players),
        )
    return pending_of(table, row, event)


def begin_rematch(table: Table, result: Result, *, event: CardFace, after: Entry) -> None:
    """An extra match with no belt at stake. It is open only while that entry stands."""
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
            changes={"offered": [belt.name for belt in table.belts], "rematch": ["on"]},
            changed=advance(table.campaign),
        )


def _last_booking_entry(table: Table, event: CardFace) -> int | None:
    bookings = Booking.live.filter(round=table.round, event=event.id, scratched=False)
    pawns = Pawn.live.filter(booking__in=bookings)
    return max(bookings.values_list("entry", flat=True).union(pawns.values_list("entry")), default=None)


def pick_wrestler(
    table: Table, pending: Pending, *, side: str, wrestler: CardFace, picked_by: int | None
) -> bool:
    """False if the other corner had picked the same. That pick is no secret now, so it is taken back."""
    if pending.picks_are_in:
        raise Refusal("Both wrestlers are already picked. Call the match off to change them.")
    other = pending.blue if side == "red" else pending.red
    if other.wrestler is wrestler:
        _change(table, pending, **{f"{other.side}_id": None}, picked_by_id=None)
        return False
    _change(table, pending, **{f"{side}_id": wrestler.id}, picked_by_id=picked_by)
    return True


def set_manager(table: Table, pending: Pending, *, side: str, player: Seated) -> None:
    _change(table, pending, **{f"{side}_player_id": player.id})


def choose_dice(table: Table, pending: Pending, *, side: str, count: int | None, earned: int) -> None:
    """The player will roll that many of those that they have earned so far, or with None all that they may."""
    _change_dice(table, pending, side, count=count, count_of=earned)


def add_dice(table: Table, pending: Pending, *, side: str, extra: int) -> None:
    """For a card that Ringside does not carry out. `extra` is all that such cards add or take away."""
    _change_dice(table, pending, side, extra=extra)


def _change_dice(table: Table, pending: Pending, side: str, **values: int | None) -> None:
    if pending.throws.roll(side):
        raise Refusal("Those dice are already rolled. Use a reroll to change them.")
    _change(table, pending, **{f"{side}_{column}": value for column, value in values.items()})


def store_throws(table: Table, pending: Pending, throws: Throws) -> None:
    """Adds to the dice on the table."""
    for name in ROLLS:
        if pending.throws.roll(name) not in (None, throws.roll(name)):
            raise Refusal("Those dice are already in. Use a reroll to change them.")
    _change(
        table, pending, throws=throws.stored(), rolled_at=pending.row.rolled_at or table.campaign.revision
    )


def rule_on_match(table: Table, pending: Pending, *, ruling: str) -> None:
    _change(table, pending, ruling=ruling)


def switch_effects(table: Table, pending: Pending, *, changes: dict[str, list[str]], throws: Throws) -> None:
    _change(table, pending, changes=changes, throws=throws.stored())


def remember_changes(pending: Pending, changes: dict[str, list[str]]) -> None:
    """Call it with the save, which tells the other phones."""
    if changes != pending.row.changes:
        remember = partial(PendingMatch.objects.filter(pk=pending.row.pk).update, changes=changes)
        remember()
        # A long save is made on a copy, which passes on only the journal's rows and what awaits the commit.
        transaction.on_commit(remember)


def take_back_tiebreak(stamp: Stamp, *, table: Table, pending: Pending) -> Entry:
    with table_entry(stamp, "reroll", table.moment) as writer:
        if not pending.throws.tiebreak:
            raise Refusal("There is no tie-break to take back.")
        *earlier, (red, blue) = pending.throws.tiebreak
        throws = replace(pending.throws, tiebreak=tuple(earlier), stood=pending.throws.stood and "tie")
        writer.edit(pending.row, throws=throws.stored())
        writer.says(f"Took back the tie-break of {red} to {blue} in {pending.billing}")
    return writer.entry


def reroll(stamp: Stamp, *, table: Table, pending: Pending, throws: Throws, in_app: bool) -> Entry:
    with table_entry(stamp, "reroll", table.moment) as writer:
        if not writer.edit(pending.row, throws=throws.stored()) and not in_app:
            raise Refusal("Nothing was changed.")
        changes = "; ".join(dice_changes(pending, throws)) or "the same came up"
        writer.says(f"{'Rerolled' if in_app else 'Changed the dice'}: {changes}")
    return writer.entry


def dice_changes(pending: Pending, throws: Throws) -> list[str]:
    """How these dice differ from the stored ones, for a summary."""
    whose = (*(wrestler.name for wrestler in pending.wrestlers), "the winner’s purse", "the loser’s purse")
    changes = []
    for name, owner in zip(ROLLS, whose, strict=True):
        before, after = pending.throws.roll(name), throws.roll(name)
        if before and before != after:
            changes.append(f"{owner} from {before} to {after or 'nothing'}")
    return changes


def call_off(stamp: Stamp, *, table: Table, pending: Pending, uses: Sequence[EffectUse]) -> Entry | None:
    """Its `uses` come to nothing, so the plot cards among them are in their hands again."""
    if not (pending.row.throws or uses):
        _change(table, pending, called_off=True)
        return None
    # Starting again after seeing the dice is a reroll by another name.
    with table_entry(stamp, "reroll", table.moment) as writer:
        writer.edit(pending.row, called_off=True)
        holders = [table.seated(use.player_id) for use in uses if use.plot_id and use.player_id]
        writer.writes(*(dependencies.hand(table.session, player.id) for player in holders))
        writer.says(f"Called off {pending.billing} {'after' if pending.row.throws else 'before'} the roll")
    return writer.entry


def _change(table: Table, pending: Pending, **values: Any) -> None:
    with locked(table.campaign):
        PendingMatch.objects.filter(pk=pending.row.pk).update(changed=advance(table.campaign), **values)
