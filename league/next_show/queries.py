"""The next show's date, and its bill."""

import datetime
from dataclasses import dataclass

from django.db.models import Q
from django.utils import timezone

from league.commentary.queries.main_event import MainEvent, main_event
from league.journal.queries.order import earliest_date_at_the_table
from league.models import AdvancePromo, Campaign, Session, ShowDate
from league.notes.queries import CallOut, load_call_outs
from league.record_book.queries.book import Book, cached_per_book


def last_date_set(campaign: Campaign) -> ShowDate | None:
    """Whether or not it is still to come."""
    rows = ShowDate.live.filter(campaign=campaign).select_related("entry")
    return rows.order_by("entry__revision").last()


def has_been_played(show: ShowDate) -> bool:
    """Whether a night has begun since it was set, on its own day or after the day it was set.

    A second game on that evening, or an older night that is entered late, is not the show.
    """
    set_on = timezone.localdate(show.entry.recorded_at)
    since = Session.live.filter(campaign=show.campaign_id, entry__revision__gt=show.entry.revision)
    return since.filter(Q(date__gt=set_on) | Q(date=show.date)).exists()


def has_passed(date: datetime.date) -> bool:
    """With a day's grace, since the server's midnight may come before the group's."""
    return date < earliest_date_at_the_table(timezone.localdate())


def coming_date(campaign: Campaign) -> ShowDate | None:
    """None once it has been cleared, has passed or has been played."""
    show = last_date_set(campaign)
    if show and show.date and not (has_passed(show.date) or has_been_played(show)):
        return show
    return None


def day_in_words(date: datetime.date) -> str:
    """`Friday 15 January`, with the year if it is half a year away or more."""
    is_far = (date - timezone.localdate()).days > 182
    return f"{date:%A} {date.day} {date:%B}" + (f" {date.year}" if is_far else "")


def when_in_words(show: ShowDate) -> str:
    """`Friday 15 January, 19:30`."""
    assert show.date
    return day_in_words(show.date) + ("" if show.time is None else f", {show.time:%H:%M}")


@dataclass(frozen=True)
class Bill:
    # Of the session to come.
    number: int
    show: ShowDate | None
    main_event: MainEvent | None
    call_outs: list[CallOut]

    @property
    def when(self) -> str:
        return when_in_words(self.show) if self.show else ""

    @property
    def place(self) -> str:
        return self.show.place if self.show else ""

    @property
    def has_poster(self) -> bool:
        return bool(self.show or self.main_event or self.call_outs)

    @property
    def card_in_words(self) -> list[str]:
        """The main event and each call-out, as plain text."""
        lines = []
        if match := self.main_event:
            lines.append(f"Main event: {match}. {match.billing}.")
        return [*lines, *map(str, self.call_outs)]


@cached_per_book
def next_bill(book: Book) -> Bill:
    """For the session after all those in the book."""
    number = max([book.campaign.first_session, *(night.number + 1 for night in book.nights)])
    waiting = AdvancePromo.live.filter(campaign=book.campaign, session=None)
    call_outs = load_call_outs(waiting, book.catalogue)
    return Bill(number, coming_date(book.campaign), main_event(book), call_outs)
