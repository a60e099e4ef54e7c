"""Dividing a campaign's nights into seasons. Nothing that was played changes."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import pairwise
from typing import Any

from league.actions import subjects
from league.actions.cards import checked_name
from league.actions.deeds import Deed, Stamp, deed
from league.models import Entry, Season, Session
from league.names import name_key
from league.records.calendar import GameNight, load_calendar
from league.records.season_calendar import (
    SeasonSpan,
    load_seasons,
    next_after,
    possible_divisions,
    possible_finales,
    season_of,
)
from league.refusal import Refusal


def end_season(stamp: Stamp, *, after: int, name: str, next_name: str) -> Entry:
    """The nights of a season up to the session with the id `after` get `name`, and the rest `next_name`.

    A campaign with no seasons counts as one.
    """
    with _changing_seasons(stamp) as (doing, seasons):
        name, next_name = checked_name(name), _checked_next_name(next_name)
        if name_key(name) == name_key(next_name):
            raise Refusal("The two seasons need different names.", field="next_name")
        night = _night(doing, after)
        if season := season_of(seasons, night.id):
            if night not in possible_divisions(season):
                raise Refusal(f"{season.name} ends with session {night.number} already.", field="after")
            old_end = {"last_date": season.row.last_date, "last_number": season.row.last_number}
            doing.edit(season.row, **_named(doing, name, season.row), **_ending_with(night))
        else:
            old_end = {}
            doing.add(Season(**_named(doing, name), **_ending_with(night)))
        doing.add(Season(**_named(doing, next_name, field="next_name"), **old_end))
        doing.says(f"Ended {name} with session {night.number}, and began {next_name}")
    return doing.entry


def name_first_season(stamp: Stamp, *, name: str) -> Entry:
    with _changing_seasons(stamp) as (doing, seasons):
        if seasons:
            raise Refusal("This campaign has seasons already.")
        season = doing.add(Season(**_named(doing, checked_name(name))))
        doing.says(f"Began {season.name}")
    return doing.entry


def change_season(stamp: Stamp, *, season_id: int, name: str, after: int | None = None) -> Entry:
    """Renames it, or moves its end to the session with the id `after`, or both."""
    with _changing_seasons(stamp) as (doing, seasons):
        season = standing(seasons, season_id)
        old_name, changes = season.name, []
        if doing.edit(season.row, **_named(doing, checked_name(name), season.row)):
            changes.append(f"Renamed {old_name} to {season.name}")
        if after is not None and (night := _night(doing, after)) not in season.nights[-1:]:
            if night not in possible_finales(seasons, season):
                raise Refusal(f"{old_name} cannot end with session {night.number}.", field="after")
            doing.edit(season.row, **_ending_with(night))
            changes.append(f"Moved the end of {season.name} to session {night.number}")
        if not changes:
            raise Refusal("Nothing was changed.")
        doing.says(". ".join(changes))
    return doing.entry


def join_seasons(stamp: Stamp, *, season_id: int) -> Entry:
    """It takes in the season that follows it."""
    with _changing_seasons(stamp) as (doing, seasons):
        season = standing(seasons, season_id)
        if (following := next_after(seasons, season)) is None:
            raise Refusal(f"No season follows {season.name}.")
        doing.edit(following.row, voided=True)
        doing.edit(season.row, last_date=following.row.last_date, last_number=following.row.last_number)
        doing.says(f"Joined {following.name} to {season.name}")
    return doing.entry


def stop_using_seasons(stamp: Stamp) -> Entry:
    with _changing_seasons(stamp) as (doing, seasons):
        if not seasons:
            raise Refusal("This campaign has no seasons.")
        for season in seasons:
            doing.edit(season.row, voided=True)
        doing.says("Stopped using seasons")
    return doing.entry


@contextmanager
def keeping_seasons(doing: Deed) -> Iterator[None]:
    """Around a change of date: a night stays in its season unless it passes a night of another."""
    before = load_seasons(doing.campaign)
    yield
    after = load_seasons(doing.campaign)
    nights = [night for season in after for night in season.nights]
    were: set[int] = set()
    are: set[int] = set()
    for (old, following), new in zip(pairwise(before), after, strict=False):
        were |= {night.id for night in old.nights}
        are |= {night.id for night in new.nights}
        passed_none = were == {night.id for night in nights[: len(were)]}
        # The ends must stay in order, and an emptied season has only its end to be placed by.
        if were != are and passed_none and old.nights and (following.nights or not following.closed):
            doing.reads(subjects.SEASONS)
            doing.writes(subjects.SEASONS)
            doing.edit(new.row, **_ending_with(nights[len(were) - 1]))


@contextmanager
def _changing_seasons(stamp: Stamp) -> Iterator[tuple[Deed, list[SeasonSpan]]]:
    with deed(stamp, "season") as doing:
        doing.claims(subjects.SEASONS)
        yield doing, load_seasons(doing.campaign)


def standing(seasons: list[SeasonSpan], season_id: int) -> SeasonSpan:
    if season := next((season for season in seasons if season.id == season_id), None):
        return season
    raise Refusal("That season has been joined to another, or undone.")


def _night(doing: Deed, session_id: int) -> GameNight:
    if (night := next((n for n in load_calendar(doing.campaign) if n.id == session_id), None)) is None:
        raise Refusal("That session has been voided or undone.", field="after")
    # Undoing a change to either would carry the night away from the end that is about to be set on it.
    doing.expects(*(subjects.field(Session, session_id, name) for name in ("date", "number")))
    return night


def _ending_with(night: GameNight) -> dict[str, Any]:
    return {"last_date": night.date, "last_number": night.number}


def _checked_next_name(name: str) -> str:
    try:
        return checked_name(name)
    except Refusal as refusal:
        raise Refusal(str(refusal), field="next_name") from None


def _named(doing: Deed, name: str, season: Season | None = None, *, field: str = "name") -> dict[str, Any]:
    other = Season.live.filter(campaign=doing.campaign, key=name_key(name)).first()
    if other and other != season:
        raise Refusal(f"There is already a season called {other.name}.", field=field)
    return {"name": name, "key": name_key(name)}
