"""The steps that Ringside takes for the table, after a person's move or the computer's."""

from league import chance
from league.assisted.actions.pending import begin_match, pick_wrestler
from league.assisted.proposals.booking import forced_match
from league.journal.actions.entries import Stamp
from league.sides import SIDES
from league.table.actions.sessions import set_turn_order
from league.table.proposals import settle_turn_order
from league.table.queries.board import Board
from league.table.queries.pending import load_pending
from league.table.queries.table import Table


def roll_off_in_the_app(stamp: Stamp, table: Table) -> None:
    """Settles every tie in the round's turn order."""
    sides = table.session.die_sides
    order, rolled = settle_turn_order(table, lambda: chance.source().randint(1, sides))
    set_turn_order(stamp, table=table, order=order, roll_offs=rolled)


def begin_a_forced_match(table: Table, board: Board) -> None:
    """The next one on the board, if neither player has a choice of wrestler."""
    slot, wrestlers = board.next_up, forced_match(table, board)
    if slot and wrestlers and not load_pending(table):
        pending = begin_match(table, event=slot.event, players=slot.players)
        for side, wrestler in zip(SIDES, wrestlers, strict=True):
            pick_wrestler(table, pending, side=side, wrestler=wrestler, picked_by=None)
