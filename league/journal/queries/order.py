"""The order of play (sessions by date, then position within the session), and the order of names."""

import datetime
from dataclasses import dataclass
from typing import Any

from django.db.models import DateField, Exists, F, Func, Max, Q, QuerySet
from django.utils import timezone

from league.models import Campaign, PastReign, Round, Session
from league.prepared import Blank, Prepared

Place = tuple[datetime.date, int, int]
# An entry's position is its revision times this, which leaves room for results inserted later.
POSITION_GAP = 1 << 16
# Beyond the position of anything that is played.
AFTER_THE_NIGHT = 1 << 60
# Where a Prepared query stops in the order of play. `horizon` fills them in.
LAST_DATE, LAST_NUMBER = Blank("date", DateField()), Blank("number")


class NameOrder(Func):
    """Sorts name keys by code point, as Python does, whatever the database's collation."""

    template = "%(expressions)s"

    def __init__(self, key: str = "key") -> None:
        super().__init__(key)

    def as_postgresql(self, compiler: Any, connection: Any) -> Any:
        return self.as_sql(compiler, connection, template='%(expressions)s COLLATE "C"')


def place(date: datetime.date | None, session_number: int | None, position: int) -> Place:
    """Sorts as models.PLAY_ORDER does."""
    return (date or datetime.date.min, session_number or 0, position)


def up_to(session: Session | None) -> Q:
    """Happenings in this session or before it; with None, all of them."""
    if session is None:
        return Q()
    return _up_to(session.date, session.number)


def _up_to(date: datetime.date | Blank, number: int | Blank) -> Q:
    earlier = Q(session__isnull=True) | Q(session__date__lt=date)
    return earlier | Q(session__date=date, session__number__lte=number)


UP_TO_HORIZON = _up_to(LAST_DATE, LAST_NUMBER)


def horizon(session: Session | None) -> dict[str, object]:
    """Fills in the blanks of UP_TO_HORIZON, to ask what `up_to` asks."""
    if session is None:
        return {"date": datetime.date.max, "number": 0}
    return {"date": session.date, "number": session.number}


def being_played() -> QuerySet[Session]:
    """The session that has not ended, for a Prepared query."""
    return Session.live.filter(campaign=Blank("campaign"), ended=False).order_by("-number")[:1]


_OPEN = Prepared(being_played)


def open_session(campaign: Campaign) -> Session | None:
    return next(iter(_OPEN.objects(campaign=campaign.pk)), None)


def _with_later_records() -> QuerySet[Campaign, Any]:
    later = Q(date__gt=LAST_DATE) | Q(date=LAST_DATE, number__gt=LAST_NUMBER)
    nights = Session.live.filter(later, campaign=Blank("campaign"))
    reigns = PastReign.live.filter(campaign=Blank("campaign"), date__gte=LAST_DATE, from_catch_up=False)
    return Campaign.objects.filter(Exists(nights) | Exists(reigns), pk=Blank("campaign")).values_list("pk")


_LATER = Prepared(_with_later_records)


def has_later_records(session: Session) -> bool:
    """Whether a night comes after it, or an imported history reaches its date."""
    return bool(_LATER.rows(campaign=session.campaign_id, **horizon(session)))


_NIGHTS = Q(campaign=Blank("campaign"))
_LATEST = Prepared(lambda: Session.live.filter(_NIGHTS).order_by("-date", "-number")[:1])
_HIGHEST = Prepared(lambda: Session.live.filter(_NIGHTS).order_by("-number").values_list("number")[:1])


def latest_session(campaign: Campaign) -> Session | None:
    return next(iter(_LATEST.objects(campaign=campaign.pk)), None)


def last_session_number(campaign: Campaign) -> int:
    """The highest in use, or 0."""
    return next((number for (number,) in _HIGHEST.rows(campaign=campaign.pk)), 0)


def next_session_number(campaign: Campaign) -> int:
    return max(last_session_number(campaign) + 1, campaign.first_session)


def is_still_to_come(date: datetime.date) -> bool:
    """With a day's grace, for somebody in a time zone ahead of the server's."""
    return date > timezone.localdate() + datetime.timedelta(days=1)


def earliest_date_at_the_table(servers_date: datetime.date) -> datetime.date:
    """What a phone may date a night that starts then, in a time zone behind the server's."""
    return servers_date - datetime.timedelta(days=1)


@dataclass(frozen=True, slots=True)
class GameNight:
    id: int
    number: int
    date: datetime.date
    ended: bool
    win_by: str
    rounds: int
    results_only: bool = False
    show_name: str = ""


def game_night(session: Session, *, rounds: int) -> GameNight:
    """The session as the calendar has it."""
    return GameNight(
        id=session.pk,
        number=session.number,
        date=session.date,
        ended=session.ended,
        win_by=session.win_by,
        rounds=rounds,
        results_only=session.results_only,
        show_name=session.show_name,
    )


def _calendar() -> QuerySet[Round, Any]:
    return (
        Round.live.filter(UP_TO_HORIZON, campaign=Blank("campaign"))
        .values_list("session_id", "session__number", "session__date", "session__ended", "session__win_by")
        .annotate(played=Max("number"), results_only=F("session__results_only"), show=F("session__show_name"))
        .order_by("session__date", "session__number")
    )


_CALENDAR = Prepared(_calendar)


def load_calendar(campaign: Campaign, as_of: Session | None = None) -> list[GameNight]:
    """Every session in the order of play, or those up to one of them."""
    return [GameNight(*row) for row in _CALENDAR.rows(campaign=campaign.pk, **horizon(as_of))]


@dataclass(frozen=True)
class Moment:
    """Where in the order of play an entry's happenings go. With no position, they go last."""

    session: Session | None = None
    round: Round | None = None
    position: int | None = None

    @classmethod
    def now(cls, campaign: Campaign) -> "Moment":
        """The round being played, or else after the latest session."""
        if session := open_session(campaign):
            return cls(session, Round.live.filter(session=session).latest("number"))
        return cls(latest_session(campaign))


OFF_TABLE = Moment()
