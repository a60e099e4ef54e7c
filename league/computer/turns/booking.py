"""The computer's roll-offs, pawns, challenges and answers."""

from functools import partial

from league.assisted.actions.board import answer_callout, call_out, place_pawn
from league.assisted.automatic import roll_off_in_the_app
from league.assisted.proposals.booking import BookingState, forced_pawn, layout_of, level_players
from league.computer.decisions.booking import choose_answer, choose_challenge, choose_space
from league.computer.turns.move import Move, Position
from league.table.proposals import propose_challenge
from league.table.queries.board import Called, Slot
from league.table.queries.table import Seated


def booking_move(position: Position, state: BookingState) -> Move | None:
    table, board = position.table, position.board
    if level_players(table, board):
        return _roll_off(position)
    if state.waiting:
        return _answer(position, state.waiting) if state.waiting.challenged.computer else None
    slot = state.may_challenge
    if slot and slot.players[0].computer and (challenge := _challenge(position, slot)):
        return challenge
    if (player := state.turn) is None:
        return None
    if forced := forced_pawn(table, board):
        # A person's too, so that one Undo takes back all that followed their move.
        stamp = position.stamp(player, "No other event was left for that pawn.")
        return Move(
            player, partial(place_pawn, stamp, table=table, slot=forced[1], player=player, forced=True)
        )
    if not (player.computer and (space := choose_space(position.view(player), board))):
        return None
    stamp = position.stamp(player, space.reason)
    place = partial(place_pawn, stamp, table=table, slot=space.move, player=player)
    return Move(player, place, waits_for=_may_challenge(position, slot))


def _roll_off(position: Position) -> Move | None:
    """A person in a tie may want to roll real dice, so that one is theirs to settle."""
    table, level = position.table, []
    for group in table.turn_groups:
        level += group if len(group) > 1 else []
    if not all(player.computer for player in level):
        return None
    stamp = position.stamp(level[0], "They were level on cash.")
    return Move(level[0], partial(roll_off_in_the_app, stamp, table))


def _may_challenge(position: Position, slot: Slot | None) -> Seated | None:
    """The person who has just taken that event's first space, if anybody could take the other."""
    if slot is None or slot.players[0].computer:
        return None
    layout = layout_of(position.table, position.board)
    can_accept = any(slot.id in layout.safe_events(player.id) for player in position.table.players)
    return slot.players[0] if can_accept else None


def _challenge(position: Position, slot: Slot) -> Move | None:
    player = slot.players[0]
    decision = choose_challenge(position.view(player), position.board, slot)
    if (offer := decision.move) is None:
        return None
    stamp = position.stamp(player, decision.reason)
    terms = partial(call_out, challenged=offer.challenged, offer=offer.dollars, answer=None)
    return Move(player, partial(terms, stamp, table=position.table, slot=slot))


def _answer(position: Position, called: Called) -> Move:
    table, player = position.table, called.challenged
    decision = choose_answer(position.view(player), position.board, called)
    answer = propose_challenge(
        table, challenger=called.challenger, challenged=player, offer=called.offer, accepted=decision.move
    )
    stamp = position.stamp(player, decision.reason)
    return Move(player, partial(answer_callout, stamp, table=table, called=called, answer=answer))
