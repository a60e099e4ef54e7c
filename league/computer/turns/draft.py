"""The computer's goal and its picks in the draft."""

from functools import partial

from league.computer.decisions.draft import choose_draft_pick, choose_goal
from league.computer.turns.move import Move, Position
from league.goals.actions import set_goals
from league.table.actions.seats import draft_card, draft_money
from league.table.proposals import draft_state
from league.table.queries.board import load_pool
from league.table.queries.table import Seated, Table


def draft_move(position: Position) -> Move | None:
    """It picks only from cards that Ringside knows to be revealed."""
    table = position.table
    for player in table.computers:
        if not player.seat.goal and not any(pick.player_id == player.id for pick in table.picks):
            goal = choose_goal(position.view(player))
            stamp = position.stamp(player, f"“{goal.move}”: {goal.reason}")
            return Move(player, partial(set_goals, stamp, table=table, goals={player.id: goal.move}))
    state = draft_state(table)
    if not (state.turn and state.turn.computer and (pool := load_pool(table))):
        return None
    player, drafted = state.turn, [pick.card for pick in table.picks]
    cards = [card for card in pool if not table.holder(card) and card not in drafted]
    if not (cards or state.stacks):
        return None
    pick = choose_draft_pick(position.view(player), cards, state.stacks)
    stamp = position.stamp(player, pick.reason)
    if isinstance(pick.move, int):
        return Move(player, partial(draft_money, stamp, table=table, player=player, amount=pick.move))
    return Move(player, partial(draft_card, stamp, table=table, player=player, card=pick.move))


def waits_for_the_pool(table: Table) -> Seated | None:
    """The computer seat whose pick it is, if no cards have been revealed to Ringside."""
    turn = draft_state(table).turn if table.drafting else None
    return turn if turn and turn.computer and not load_pool(table) else None
