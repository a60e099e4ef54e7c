"""The order of play: sessions by date, then position within the session."""

import datetime

from django.db.models import Q

from league.models import Campaign, Session

Place = tuple[datetime.date, int, int]


def place(date: datetime.date | None, session_number: int | None, position: int) -> Place:
    """Sorts as models.PLAY_ORDER does."""
    return (date or datetime.date.min, session_number or 0, position)


def up_to(session: Session | None) -> Q:
    """Happenings in this session or before it; with None, all of them."""
    if session is None:
        return Q()
    return (
        Q(session__isnull=True)
        | Q(session__date__lt=session.date)
        | Q(session__date=session.date, session__number__lte=session.number)
    )


def open_session(campaign: Campaign) -> Session | None:
    return Session.live.filter(campaign=campaign, ended=False).order_by("number").last()


def latest_session(campaign: Campaign) -> Session | None:
    return Session.live.filter(campaign=campaign).order_by("date", "number").last()
