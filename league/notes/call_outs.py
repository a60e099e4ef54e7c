"""Making and withdrawing call-outs between nights, and running them when a night starts."""

import datetime

from django.utils import timezone

from league.cards.actions.cards import find_or_write
from league.cards.queries.decks import PLAYERS
from league.cards.queries.identity import family, survivor_of
from league.journal import dependencies
from league.journal.actions.entries import EntryWriter, Stamp, journal_entry
from league.journal.queries.order import Moment, earliest_date_at_the_table, open_session
from league.models import AdvancePromo, Entry, Player, Session
from league.notes.actions import checked_notes, write_notes
from league.refusal import AlreadyRecorded, Refusal


def call_out(stamp: Stamp, *, challenger: str, challenged: str, promo: str) -> Entry:
    """For the next night. Calling out the same player again replaces the words."""
    with journal_entry(stamp, Entry.NEXT_SHOW) as writer:
        if playing := open_session(stamp.campaign):
            raise Refusal(f"{playing} has started, so make a challenge at the table instead.")
        row = _write(writer, None, challenger, challenged, promo)
        writer.claims(dependencies.call_out(row.challenger_id, row.challenged_id))
    return writer.entry


def add_call_out(stamp: Stamp, *, session: Session, challenger: str, challenged: str, promo: str) -> Entry:
    """One that ran on that night, as its score sheet says."""
    with journal_entry(stamp, Entry.NOTES, Moment(session)) as writer:
        _write(writer, session, challenger, challenged, promo)
    return writer.entry


def withdraw_call_out(stamp: Stamp, *, call_out_id: int) -> Entry:
    """Takes it off the bill or, if it has run, out of its night's story."""
    with journal_entry(stamp, Entry.NEXT_SHOW) as writer:
        row = AdvancePromo.live.filter(campaign=stamp.campaign, pk=call_out_id).first()
        if row is None:
            raise AlreadyRecorded("That call-out has been withdrawn already.")
        writer.edit(row, voided=True)
        writer.claims(dependencies.call_out(row.challenger_id, row.challenged_id))
        if row.session:
            writer.entry.kind, writer.moment = Entry.NOTES, Moment(row.session)
            writer.read.discard(dependencies.row(Session, row.session.pk))
        by, to = survivor_of(row.challenger), survivor_of(row.challenged)
        writer.says(f"Withdrew {by}’s call-out of {to}")
    return writer.entry


def run_call_outs(writer: EntryWriter, session: Session) -> None:
    """Gives a night that is starting those that wait, unless it was played before they were made.

    The night rests on none of them, and a new one does not overtake the form that starts it.
    """
    read, expected = set(writer.read), set(writer.expected)
    waiting = AdvancePromo.live.filter(campaign=writer.campaign, session=None)
    for row in waiting.select_related("entry"):
        if session.date >= _earliest_night(row, session):
            writer.edit(row, session_id=session.pk)
            read.add(dependencies.field(AdvancePromo, row.pk, "session_id"))
    writer.read, writer.expected = read, expected


def _earliest_night(row: AdvancePromo, session: Session) -> datetime.date:
    made_on = timezone.localdate(row.entry.recorded_at)
    return made_on if session.sheet_digest else earliest_date_at_the_table(made_on)


def _write(
    writer: EntryWriter, session: Session | None, challenger: str, challenged: str, promo: str
) -> AdvancePromo:
    by, to = (find_or_write(writer, PLAYERS, name) for name in (challenger, challenged))
    if by == to:
        raise Refusal(f"{by} must call out somebody else.", field="challenged")
    if not (promo := checked_notes(promo=promo)["promo"]):
        raise Refusal("A call-out needs a few words.", field="promo")
    writer.says(f"{by} called out {to}")
    if (row := _between(by, to, session)) is None:
        return writer.add(AdvancePromo(session=session, challenger=by, challenged=to, promo=promo))
    if not write_notes(writer, row, {"promo": promo}):
        raise AlreadyRecorded("That is what it says already.")
    writer.says(f"{by} reworded the call-out of {to}")
    return row


def _between(by: Player, to: Player, session: Session | None) -> AdvancePromo | None:
    theirs = AdvancePromo.live.filter(challenger__in=family(by), challenged__in=family(to))
    return theirs.filter(session=session).order_by("id").last()
