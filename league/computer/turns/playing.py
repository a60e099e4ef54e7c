"""Finding the computer's next move, and playing on until a person has something to do."""

from functools import partial

from django.db import transaction

from league.assisted.proposals.booking import booking_under_way, is_revealing
from league.computer.decisions.stickers import choose_sticker
from league.computer.queries import has_computer_seats
from league.computer.turns.booking import booking_move
from league.computer.turns.draft import draft_move
from league.computer.turns.match import match_move, opening_move, picking_move
from league.computer.turns.move import Move, Position
from league.computer.turns.plots import draw_move, plot_move
from league.goals.actions import place_reward, skip_reward
from league.goals.queries.rewards import load_rewards, reward_draw
from league.journal.actions.entries import locked
from league.journal.queries.order import latest_session
from league.models import Campaign
from league.refusal import Refusal
from league.table.queries.pending import load_pending
from league.table.queries.table import Table, load_table, open_table

# Far more than five seats make in a row, which is a whole draft.
_MOST_MOVES_IN_A_ROW = 100


def play_on(campaign: Campaign, *, passed_at: int | None = None) -> None:
    """Makes every move that is due. `passed_at` is the revision at which a person chose not to challenge.

    It reads the table under the lock, so a second call finds nothing left to do. A move that
    is refused is left to the people, and those before it stand.
    """
    if not (campaign.assistant and has_computer_seats(campaign)):
        return
    refusal = None
    with locked(campaign):
        for _ in range(_MOST_MOVES_IN_A_ROW):
            move = move_due(campaign)
            if move is None or (move.waits_for and passed_at != campaign.revision):
                break
            try:
                with transaction.atomic():
                    move.make()
            except Refusal as refused:
                refusal = Refusal(f"{move.player.name} could not move, so do it for them. {refused}")
                break
    if refusal:
        campaign.refresh_from_db()
        raise refusal


def move_due(campaign: Campaign) -> Move | None:
    """At the open table or, once the night has ended, for a sticker that a goal has earned."""
    if table := open_table(campaign):
        return next_move(table)
    last = latest_session(campaign)
    return _reward_move(load_table(campaign, last)) if last and last.sticker_rewards != "no" else None


def next_move(table: Table) -> Move | None:
    """None if the table waits for a person. It stores nothing, so a page may ask."""
    if not table.computers:
        return None
    position = Position(table)
    if table.drafting:
        return draft_move(position)
    if move := draw_move(position):
        return move
    pending, board = load_pending(table), position.board
    if not pending and is_revealing(table, board):
        return plot_move(position)
    if (not pending or pending.gives_way_to_booking) and (state := booking_under_way(table, board)):
        return booking_move(position, state)
    if pending:
        return match_move(position, pending) if pending.picks_are_in else picking_move(position, pending)
    if move := plot_move(position):
        return move
    return opening_move(position, board.next_up) if board.next_up else None


def _reward_move(table: Table) -> Move | None:
    position = Position(table)
    for reward in load_rewards(table).values():
        if not (reward.due and (player := reward.player).computer):
            continue
        cards = [card for card in table.catalogue.faces() if not card.retired]
        if (placed := choose_sticker(position.view(player), reward_draw(table, player), cards)) is None:
            stamp = position.stamp(player, "There was none to place.")
            return Move(player, partial(skip_reward, stamp, table=table, player=player))
        (sticker, card), stamp = placed.move, position.stamp(player, placed.reason)
        return Move(
            player, partial(place_reward, stamp, table=table, player=player, sticker=sticker, card=card)
        )
    return None
