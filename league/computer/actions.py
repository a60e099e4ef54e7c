"""Keeping the computer's reasons for the moves that are no journal entries."""

from dataclasses import asdict

from league.computer.queries import Told
from league.models import PendingMatch
from league.table.queries.pending import Pending
from league.table.queries.table import Table


def note_move(table: Table, pending: Pending, topic: str, did: str, why: str, *, uses: int = 0) -> None:
    """Call it with the move, which tells the other phones. It replaces any earlier one on that topic."""
    told = Told(table.campaign.revision, did, why, uses)
    moves = pending.row.computer_moves | {topic: asdict(told)}
    PendingMatch.objects.filter(pk=pending.row.pk).update(computer_moves=moves)
