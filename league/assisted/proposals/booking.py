"""Revealing a round's events, and placing pawns on them."""

from collections import Counter
from dataclasses import dataclass
from random import Random

from league.cards.queries.catalogue import CardFace
from league.models import Card
from league.refusal import Refusal
from league.rules.turns import Layout, next_to_place
from league.table.queries.board import Board, Called, Slot
from league.table.queries.table import Seated, Table


@dataclass(frozen=True)
class BookingState:
    turn: Seated | None
    pawns_left: dict[int, int]
    # A challenge that waits for its answer.
    waiting: Called | None
    # The event whose first space was just taken, from which a challenge may be made.
    may_challenge: Slot | None


def events_wanted(table: Table, board: Board) -> int:
    """One a player, less any matches that were logged off the board."""
    return max(table.regular_matches - len(board.slots) - len(board.earlier), 0)


def is_revealing(table: Table, board: Board) -> bool:
    """Whether the round waits for more of its events to be turned up."""
    is_begun = any(slot.pawns or slot.played for slot in board.slots)
    uses_a_board = table.campaign.booking_board or board.slots
    return bool(uses_a_board and not is_begun and events_wanted(table, board))


def unrevealed_events(table: Table, board: Board) -> list[CardFace]:
    used = {slot.event.id for slot in board.slots}
    used |= {table.catalogue.cards[result.event_id].id for result in table.round_results if result.event_id}
    return [event for event in table.catalogue.deck(Card.Kind.EVENT) if event.id not in used]


def shuffled_events(table: Table, board: Board, rng: Random) -> list[CardFace]:
    deck = unrevealed_events(table, board)
    if not events_wanted(table, board):
        raise Refusal("This round’s events are already revealed.")
    if not deck:
        raise Refusal("There are no events left to shuffle. Add one by name.")
    return rng.sample(deck, min(events_wanted(table, board), len(deck)))


def booking_state(table: Table, board: Board) -> BookingState:
    """Who places next, and any challenge that waits or may be made."""
    layout = layout_of(table, board)
    placed, order = [], []
    for slot in board.slots:
        placed += [(pawn, slot) for pawn in slot.pawns]
    placed.sort(key=lambda pair: pair[0].position)
    for group in table.turn_groups:
        order += [player.id for player in group]
    last_turn = next((pawn.player.id for pawn, _ in reversed(placed) if not pawn.by_challenge), None)
    turn = next_to_place(layout, order, last_turn)
    latest = placed[-1][1] if placed else None
    fresh = latest and latest.is_open and all(called.slot is not latest for called in board.callouts)
    unanswered = (called for called in board.callouts if not called.answered and called.slot.is_open)
    return BookingState(
        turn=None if turn is None else table.seats[turn],
        pawns_left=dict(layout.pawns_left),
        waiting=next((called for called in unanswered if called.challenged.present), None),
        may_challenge=latest if fresh else None,
    )


def booking_under_way(table: Table, board: Board) -> BookingState | None:
    """None unless the round waits for a pawn, or for the answer to a challenge."""
    if not (table.campaign.booking_board and board.has_a_space):
        return None
    state = booking_state(table, board)
    return state if state.turn or state.waiting else None


def level_players(table: Table, board: Board) -> list[Seated]:
    """Those who have to roll off before the first pawn is placed."""
    if board.has_pawns or not board.has_a_space:
        return []
    return next((group for group in table.turn_groups if len(group) > 1), [])


def forced_pawn(table: Table, board: Board) -> tuple[Seated, Slot] | None:
    """The player on turn and their event, if they have only one and nobody may challenge first.

    The last pawn does not wait for a challenge, which could only pay its player to place it.
    """
    if not board.has_pawns:
        return None
    state, layout = booking_state(table, board), layout_of(table, board)
    is_the_last = sum(state.pawns_left.values()) == 1
    if state.turn is None or state.waiting or (state.may_challenge and not is_the_last):
        return None
    events = layout.safe_events(state.turn.id)
    slot = board.slot(events[0]) if len(events) == 1 else None
    return (state.turn, slot) if slot else None


def only_wrestler(table: Table, player: Seated | None) -> CardFace | None:
    """That of a player who has just one."""
    roster = table.roster(player) if player else []
    return roster[0] if len(roster) == 1 else None


def forced_match(table: Table, board: Board) -> tuple[CardFace, CardFace] | None:
    """The next match's wrestlers, once the board is full, if neither player has another."""
    if board.next_up is None or board.has_a_space:
        return None
    red, blue = (only_wrestler(table, player) for player in board.next_up.players)
    return (red, blue) if red and blue and red is not blue else None


def placement_warning(table: Table, board: Board, player: Seated, slot: Slot) -> str:
    """What is wrong with this player taking this space; blank if nothing is."""
    layout = layout_of(table, board)
    if player in slot.players:
        return f"{player.name} would be in both spaces."
    if not layout.pawns_left.get(player.id):
        return f"{player.name} has no pawns left."
    if layout.can_be_filled() and slot.id not in layout.safe_events(player.id):
        return "Someone would be stuck with no event to enter."
    return ""


def layout_of(table: Table, board: Board) -> Layout:
    """The open spaces, and the pawns that are left to fill them."""
    used, events = Counter[int](), {}
    for slot in board.slots:
        players = tuple(player.id for player in slot.players)
        used.update(players)
        if slot.is_open:
            events[slot.id] = players
    for result in board.earlier:
        used.update(table.seated(pk).id for pk in (result.red_player_id, result.blue_player_id))
    pawns_left = {player.id: max(table.session.pawns - used[player.id], 0) for player in table.players}
    return Layout(events, pawns_left)
