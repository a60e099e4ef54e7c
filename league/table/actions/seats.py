"""Who is at the table, and the cards that they draft and trade."""

from django.db.models import Q

from league.cards.actions.cards import find_or_write, validate
from league.cards.queries.catalogue import CardFace, load_catalogue
from league.cards.queries.decks import PLAYERS
from league.goals.actions import read_goals, write_goal
from league.journal import dependencies
from league.journal.actions.entries import EntryWriter, Stamp, table_entry
from league.journal.queries.order import up_to
from league.models import Card, Entry, Holding, Pawn, Payment, Round, Seat, Session
from league.phrases import dollars
from league.refusal import Refusal
from league.table.actions.cash import carried_reason, write_payments
from league.table.queries.board import load_board
from league.table.queries.piles import known_cash
from league.table.queries.table import Seated, Table, load_seats, load_table


def join_session(stamp: Stamp, *, table: Table, name: str, goal: str = "", computer: bool = False) -> Entry:
    """Seats a newcomer, or brings back somebody who left earlier tonight."""
    with table_entry(stamp, "seat", table.moment) as writer:
        if len(table.players) >= Session.MOST_PLAYERS:
            raise Refusal("The table is full: a session seats five.", field="name")
        known = PLAYERS.find(stamp.campaign, name)
        if known and (returning := table.seats.get(known.pk)) and not returning.present:
            writer.claims(dependencies.seating(table.session))
            writer.edit(returning.seat, left_in=None)
            if goal:
                write_goal(writer, table, returning, goal)
            writer.says(f"{returning.name} came back to the table")
        else:
            seat = write_seat(writer, table.session, name, goal, computer=computer)
            read_goals(writer, table.session, [seat])
            writer.says(f"{seat.player.name} joined the table")
    return writer.entry


def leave_session(stamp: Stamp, *, table: Table, player: Seated) -> Entry:
    """Their cards leave play, and their cash stays in the standings."""
    with table_entry(stamp, "seat", table.moment) as writer:
        if not player.present:
            raise Refusal(f"{player.name} has already left.", field="player")
        if len(table.players) <= Session.FEWEST_PLAYERS:
            raise Refusal("A session needs two players. End it instead.", field="player")
        writer.claims(dependencies.seating(table.session))
        writer.edit(player.seat, left_in=table.round.number)
        for card_id, holder_id in table.holders.items():
            if holder_id == player.id:
                write_holding(writer, table, table.catalogue.cards[card_id], None, Holding.How.RELEASED)
        _lift_pawns(writer, table, player)
        writer.says(f"{player.name} left the table")
    return writer.entry


def _lift_pawns(writer: EntryWriter, table: Table, player: Seated) -> None:
    """Frees the player's spaces on events that are still to be played."""
    theirs = []
    for slot in load_board(table).slots:
        if not slot.played:
            theirs += [pawn.id for pawn in slot.pawns if pawn.player.id == player.id]
    for pawn in Pawn.live.filter(pk__in=theirs):
        claim_board(writer, table)
        writer.edit(pawn, voided=True)


def write_seat(
    writer: EntryWriter, session: Session, name: str, goal: str, *, computer: bool = False
) -> Seat:
    """Seats the player, adding them if they are new, with any cash that they carry over."""
    assert writer.moment.round
    player = find_or_write(writer, PLAYERS, name)
    seated = [seat.player_id for seat in load_seats(session)]
    if player.pk in seated:
        raise Refusal(f"{player.name} is at the table already.", field="name")
    writer.claims(dependencies.seating(session))
    seat = Seat(session=session, player=player, number=len(seated) + 1, joined_in=writer.moment.round.number)
    seat.computer = computer
    seat.goal = validate(Seat, {"goal": goal})["goal"]
    writer.add(seat)
    if session.carry_cash == "yes":
        _carry_cash(writer, session, player.pk)
    return seat


def _carry_cash(writer: EntryWriter, session: Session, player_id: int) -> None:
    catalogue = load_catalogue(writer.campaign, stickers=False)
    before = up_to(session) & ~Q(session=session)
    seats = Seat.live.filter(before, player__in=catalogue.player_family(player_id), session__ended=True)
    last = seats.select_related("session").order_by("session__date", "session__number").last()
    if last is None:
        return
    writer.reads(dependencies.cash(last.session, player_id))
    then = load_table(writer.campaign, last.session, catalogue=catalogue)
    if amount := known_cash(then, then.seated(last.player_id)):
        reason = carried_reason(last.session.number)
        carried = Payment(player_id=player_id, amount=amount, kind=Payment.Kind.CARRIED, reason=reason)
        write_payments(writer, [carried])


def draft_card(stamp: Stamp, *, table: Table, player: Seated, card: CardFace) -> Entry:
    with table_entry(stamp, "pick", table.moment) as writer:
        writer.claims(dependencies.picks(table.session))
        if holder := table.holder(card):
            raise Refusal(f"{holder.name} already has {card.name}.")
        if any(pick.card is card for pick in table.picks):
            raise Refusal(f"{card.name} has been drafted once tonight. Hand it over with a trade.")
        write_holding(writer, table, card, player, Holding.How.DRAFTED)
        writer.says(f"{player.name} drafted {card.name}")
    return writer.entry


def draft_money(stamp: Stamp, *, table: Table, player: Seated, amount: int) -> Entry:
    with table_entry(stamp, "pick", table.moment) as writer:
        writer.claims(dependencies.picks(table.session))
        if amount < 0:
            raise Refusal("A money stack cannot be negative.")
        reason = f"Drafted the {dollars(amount)} stack"
        stack = Payment(player_id=player.id, amount=amount, kind=Payment.Kind.DRAFT, reason=reason)
        write_payments(writer, [stack])
        writer.says(f"{player.name} drafted the {dollars(amount)} stack")
    return writer.entry


def trade(
    stamp: Stamp, *, table: Table, card: CardFace, to: Seated | None, in_return: CardFace | None = None
) -> Entry:
    """Hands a card to a player, perhaps for one of theirs. With no player, it leaves play."""
    with table_entry(stamp, "trade", table.moment) as writer:
        giver = table.holder(card)
        if giver is to:
            raise Refusal(f"{to.name if to else 'Nobody'} holds {card.name} already.", field="to")
        write_holding(writer, table, card, to, Holding.How.TRADED if to else Holding.How.RELEASED)
        if to is None:
            writer.says(f"{card.name} left play")
        elif giver is None:
            writer.says(f"{to.name} signed {card.name}")
        else:
            writer.says(f"{giver.name} traded {card.name} to {to.name}")
        if in_return:
            if giver is None or to is None or table.holder(in_return) is not to:
                raise Refusal(
                    f"{in_return.name} is not held by the other side of this trade.", field="in_return"
                )
            write_holding(writer, table, in_return, giver, Holding.How.TRADED)
            writer.says(f"{writer.entry.summary} for {in_return.name}")
    return writer.entry


def write_holding(writer: EntryWriter, table: Table, card: CardFace, player: Seated | None, how: str) -> None:
    """Gives the card to a player, or with None takes it out of play."""
    if card.kind == Card.Kind.EVENT:
        raise Refusal(f"{card.name} is an event, and nobody holds an event.")
    writer.claims(dependencies.holder(table.session, card.id))
    if player:
        writer.expects(dependencies.row(Seat, player.seat.pk))
    writer.add(Holding(card_id=card.id, player_id=player.id if player else None, how=how))


def claim_board(writer: EntryWriter, table: Table) -> None:
    """For an entry that changes this round's booking board, which rests on the seats and the turn order."""
    writer.claims(dependencies.board(table.round))
    writer.reads(dependencies.seating(table.session), dependencies.field(Round, table.round.pk, "turn_order"))
