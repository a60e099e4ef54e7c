"""Taking the steps that offer no choice.

They follow a person's POST, each as an entry of its own. Undo and Redo take none, so an
undone step waits on the screen to be done by hand.
"""

from django.http import HttpRequest

from league import chance
from league.assisted.actions.board import place_pawn, reveal_events
from league.assisted.automatic import begin_a_forced_match, roll_off_in_the_app
from league.assisted.proposals.booking import (
    events_wanted,
    forced_pawn,
    level_players,
    only_wrestler,
    shuffled_events,
    unrevealed_events,
)
from league.table.queries.board import load_board
from league.table.queries.table import Table, load_table
from league.web.decorators import stamp_of

# What a device remembers that the group has left to the app, where it could use the real thing.
SHUFFLING, ROLLING = "app_shuffles", "app_rolls"


def leave_to_the_app(request: HttpRequest, table: Table, job: str, *, is_left: bool) -> None:
    """Remembers the group's latest answer, for tonight only."""
    if not is_left:
        request.session.pop(job, None)
    elif not _is_left(request, table, job):
        request.session[job] = _tonight(table)


def _is_left(request: HttpRequest, table: Table, job: str) -> bool:
    return bool(request.session.get(job) == _tonight(table))


def _tonight(table: Table) -> str:
    return f"{table.campaign.mark}:{table.session.pk}"


def open_the_round(request: HttpRequest, table: Table) -> None:
    """Shuffles a new round's events, if the app shuffled the last round's. `table` may be stale."""
    if not (table.campaign.assistant and _is_left(request, table, SHUFFLING)):
        return
    table = load_table(table.campaign, table.session)
    board = load_board(table)
    if events_wanted(table, board) and unrevealed_events(table, board):
        events = shuffled_events(table, board, chance.source())
        reveal_events(stamp_of(request).again(), table=table, events=events)
        take_forced_steps(request, table)


def open_the_next_match(request: HttpRequest, table: Table) -> None:
    """After a result. Most tables have no two rosters of one, and need not be read again."""
    if sum(bool(only_wrestler(table, player)) for player in table.players) > 1:
        take_forced_steps(request, table)


def take_forced_steps(request: HttpRequest, table: Table) -> None:
    """Carries on to the next thing that somebody has to decide. `table` may be stale."""
    if not (table.campaign.assistant and table.campaign.booking_board):
        return
    stamp = stamp_of(request)
    while True:
        table = load_table(table.campaign, table.session)
        board = load_board(table)
        if level_players(table, board):
            if events_wanted(table, board) or not _is_left(request, table, ROLLING):
                return
            roll_off_in_the_app(stamp.again(), table)
        elif table.computers:
            # The rest follows with the computer's moves, and is undone with them.
            return
        elif forced := forced_pawn(table, board):
            player, slot = forced
            place_pawn(stamp.again(), table=table, slot=slot, player=player, forced=True)
        else:
            begin_a_forced_match(table, board)
            return
