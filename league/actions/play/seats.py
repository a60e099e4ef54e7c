"""Who is at the table, and what they are playing for."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from django.db.models import Q

from league.actions import subjects
from league.actions.cards import find_or_write, validate
from league.actions.deeds import Deed, Moment, Stamp, deed, play
from league.actions.play.board import lift_pawns
from league.actions.play.cash import write_payments
from league.actions.play.rosters import write_holding
from league.models import Campaign, Entry, Holding, Payment, Seat, Session
from league.phrases import listed
from league.records.cards.box import Box, load_box
from league.records.cards.decks import PLAYERS
from league.records.order import up_to
from league.records.play.goal_progress import Progress
from league.records.play.goals import Goal, read_goal
from league.records.play.piles import known_cash
from league.records.play.standings import goal_progress, goal_verdicts
from league.records.play.table import Seated, Table, load_table
from league.records.titles.champions import load_belts
from league.refusal import AlreadyRecorded, Refusal


def join_session(stamp: Stamp, *, table: Table, name: str, goal: str = "") -> Entry:
    with play(stamp, "seat", table.moment) as doing:
        if len(table.players) >= Session.MOST_PLAYERS:
            raise Refusal("The table is full: a session seats five.", field="name")
        known = PLAYERS.find(stamp.campaign, name)
        if known and (returning := table.seats.get(known.pk)) and not returning.present:
            doing.claims(subjects.seating(table.session))
            doing.edit(returning.seat, left_in=None)
            if goal:
                _write_goal(doing, table, returning, goal)
            doing.says(f"{returning.name} came back to the table")
        else:
            seat = write_seat(doing, table.session, name, goal)
            read_goals(doing, table.session, [seat])
            doing.says(f"{seat.player.name} joined the table")
    return doing.entry


def leave_session(stamp: Stamp, *, table: Table, player: Seated) -> Entry:
    """Their cards leave play, and their cash stays in the standings."""
    with play(stamp, "seat", table.moment) as doing:
        if not player.present:
            raise Refusal(f"{player.name} has already left.", field="player")
        if len(table.players) <= Session.FEWEST_PLAYERS:
            raise Refusal("A session needs two players. End it instead.", field="player")
        doing.claims(subjects.seating(table.session))
        doing.edit(player.seat, left_in=table.round.number)
        for card_id, holder_id in table.holders.items():
            if holder_id == player.id:
                write_holding(doing, table, table.box.cards[card_id], None, Holding.How.RELEASED)
        lift_pawns(doing, table, player)
        doing.says(f"{player.name} left the table")
    return doing.entry


def set_goals(stamp: Stamp, *, table: Table, goals: Mapping[int, str | Goal]) -> Entry:
    """`goals` is by player id. Words that are exactly a goal that Ringside can judge become that goal."""
    with play(stamp, "goal", table.moment) as doing:
        changed = [
            table.seats[player_id].name
            for player_id, goal in goals.items()
            if _write_goal(doing, table, table.seats[player_id], goal)
        ]
        if not changed:
            raise Refusal("Nothing was changed.")
        doing.says(f"Set the goal for {listed(changed)}")
    return doing.entry


def overrule_goal(stamp: Stamp, *, table: Table, player: Seated, met: bool) -> Entry:
    """Changes a verdict after the night has ended."""
    with deed(stamp, "goal", Moment(table.session)) as doing:
        if not table.session.ended:
            raise Refusal("Goals are judged when the night ends.")
        doing.expects(subjects.field(Session, table.session.pk, "ended"))
        if goal_verdicts(table)[player.id] == met:
            raise AlreadyRecorded(f"{player.name}’s goal counts as {'met' if met else 'not met'} already.")
        write_verdict(doing, player, met, goal_progress(table).get(player.id))
        doing.says(f"Ruled that {player.name} {'met' if met else 'did not meet'} their goal")
    return doing.entry


def write_verdict(doing: Deed, player: Seated, said: bool | None, so_far: Progress | None) -> None:
    """Unless the players say otherwise than the records do, the verdict follows the records from now on."""
    if so_far and said in (None, so_far.met):
        doing.edit(player.seat, goal_met=so_far.met, goal_judged=True)
    else:
        doing.edit(player.seat, goal_met=said, goal_judged=False)
    # Either may have stayed as it was, and still the two are one ruling.
    doing.claims(*(subjects.field(Seat, player.seat.pk, name) for name in ("goal_met", "goal_judged")))


def read_goals(doing: Deed, session: Session, seats: Sequence[Seat]) -> None:
    """For seats that this deed added. A score sheet says for itself what kind each goal is."""
    worded = [seat for seat in seats if seat.goal]
    if worded and not session.sheet_digest:
        box = load_box(doing.campaign, stickers=False)
        belts = load_belts(doing.campaign, box)
        for seat in worded:
            doing.edit(seat, **read_goal(seat.goal, box, belts, player_id=seat.player_id).columns())


def _write_goal(doing: Deed, table: Table, player: Seated, goal: str | Goal) -> bool:
    text = validate(Seat, {"goal": goal if isinstance(goal, str) else goal.text})["goal"]
    if isinstance(goal, Goal):
        goal = replace(goal, text=text)
    elif text == player.seat.goal and player.seat.goal_kind:
        # Its belt or wrestler may have another name by now.
        return False
    else:
        goal = read_goal(text, table.box, table.belts, player_id=player.id)
    if not doing.edit(player.seat, **goal.columns()):
        return False
    # The columns are one goal, so that no undo can leave half of one and half of another.
    doing.claims(subjects.field(Seat, player.seat.pk, "goal"))
    return True


def write_seat(doing: Deed, session: Session, name: str, goal: str) -> Seat:
    assert doing.moment.round
    player = find_or_write(doing, PLAYERS, name)
    seated = list(Seat.live.filter(session=session).values_list("player_id", flat=True))
    if player.pk in seated:
        raise Refusal(f"{player.name} is at the table already.", field="name")
    doing.claims(subjects.seating(session))
    seat = Seat(session=session, player=player, number=len(seated) + 1, joined_in=doing.moment.round.number)
    seat.goal = validate(Seat, {"goal": goal})["goal"]
    doing.add(seat)
    if session.carry_cash == "yes":
        _carry_cash(doing, session, player.pk)
    return seat


def _ended_with(campaign: Campaign, seat: Seat, box: Box) -> int | None:
    table = load_table(campaign, seat.session, box=box)
    return known_cash(table, table.seated(seat.player_id))


def _carry_cash(doing: Deed, session: Session, player_id: int) -> None:
    box = load_box(doing.campaign, stickers=False)
    same_person = [pk for pk, person in box.players.items() if person.id == player_id]
    before = up_to(session) & ~Q(session=session)
    seats = Seat.live.filter(before, player__in=same_person, session__ended=True).select_related("session")
    if last := seats.order_by("session__date", "session__number").last():
        doing.reads(subjects.cash(last.session, player_id))
        if amount := _ended_with(doing.campaign, last, box):
            reason = f"Carried over from session {last.session.number}"
            carried = Payment(player_id=player_id, amount=amount, kind=Payment.Kind.CARRIED, reason=reason)
            write_payments(doing, [carried])
