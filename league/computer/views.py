"""What people tell the computer: to go on, and which match it is in."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from league.assisted.actions.pending import begin_match, set_manager
from league.computer.turns.match import corners_free, seats_outside
from league.refusal import Refusal
from league.table.queries.board import load_board
from league.table.queries.pending import load_pending
from league.table.queries.table import Table
from league.web.access import ComputerTurn, visit_of
from league.web.decorators import table_view
from league.web.responses import back, whole_number


@table_view
@require_POST
def go_on(request: HttpRequest, table: Table) -> HttpResponse:
    """The view decorator makes the moves, as it does after any other POST."""
    visit_of(request).computer = ComputerTurn.ASKED
    return back(request)


@table_view
@require_POST
def enter(request: HttpRequest, table: Table) -> HttpResponse:
    """Gives a computer seat a corner of the next match, where the round is booked on the real table."""
    if request.POST.get("played") != f"{table.round.pk}-{len(table.results)}":
        raise Refusal("The table has moved on to another match.")
    pending = load_pending(table)
    if pending is None and (slot := load_board(table).next_up):
        pending = begin_match(table, event=slot.event, players=slot.players)
    player = table.seats.get(whole_number(request.POST.get("player")) or 0)
    if pending is None or player is None or player not in table.computers:
        raise Refusal("That match is no longer in the ring.")
    if seats_outside([player], pending):
        if not (free := corners_free(pending)):
            raise Refusal("Both corners are taken.")
        set_manager(table, pending, side=free[-1], player=player)
    return back(request)
