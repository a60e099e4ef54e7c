"""Title changes as they are stored, each with its match if it had one."""

import datetime
from typing import Any, NamedTuple

from django.db.models import QuerySet

from league.journal.queries.order import UP_TO_HORIZON, horizon
from league.models import PLAY_ORDER, Campaign, Session, TitleChange
from league.prepared import Blank, Prepared


class BeltChange(NamedTuple):
    """Ids are as stored: look them up in a Catalogue to follow merges."""

    belt_id: int
    wrestler_id: int | None
    ring_name: str
    player_id: int | None
    note: str
    date: datetime.date | None
    session_number: int | None
    round_number: int | None
    position: int
    match_id: int | None
    # The rest are its match's, and are read only if it had one.
    event_id: int | None
    event_name: str
    city: str
    red_id: int
    red_name: str
    blue_id: int
    blue_name: str
    winner: str


def _rows(changes: QuerySet[TitleChange]) -> QuerySet[TitleChange, Any]:
    who = ("belt_id", "wrestler_id", "ring_name", "player_id", "note")
    when = ("session__date", "session__number", "round__number", "position")
    where = ("match_id", "match__event_id", "match__event_name", "match__city")
    corners = ("match__red_id", "match__red_name", "match__blue_id", "match__blue_name")
    return changes.order_by(*PLAY_ORDER).values_list(*who, *when, *where, *corners, "match__winner")


_IN_A_SESSION = Prepared(lambda: _rows(TitleChange.live.filter(session=Blank("session"))))
_SO_FAR = Prepared(lambda: _rows(TitleChange.live.filter(UP_TO_HORIZON, campaign=Blank("campaign"))))


def load_changes(changes: QuerySet[TitleChange]) -> list[BeltChange]:
    """In the order of play."""
    return [BeltChange(*row) for row in _rows(changes)]


def load_changes_in(session: Session) -> list[BeltChange]:
    """As `load_changes`, for one session."""
    return [BeltChange(*row) for row in _IN_A_SESSION.rows(session=session.pk)]


def load_changes_up_to(campaign: Campaign, as_of: Session | None) -> list[BeltChange]:
    """As `load_changes`, as far as the end of that session. With None, all of them."""
    return [BeltChange(*row) for row in _SO_FAR.rows(campaign=campaign.pk, **horizon(as_of))]
