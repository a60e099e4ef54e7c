"""The next show as an iCalendar file."""

import datetime
import uuid

from django.utils import timezone
from icalendar import Calendar, Event

from league.models import Campaign
from league.next_show.queries import Bill

_USUAL_LENGTH = datetime.timedelta(hours=3)


def calendar_file(campaign: Campaign, bill: Bill) -> bytes:
    """A later file for the same show has the same UID and a higher sequence, so it updates the first."""
    show = bill.show
    assert show and show.date
    event = Event()
    event.add("uid", str(uuid.uuid5(uuid.NAMESPACE_OID, f"{campaign.identity}/{show.show}")))
    # It rises with an Undo too.
    event.add("sequence", campaign.revision)
    event.add("dtstamp", timezone.now())
    event.add("summary", f"{campaign.name}: session {bill.number}")
    if show.time is None:
        event.add("dtstart", show.date)
        event.add("dtend", show.date + datetime.timedelta(days=1))
    else:
        # With no zone, since the server's need not be the group's.
        start = datetime.datetime.combine(show.date, show.time)
        event.add("dtstart", start)
        event.add("dtend", start + _USUAL_LENGTH)
    if show.place:
        event.add("location", show.place)
    if bill.card_in_words:
        event.add("description", "\n".join(bill.card_in_words))
    calendar = Calendar()
    calendar.add("prodid", "-//Ringside//Next show//EN")
    calendar.add("version", "2.0")
    calendar.add_component(event)
    content: bytes = calendar.to_ical()
    return content
