"""The computer's part of the table screen."""

from collections.abc import Sequence
from dataclasses import dataclass

from django import template

from league.computer.queries import Told, noted_moves, recent_moves
from league.computer.turns.draft import waits_for_the_pool
from league.computer.turns.match import corners_free, seats_outside
from league.computer.turns.move import Move
from league.computer.turns.playing import next_move
from league.record_book.queries.keeping import VersionedCache, version_of
from league.table.queries.board import load_board
from league.table.queries.pending import Pending, load_pending, pending_for
from league.table.queries.table import Seated, Table

register = template.Library()

_MOVES_ON_SHOW = 5


@dataclass(frozen=True)
class Panel:
    earlier: Sequence[Told]
    latest: Sequence[Told]
    # It waits for a challenge, or was held back by Undo.
    due: Move | None
    needs_pool: Seated | None
    # The computer seats that could take a corner of the next match.
    may_enter: Sequence[Seated]


_PANELS = VersionedCache[Panel](size=8)


@register.simple_tag
def computer_panel(table: Table) -> Panel | None:
    """None, with no query, where the computer does not play. It is the same on every phone."""
    if not table.computers:
        return None
    return _PANELS.get(table.campaign.pk, version_of(table.campaign), lambda: _panel(table))


def _panel(table: Table) -> Panel:
    pending = load_pending(table)
    told, due = recent_moves(table.campaign, pending), next_move(table)
    unbooked = None if due else _unbooked_match(table, pending)
    seen_until = _seen_until(table, pending)
    latest = [move for move in told if move.revision > seen_until][-_MOVES_ON_SHOW:]
    return Panel(
        earlier=told[: len(told) - len(latest)],
        latest=latest,
        due=due,
        needs_pool=waits_for_the_pool(table),
        may_enter=seats_outside(table.computers, unbooked) if unbooked else (),
    )


def _seen_until(table: Table, pending: Pending | None) -> int:
    """The revision up to which the moves were on the screen when a person picked or rolled."""
    if not (pending and pending.picks_are_in):
        return 0
    if pending.row.rolled_at or all(corner.player in table.computers for corner in pending.corners):
        return pending.row.rolled_at
    return min((move.revision - 1 for move in noted_moves(pending).values()), default=0)


def _unbooked_match(table: Table, pending: Pending | None) -> Pending | None:
    if pending is None and not table.campaign.booking_board and (slot := load_board(table).next_up):
        pending = pending_for(table, slot)
    return pending if pending and corners_free(pending) else None
