"""Which step the table shows with the assistant on."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse

from league.assistant.booking import booking_state, events_wanted
from league.records.play.board import load_board
from league.records.play.ring import load_ring
from league.records.play.table import Table
from league.views.access import is_refresh
from league.views.assisted.board import booking_page, events_page
from league.views.assisted.picks import picks_page, ring_for
from league.views.assisted.ring import ring_page


def assisted_page(request: HttpRequest, table: Table) -> HttpResponse | None:
    """None when the round is over."""
    if ring := load_ring(table):
        if "extra" in request.GET and not is_refresh(request):
            messages.info(request, "Finish this match first. An extra one can follow it.")
        return ring_page(request, table, ring)
    board = load_board(table)
    if "extra" in request.GET:
        return events_page(request, table, board, revealing=False)
    begun = any(slot.pawns or slot.played for slot in board.slots)
    if (table.campaign.booking_board or board.slots) and not begun and events_wanted(table, board):
        return events_page(request, table, board, revealing=True)
    if table.campaign.booking_board and any(slot.is_open for slot in board.slots):
        state = booking_state(table, board)
        if state.turn or state.waiting:
            return booking_page(request, table, board, state)
    if slot := board.next_up:
        return picks_page(request, table, ring_for(table, slot), board)
    if table.matches_left:
        return events_page(request, table, board, revealing=False)
    return None
