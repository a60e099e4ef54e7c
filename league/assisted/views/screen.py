"""Which step the table shows with the assistant on."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse

from league.assisted.proposals.booking import booking_state, events_wanted
from league.assisted.views.board import booking_page, events_page
from league.assisted.views.pending import pending_page
from league.assisted.views.picks import pending_for, picks_page
from league.table.queries.board import Board, load_board
from league.table.queries.pending import load_pending
from league.table.queries.table import Table
from league.web.access import is_refresh


def assisted_page(request: HttpRequest, table: Table) -> HttpResponse | None:
    """None when the round is over."""
    if pending := load_pending(table):
        if "extra" in request.GET and not is_refresh(request):
            messages.info(request, "Finish this match first. An extra one can follow it.")
        if table.campaign.booking_board and pending.row.booked_by_id and not pending.row.throws:
            # Undo may have taken a pawn off another event.
            board = load_board(table)
            if page := _booking_page(request, table, board):
                return page
            if not pending.picks_are_in:
                return picks_page(request, table, pending, board)
        return pending_page(request, table, pending)
    board = load_board(table)
    if "extra" in request.GET:
        return events_page(request, table, board, revealing=False)
    begun = any(slot.pawns or slot.played for slot in board.slots)
    if (table.campaign.booking_board or board.slots) and not begun and events_wanted(table, board):
        return events_page(request, table, board, revealing=True)
    if table.campaign.booking_board and (page := _booking_page(request, table, board)):
        return page
    if slot := board.next_up:
        return picks_page(request, table, pending_for(table, slot), board)
    if table.matches_left:
        return events_page(request, table, board, revealing=False)
    return None


def _booking_page(request: HttpRequest, table: Table, board: Board) -> HttpResponse | None:
    """None when no pawn is left to place."""
    if not any(slot.is_open for slot in board.slots):
        return None
    state = booking_state(table, board)
    return booking_page(request, table, board, state) if state.turn or state.waiting else None
