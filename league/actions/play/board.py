"""Revealing cards, placing pawns, and challenges made from the board."""

from collections.abc import Sequence

from league.actions import subjects
from league.actions.deeds import Deed, Moment, Stamp, play
from league.actions.play.cash import write_challenge
from league.actions.words import checked_words, write_words
from league.models import Booking, Callout, Entry, Pawn, Reveal, Round
from league.phrases import counted, dollars, listed
from league.records.cards.box import CardFace
from league.records.play.board import Called, Slot, load_board, load_pool
from league.records.play.proposals import ChallengeProposal
from league.records.play.table import Seated, Table
from league.refusal import Refusal


def reveal_pool(stamp: Stamp, *, table: Table, cards: Sequence[CardFace]) -> Entry:
    with play(stamp, "reveal", table.moment) as doing:
        if not table.drafting or load_pool(table):
            raise Refusal("The cards for this draft are already revealed.")
        doing.claims(subjects.board(table.round))
        doing.add_all([Reveal(card_id=card.id) for card in cards])
        doing.says(f"Revealed {counted(len(cards), 'card')} for the draft")
    return doing.entry


def reveal_events(stamp: Stamp, *, table: Table, events: Sequence[CardFace]) -> Entry:
    with play(stamp, "reveal", table.moment) as doing:
        if table.drafting:
            raise Refusal("Start round 1 before revealing its events.")
        for slot in load_board(table).slots:
            if slot.event in events:
                raise Refusal(f"{slot.event.name} is already on this round’s card.")
        _claim_board(doing, table)
        doing.add_all([Booking(event_id=event.id) for event in events])
        doing.says(f"Revealed {listed(event.name for event in events)}")
    return doing.entry


def place_pawn(stamp: Stamp, *, table: Table, slot: Slot, player: Seated) -> Entry:
    with play(stamp, "pawn", table.moment) as doing:
        _write_pawn(doing, table, slot, player, by_challenge=False)
        against = f" against {slot.players[0].name}" if slot.pawns else ""
        doing.says(f"{player.name} entered {slot.event.name}{against}")
    return doing.entry


def scratch_event(stamp: Stamp, *, table: Table, slot: Slot) -> Entry:
    with play(stamp, "reveal", table.moment) as doing:
        if slot.played:
            raise Refusal(f"{slot.event.name} is already over.")
        _claim_board(doing, table)
        doing.edit(Booking.live.get(pk=slot.id), scratched=True)
        doing.says(f"Scratched {slot.event.name} from the card")
    return doing.entry


def lift_pawns(doing: Deed, table: Table, player: Seated) -> None:
    """Frees the player's spaces on events that are still to be played."""
    waiting = (pawn for slot in load_board(table).slots if not slot.played for pawn in slot.pawns)
    for pawn in Pawn.live.filter(pk__in=[pawn.id for pawn in waiting if pawn.player.id == player.id]):
        _claim_board(doing, table)
        doing.edit(pawn, voided=True)


def call_out(
    stamp: Stamp,
    *,
    table: Table,
    slot: Slot,
    challenged: Seated,
    offer: int,
    answer: ChallengeProposal | None,
    promo: str = "",
) -> Entry:
    """From whoever holds the event's first space. With no answer yet, it waits for one."""
    with play(stamp, "challenge", table.moment) as doing:
        if not (slot.pawns and slot.is_open):
            raise Refusal(f"A challenge needs {slot.event.name} to have just its first space taken.")
        _claim_board(doing, table)
        challenger = slot.players[0]
        callout = doing.add(
            Callout(
                booking_id=slot.id,
                challenger_id=challenger.id,
                challenged_id=challenged.id,
                offer=offer,
                **checked_words(promo=promo),
            )
        )
        doing.says(
            f"{challenger.name} challenged {challenged.name} to {slot.event.name} for {dollars(offer)}"
        )
        if answer:
            _write_answer(doing, table, slot, callout.pk, answer)
    return doing.entry


def answer_callout(stamp: Stamp, *, table: Table, called: Called, answer: ChallengeProposal) -> Entry:
    with play(stamp, "challenge", table.moment) as doing:
        if called.answered:
            raise Refusal(f"{called.challenged.name} has already answered.")
        _claim_board(doing, table)
        _write_answer(doing, table, called.slot, called.id, answer)
    return doing.entry


def _write_answer(doing: Deed, table: Table, slot: Slot, callout_id: int, answer: ChallengeProposal) -> None:
    write_challenge(doing, table, answer, callout_id)
    if answer.promo:
        write_words(doing, Callout.live.get(pk=callout_id), {"promo": answer.promo})
    if answer.accepted:
        _write_pawn(doing, table, slot, answer.challenged, by_challenge=True)


def _write_pawn(doing: Deed, table: Table, slot: Slot, player: Seated, *, by_challenge: bool) -> None:
    if not slot.is_open:
        raise Refusal(f"{slot.event.name} has no space left.")
    _claim_board(doing, table)
    space = 2 if slot.pawns and slot.pawns[0].space == 1 else 1
    doing.add(Pawn(booking_id=slot.id, player_id=player.id, space=space, by_challenge=by_challenge))


def _claim_board(doing: Deed, table: Table) -> None:
    doing.claims(subjects.board(table.round))
    doing.reads(subjects.seating(table.session), subjects.field(Round, table.round.pk, "turn_order"))
