"""Which step the table shows with the assistant on."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse

from league.assisted.proposals.booking import booking_under_way, is_revealing
from league.assisted.views.board import booking_page, events_page
from league.assisted.views.pending import pending_page
from league.assisted.views.picks import picks_page
from league.table.queries.board import load_board
from league.table.queries.pending import load_pending, pending_for
from league.table.queries.table import Table
from league.web.access import is_refresh


def assisted_page(request: HttpRequest, table: Table) -> HttpResponse | None:
    """None when the round is over."""
    if pending := load_pending(table):
        if "extra" in request.GET and not is_refresh(request):
            messages.info(request, "Finish this match first. An extra one can follow it.")
        if table.campaign.booking_board and pending.gives_way_to_booking:
            board = load_board(table)
            if state := booking_under_way(table, board):
                return booking_page(request, table, board, state)
            if not pending.picks_are_in:
                return picks_page(request, table, pending, board)
        return pending_page(request, table, pending)
    board = load_board(table)
    if "extra" in request.GET:
        return events_page(request, table, board, revealing=False)
    if is_revealing(table, board):
        return events_page(request, table, board, revealing=True)
    if state := booking_under_way(table, board):
        return booking_page(request, table, board, state)
    if slot := board.next_up:
        return picks_page(request, table, pending_for(table, slot), board)
    if table.matches_left:
        return events_page(request, table, board, revealing=False)
    return None
