"""Who is at the table, and what they are playing for."""

from collections.abc import Mapping

from django.db.models import Q

from league.actions import subjects
from league.actions.cards import find_or_write, validate
from league.actions.deeds import Deed, Moment, Stamp, play
from league.actions.play.board import lift_pawns
from league.actions.play.cash import write_payments
from league.actions.play.rosters import write_holding
from league.models import Campaign, Entry, Holding, Payment, Seat, Session
from league.phrases import listed
from league.records.cards.box import Box, load_box
from league.records.cards.decks import PLAYERS
from league.records.order import up_to
from league.records.play.piles import known_cash
from league.records.play.table import Seated, Table, load_table
from league.refusal import Refusal


def join_session(stamp: Stamp, *, table: Table, name: str, goal: str = "") -> Entry:
    with play(stamp, "seat", Moment.at(table)) as doing:
        if len(table.players) >= Session.MOST_PLAYERS:
            raise Refusal("The table is full: a session seats five.", field="name")
        known = PLAYERS.find(stamp.campaign, name)
        if known and (returning := table.seats.get(known.pk)) and not returning.present:
            doing.claims(subjects.seating(table.session))
            doing.edit(returning.seat, left_in=None, **validate(Seat, {"goal": goal or returning.seat.goal}))
            doing.says(f"{returning.name} came back to the table")
        else:
            doing.says(f"{write_seat(doing, table.session, name, goal).player.name} joined the table")
    return doing.entry


def leave_session(stamp: Stamp, *, table: Table, player: Seated) -> Entry:
    """Their cards leave play, and their cash stays in the standings."""
    with play(stamp, "seat", Moment.at(table)) as doing:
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


def set_goals(stamp: Stamp, *, table: Table, goals: Mapping[int, str]) -> Entry:
    """`goals` is by player id."""
    with play(stamp, "goal", Moment.at(table)) as doing:
        changed = [
            table.seats[player_id].name
            for player_id, goal in goals.items()
            if doing.edit(table.seats[player_id].seat, **validate(Seat, {"goal": goal}))
        ]
        if not changed:
            raise Refusal("Nothing was changed.")
        doing.says(f"Set the goal for {listed(changed)}")
    return doing.entry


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
