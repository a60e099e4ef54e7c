"""The computer's part in a pending match. A person always rolls it and saves it, so nothing flashes past."""

from collections.abc import Sequence
from functools import partial

from league import chance
from league.assisted.actions.hands import use_in_match
from league.assisted.actions.pending import begin_match, choose_dice, pick_wrestler, set_manager, store_throws
from league.assisted.proposals.booking import only_wrestler
from league.assisted.proposals.pending import AssistedMatch, cards_to_ask_about, read_pending
from league.assisted.queries import Changes
from league.computer.actions import note_move
from league.computer.decisions.corner import choose_belts, choose_dice_count, choose_wrestler
from league.computer.decisions.effects import Use, choose_effect
from league.computer.queries import Told, noted_moves
from league.computer.turns.move import Move, Position
from league.journal.actions.entries import Stamp
from league.phrases import dice_count, listed
from league.sides import SIDES, other_side
from league.table.queries.board import Slot
from league.table.queries.pending import Pending, lift_later_stickers
from league.table.queries.table import Seated, Table


def opening_move(position: Position, slot: Slot) -> Move | None:
    """Begins the next event's match, if a computer seat is in it."""
    table = position.table
    players = slot.players or (table.players if len(table.players) == 2 else [])
    if computer := next((player for player in players if player.computer), None):
        return Move(computer, partial(begin_match, table, event=slot.event, players=players))
    return None


def corners_free(pending: Pending) -> list[str]:
    """The sides that nobody has taken, as when the round is booked on the real table."""
    return [corner.side for corner in pending.corners if not (corner.player or corner.wrestler)]


def seats_outside(players: Sequence[Seated], pending: Pending) -> list[Seated]:
    return [player for player in players if player not in (pending.red.player, pending.blue.player)]


def picking_move(position: Position, pending: Pending) -> Move | None:
    table = position.table
    if free := corners_free(pending):
        if len(table.players) > 2:
            return None
        seat = partial(
            set_manager, table, pending, side=free[0], player=seats_outside(table.players, pending)[0]
        )
        return Move(table.computers[0], seat)
    for corner in pending.corners:
        other, player = pending.corner(other_side(corner.side)), corner.player
        if corner.wrestler or player is None:
            continue
        if player in table.computers:
            return _pick(position, pending, corner.side, player, other.player)
        only = only_wrestler(table, player)
        if only and other.player in table.computers and other.wrestler not in (None, only):
            pick = partial(
                pick_wrestler, table, pending, side=corner.side, wrestler=only, picked_by=player.id
            )
            return Move(other.player, pick)
    return None


def _pick(
    position: Position, pending: Pending, side: str, player: Seated, rival: Seated | None
) -> Move | None:
    table = position.table
    if rival is player or not (
        pick := choose_wrestler(position.view(player), pending.event, rival, position.board)
    ):
        return None

    def make() -> None:
        pick_wrestler(table, pending, side=side, wrestler=pick.move, picked_by=player.id)
        note_move(table, pending, f"{side} pick", f"{player.name} sent out {pick.move.name}", pick.reason)

    return Move(player, make)


def match_move(position: Position, pending: Pending) -> Move | None:
    """Once both picks are in: its cards, its dice, and letting a roll stand."""
    table = position.table
    if not pending.has_both_players:
        return None
    if not pending.row.throws and cards_to_ask_about(table, pending):
        return None
    lift_later_stickers(table, pending)
    match = read_pending(table, pending)
    for player in table.computers:
        effect = choose_effect(position.view(player), match.reading)
        if effect.move:
            return Move(player, partial(_use, position.stamp(player, effect.reason), match, effect.move))
    if match.state.winner is None and not pending.row.throws:
        return next(filter(None, (_dice(position, match, side) for side in SIDES)), None)
    if match.state.can_be_answered and not _a_person_may_answer(match):
        return Move(table.computers[0], partial(_let_stand, table, match))
    return None


def _use(stamp: Stamp, match: AssistedMatch, use: Use) -> None:
    luck = chance.source()
    roller = match.roller(luck)
    pick = use.rolled_pick(roller)
    used = match.with_choices(match.reading.known.choices.using(use.key, pick))
    throws = roller.throw_again(used.throws, use.rerolled)
    lines, throws = used.after_using(match.offers.usable(use.key), pick, throws, luck)
    use_in_match(stamp, table=match.table, pending=match.pending, lines=lines, throws=throws, swaps={})


def _dice(position: Position, match: AssistedMatch, side: str) -> Move | None:
    """It chooses again only after another card, so a number that a person sets for it stays."""
    table, pending = match.table, match.pending
    player, corner = match.reading.player(side), match.state.corners[side]
    topic, noted = f"{side} dice", noted_moves(pending)
    earlier = noted.get(topic)
    if player not in table.computers or (earlier and earlier.uses == len(match.uses)):
        return None
    decision = choose_dice_count(position.view(player), match.reading, side)
    count, most = decision.move, corner.most_dice
    did = f"{player.name} chose to roll " + (
        f"all {most} dice" if count == most else f"{count} of {most} dice"
    )
    if most == 1:
        did = f"{player.name} has {dice_count(1)} to roll"
    if earlier.did == did if earlier else most == 1:
        return None

    def make() -> None:
        choose_dice(
            table, pending, side=side, count=count if count < most else None, earned=corner.earned.dice
        )
        note_move(table, pending, topic, did, decision.reason, uses=len(match.uses))

    return Move(player, make)


def with_belts_decided(match: AssistedMatch) -> tuple[Changes, Told | None]:
    """The changes that a result's form opens with, where a computer seat has beaten a champion.

    Nothing is stored, so the choice follows a result that is then overruled.
    """
    table, changes, side = match.table, match.changes, match.state.winner
    is_settled = not changes.keys().isdisjoint({"offered", "non_title"})
    if not side or is_settled or (player := match.reading.player(side)) not in table.computers:
        return changes, None
    loser = match.reading.report.corner(other_side(side)).wrestler
    if not table.belts_of(loser):
        return changes, None
    decision = choose_belts(Position(table).view(player), match.reading)
    if not (left := [belt for belt in table.belts_of(loser) if belt.id in decision.move]):
        return changes, None
    did = f"{player.name} leaves {listed(belt.title for belt in left)} with {loser.name}"
    told = Told(table.campaign.revision, did, decision.reason)
    return changes | {"offered": [str(belt.id) for belt in left]}, told


def _a_person_may_answer(match: AssistedMatch) -> bool:
    for line in match.offers.after_the_roll():
        is_the_computers = line.player and line.player.computer and line.status == "open"
        if line.status != "spent" and not is_the_computers:
            return True
    return bool(match.state.unseen_answers)


def _let_stand(table: Table, match: AssistedMatch) -> None:
    store_throws(table, match.pending, match.let_stand(chance.source()))
