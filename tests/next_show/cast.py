"""Dates and call-outs, made today."""

import datetime

from django.utils import timezone

from league.next_show.actions import set_next_show
from league.next_show.queries import next_bill
from league.notes.call_outs import call_out
from league.record_book.queries.opening import open_book


def in_days(days):
    return timezone.localdate() + datetime.timedelta(days=days)


def set_date(group, days, **details):
    return set_next_show(group.stamp(), date=in_days(days), **details)


def call(group, by="Ana", to="Bo", promo="Your belt is mine."):
    return call_out(group.stamp(), challenger=by, challenged=to, promo=promo)


def bill(group):
    group.campaign.refresh_from_db()
    return next_bill(open_book(group.campaign))


def sheet_of(days, more=""):
    """A night of Ana and Bo, with no matches."""
    return f"date: {in_days(days)}\nplayers: [Ana, Bo]\n{more}".encode()
