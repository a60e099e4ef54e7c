"""A campaign's sessions, in the order of play."""

import datetime
from dataclasses import dataclass

from django.db.models import F, Max

from league.models import Campaign, Round, Session
from league.records.order import up_to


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


def load_calendar(campaign: Campaign, as_of: Session | None = None) -> list[GameNight]:
    rows = (
        Round.live.filter(up_to(as_of), campaign=campaign)
        .values_list("session_id", "session__number", "session__date", "session__ended", "session__win_by")
        .annotate(played=Max("number"), results_only=F("session__results_only"), show=F("session__show_name"))
        .order_by("session__date", "session__number")
    )
    return [GameNight(*row) for row in rows]
