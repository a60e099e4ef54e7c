"""When belts were out of play. A retired belt gains no days, rounds or defences."""

import datetime
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, replace

from django.db.models import QuerySet
from django.utils import timezone

from league.journal.queries.order import AFTER_THE_NIGHT, POSITION_GAP, GameNight, Place, place
from league.models import Belt, Edit, Entry
from league.prepared import Blank, Prepared

# The rounds begun in the whole campaign, by session number and round number.
_RoundsAt = Callable[[int | None, int | None], int]
# The end of the last night, however many more rounds it has.
_AFTER_EVERY_ROUND = 1 << 60


@dataclass(frozen=True)
class Instant:
    """A point in a belt's history, by each of the ways that reigns are measured."""

    place: Place
    date: datetime.date
    rounds: int


@dataclass(frozen=True)
class Retirement:
    began: Instant
    # None while it lasts.
    ended: Instant | None = None

    def covers(self, moment: Place) -> bool:
        if self.ended and self.ended.place <= moment:
            return False
        return self.began.place <= moment

    def days_within(self, start: datetime.date, end: datetime.date) -> int:
        if self.ended:
            end = min(end, self.ended.date)
        return max((end - max(start, self.began.date)).days, 0)

    def rounds_within(self, start: int, end: int) -> int:
        if self.ended:
            end = min(end, self.ended.rounds)
        return max(end - max(start, self.began.rounds), 0)


def _retiring_edits() -> QuerySet[Edit]:
    belts = Belt.objects.filter(campaign=Blank("campaign")).values("pk")
    edits = Edit.live.filter(model="belt", row__in=belts, field="retired")
    return edits.select_related("entry").order_by("id")


_EDITS = Prepared(_retiring_edits)


def load_retirements(
    campaign_id: int, nights: list[GameNight], rounds_at: _RoundsAt
) -> dict[int, list[Retirement]]:
    """Each belt's retirements by its id, as far as these nights.

    Like a title change, each takes the date of the latest session.
    """
    found: dict[int, list[Retirement]] = defaultdict(list)
    for edit in _EDITS.objects(campaign=campaign_id):
        if (at := _instant(edit.entry, nights, rounds_at)) is None:
            continue
        spells = found[edit.row]
        lasting = bool(spells) and spells[-1].ended is None
        if edit.after and not lasting:
            spells.append(Retirement(at))
        elif lasting and edit.entry.kind == "merge":
            # It was in play all along, under its other name.
            spells.pop()
        elif lasting and not edit.after:
            spells[-1] = replace(spells[-1], ended=at)
    return found


def _instant(entry: Entry, nights: list[GameNight], rounds_at: _RoundsAt) -> Instant | None:
    """None if it came after these nights."""
    session, round_number = entry.session, entry.round_number
    position = entry.revision * POSITION_GAP
    night = next((night for night in nights if night.id == entry.session_id), None)
    if session and session.voided:
        # Its session has been taken back, which leaves it after the one before.
        earlier = [night for night in nights if night.date <= session.date]
        night = earlier[-1] if earlier else None
        round_number = None
    elif session and night is None:
        return None
    if night is None:
        return Instant(place(None, None, position), timezone.localdate(entry.recorded_at), 0)
    if round_number is None:
        # The night may have been replaced since, by entries that are later than this one.
        position += AFTER_THE_NIGHT
    at = place(night.date, night.number, position)
    if round_number is None and night is nights[-1]:
        return Instant(at, night.date, _AFTER_EVERY_ROUND)
    return Instant(at, night.date, rounds_at(night.number, round_number))
