"""Revealing cards, placing pawns, and challenges made from the board."""

from collections.abc import Sequence

from league.cards.queries.catalogue import CardFace
from league.journal import dependencies
from league.journal.actions.entries import EntryWriter, Stamp, table_entry
from league.models import Booking, Callout, Entry, Pawn, Reveal
from league.notes.actions import checked_notes, write_notes
from league.phrases import counted, dollars, listed
from league.refusal import Refusal
from league.table.actions.cash import write_challenge
from league.table.actions.seats import claim_board
from league.table.queries.board import Called, Slot, load_board, load_pool
from league.table.queries.proposed import ChallengeProposal
from league.table.queries.table import Seated, Table


def reveal_pool(stamp: Stamp, *, table: Table, cards: Sequence[CardFace]) -> Entry:
    with table_entry(stamp, "reveal", table.moment) as writer:
        if not table.drafting or load_pool(table):
            raise Refusal("The cards for this draft are already revealed.")
        writer.claims(dependencies.board(table.round))
        writer.add_all([Reveal(card_id=card.id) for card in cards])
        writer.says(f"Revealed {counted(len(cards), 'card')} for the draft")
    return writer.entry


def reveal_events(stamp: Stamp, *, table: Table, events: Sequence[CardFace]) -> Entry:
    with table_entry(stamp, "reveal", table.moment) as writer:
        if table.drafting:
            raise Refusal("Start round 1 before revealing its events.")
        for slot in load_board(table).slots:
            if slot.event in events:
                raise Refusal(f"{slot.event.name} is already on this round’s card.")
        claim_board(writer, table)
        writer.add_all([Booking(event_id=event.id) for event in events])
        writer.says(f"Revealed {listed(event.name for event in events)}")
    return writer.entry


def place_pawn(stamp: Stamp, *, table: Table, slot: Slot, player: Seated, forced: bool = False) -> Entry:
    with table_entry(stamp, "pawn", table.moment) as writer:
        _write_pawn(writer, table, slot, player, by_challenge=False)
        against = f" against {slot.players[0].name}" if slot.pawns else ""
        entered = "had to enter" if forced else "entered"
        writer.says(f"{player.name} {entered} {slot.event.name}{against}")
    return writer.entry


def scratch_event(stamp: Stamp, *, table: Table, slot: Slot) -> Entry:
    with table_entry(stamp, "reveal", table.moment) as writer:
        if slot.played:
            raise Refusal(f"{slot.event.name} is already over.")
        claim_board(writer, table)
        writer.edit(Booking.live.get(pk=slot.id), scratched=True)
        writer.says(f"Scratched {slot.event.name} from the card")
    return writer.entry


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
    with table_entry(stamp, "challenge", table.moment) as writer:
        if not (slot.pawns and slot.is_open):
            raise Refusal(f"A challenge needs {slot.event.name} to have just its first space taken.")
        claim_board(writer, table)
        challenger = slot.players[0]
        callout = writer.add(
            Callout(
                booking_id=slot.id,
                challenger_id=challenger.id,
                challenged_id=challenged.id,
                offer=offer,
                **checked_notes(promo=promo),
            )
        )
        writer.says(
            f"{challenger.name} challenged {challenged.name} to {slot.event.name} for {dollars(offer)}"
        )
        if answer:
            _write_answer(writer, table, slot, callout.pk, answer)
    return writer.entry


def answer_callout(stamp: Stamp, *, table: Table, called: Called, answer: ChallengeProposal) -> Entry:
    with table_entry(stamp, "challenge", table.moment) as writer:
        if called.answered:
            raise Refusal(f"{called.challenged.name} has already answered.")
        claim_board(writer, table)
        _write_answer(writer, table, called.slot, called.id, answer)
    return writer.entry


def _write_answer(
    writer: EntryWriter, table: Table, slot: Slot, callout_id: int, answer: ChallengeProposal
) -> None:
    write_challenge(writer, table, answer, callout_id)
    if answer.promo:
        write_notes(writer, Callout.live.get(pk=callout_id), {"promo": answer.promo})
    if answer.accepted:
        _write_pawn(writer, table, slot, answer.challenged, by_challenge=True)


def _write_pawn(writer: EntryWriter, table: Table, slot: Slot, player: Seated, *, by_challenge: bool) -> None:
    if not slot.is_open:
        raise Refusal(f"{slot.event.name} has no space left.")
    claim_board(writer, table)
    space = 2 if slot.pawns and slot.pawns[0].space == 1 else 1
    writer.add(Pawn(booking_id=slot.id, player_id=player.id, space=space, by_challenge=by_challenge))
