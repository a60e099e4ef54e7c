"""The draft, and cards changing hands."""

from league.actions import subjects
from league.actions.deeds import Deed, Moment, Stamp, play
from league.actions.play.cash import write_payments
from league.models import Card, Entry, Holding, Payment, Seat
from league.phrases import dollars
from league.records.cards.box import CardFace
from league.records.play.table import Seated, Table
from league.refusal import Refusal


def draft_card(stamp: Stamp, *, table: Table, player: Seated, card: CardFace) -> Entry:
    with play(stamp, "pick", table.moment) as doing:
        doing.claims(subjects.picks(table.session))
        if holder := table.holder(card):
            raise Refusal(f"{holder.name} already has {card.name}.")
        if any(pick.card is card for pick in table.picks):
            raise Refusal(f"{card.name} has been drafted once tonight. Hand it over with a trade.")
        write_holding(doing, table, card, player, Holding.How.DRAFTED)
        doing.says(f"{player.name} drafted {card.name}")
    return doing.entry


def draft_money(stamp: Stamp, *, table: Table, player: Seated, amount: int) -> Entry:
    with play(stamp, "pick", table.moment) as doing:
        doing.claims(subjects.picks(table.session))
        if amount < 0:
            raise Refusal("A money stack cannot be negative.")
        reason = f"Drafted the {dollars(amount)} stack"
        write_payments(
            doing, [Payment(player_id=player.id, amount=amount, kind=Payment.Kind.DRAFT, reason=reason)]
        )
        doing.says(f"{player.name} drafted the {dollars(amount)} stack")
    return doing.entry


def trade(
    stamp: Stamp, *, table: Table, card: CardFace, to: Seated | None, in_return: CardFace | None = None
) -> Entry:
    """Hands a card to a player, perhaps for one of theirs. With no player, it leaves play."""
    with play(stamp, "trade", table.moment) as doing:
        giver = table.holder(card)
        if giver is to:
            raise Refusal(f"{to.name if to else 'Nobody'} holds {card.name} already.", field="to")
        write_holding(doing, table, card, to, Holding.How.TRADED if to else Holding.How.RELEASED)
        if to is None:
            doing.says(f"{card.name} left play")
        elif giver is None:
            doing.says(f"{to.name} signed {card.name}")
        else:
            doing.says(f"{giver.name} traded {card.name} to {to.name}")
        if in_return:
            if giver is None or to is None or table.holder(in_return) is not to:
                raise Refusal(
                    f"{in_return.name} is not held by the other side of this trade.", field="in_return"
                )
            write_holding(doing, table, in_return, giver, Holding.How.TRADED)
            doing.says(f"{doing.entry.summary} for {in_return.name}")
    return doing.entry


def write_holding(doing: Deed, table: Table, card: CardFace, player: Seated | None, how: str) -> None:
    if card.kind == Card.Kind.EVENT:
        raise Refusal(f"{card.name} is an event, and nobody holds an event.")
    doing.claims(subjects.holder(table.session, card.id))
    if player:
        doing.expects(subjects.row(Seat, player.seat.pk))
    doing.add(Holding(card_id=card.id, player_id=player.id if player else None, how=how))
