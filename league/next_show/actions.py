"""Setting and clearing the next show's date."""

import datetime

from django.utils import timezone

from league.journal import dependencies
from league.journal.actions.entries import EntryWriter, Stamp, journal_entry
from league.models import Entry, ShowDate
from league.names import tidy
from league.next_show.queries import coming_date, has_been_played, has_passed, last_date_set, when_in_words
from league.refusal import AlreadyRecorded, Refusal

_MOST_YEARS_AHEAD = 2


def set_next_show(
    stamp: Stamp, *, date: datetime.date, time: datetime.time | None = None, place: str = ""
) -> Entry:
    """In place of any date that it has."""
    if has_passed(date):
        raise Refusal("That date has passed.", field="date")
    if (date - timezone.localdate()).days > _MOST_YEARS_AHEAD * 366:
        raise Refusal(f"That is over {_MOST_YEARS_AHEAD} years away. Check the year.", field="date")
    place = tidy(place)
    with journal_entry(stamp, Entry.NEXT_SHOW) as writer:
        was = coming_date(stamp.campaign)
        if was and (was.date, was.time, was.place) == (date, time, place):
            raise AlreadyRecorded("The next show is set for then already.")
        show = _write(writer, ShowDate(date=date, time=time, place=place))
        did = "Changed the next show to" if was else "Set the next show for"
        writer.says(f"{did} {when_in_words(show)}" + (f" ({place})" if place else ""))
    return writer.entry


def clear_next_show(stamp: Stamp) -> Entry:
    """Its call-outs go on waiting."""
    with journal_entry(stamp, Entry.NEXT_SHOW) as writer:
        if coming_date(stamp.campaign) is None:
            raise AlreadyRecorded("The next show has no date.")
        _write(writer, ShowDate())
        writer.says("Cleared the next show’s date")
    return writer.entry


def _write(writer: EntryWriter, row: ShowDate) -> ShowDate:
    last = last_date_set(writer.campaign)
    row.show = last.show + has_been_played(last) if last else 1
    writer.claims(dependencies.NEXT_SHOW)
    return writer.add(row)
