"""Dividing a campaign's nights into seasons. Nothing that was played changes."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain, pairwise
from typing import Any

from league.cards.actions.cards import checked_name
from league.journal import dependencies
from league.journal.actions.entries import EntryWriter, Stamp, journal_entry
from league.journal.queries.order import GameNight, load_calendar
from league.models import Entry, Season, Session
from league.names import name_key
from league.refusal import Refusal
from league.seasons.queries.calendar import (
    SeasonSpan,
    load_seasons,
    next_after,
    possible_divisions,
    possible_finales,
    season_called,
    season_of,
    season_with_id,
)


def end_season(stamp: Stamp, *, after: int, name: str, next_name: str) -> Entry:
    """Divides a season after the session with the id `after`.

    The nights up to there get `name`, and the rest `next_name`. A campaign with no
    seasons counts as one.
    """
    with _changing_seasons(stamp) as (writer, seasons):
        name, next_name = checked_name(name), _checked_next_name(next_name)
        if name_key(name) == name_key(next_name):
            raise Refusal("The two seasons need different names.", field="next_name")
        night = _night(writer, after)
        if season := season_of(seasons, night.id):
            if night not in possible_divisions(season):
                raise Refusal(f"{season.name} ends with session {night.number} already.", field="after")
            old_end = _ending_as(season)
            writer.edit(season.row, **_named(writer, name, season.row), **_ending_with(night))
        else:
            old_end = {}
            writer.add(Season(**_named(writer, name), **_ending_with(night)))
        writer.add(Season(**_named(writer, next_name, field="next_name"), **old_end))
        writer.says(f"Ended {name} with session {night.number}, and began {next_name}")
    return writer.entry


def name_first_season(stamp: Stamp, *, name: str) -> Entry:
    """Makes all of the campaign's nights so far one running season."""
    with _changing_seasons(stamp) as (writer, seasons):
        if seasons:
            raise Refusal("This campaign has seasons already.")
        season = writer.add(Season(**_named(writer, checked_name(name))))
        writer.says(f"Began {season.name}")
    return writer.entry


def change_season(stamp: Stamp, *, season_id: int, name: str, after: int | None = None) -> Entry:
    """Renames it, or moves its end to the session with the id `after`, or both."""
    with _changing_seasons(stamp) as (writer, seasons):
        season = season_with_id(seasons, season_id)
        old_name, changes = season.name, []
        if writer.edit(season.row, **_named(writer, checked_name(name), season.row)):
            changes.append(f"Renamed {old_name} to {season.name}")
        if after is not None and (night := _night(writer, after)) not in season.nights[-1:]:
            if night not in possible_finales(seasons, season):
                raise Refusal(f"{old_name} cannot end with session {night.number}.", field="after")
            writer.edit(season.row, **_ending_with(night))
            changes.append(f"Moved the end of {season.name} to session {night.number}")
        if not changes:
            raise Refusal("Nothing was changed.")
        writer.says(". ".join(changes))
    return writer.entry


def join_seasons(stamp: Stamp, *, season_id: int) -> Entry:
    """Makes the season take in the one that follows it."""
    with _changing_seasons(stamp) as (writer, seasons):
        season = season_with_id(seasons, season_id)
        if (following := next_after(seasons, season)) is None:
            raise Refusal(f"No season follows {season.name}.")
        writer.edit(following.row, voided=True)
        writer.edit(season.row, **_ending_as(following))
        writer.says(f"Joined {following.name} to {season.name}")
    return writer.entry


def stop_using_seasons(stamp: Stamp) -> Entry:
    """Removes every season."""
    with _changing_seasons(stamp) as (writer, seasons):
        if not seasons:
            raise Refusal("This campaign has no seasons.")
        for season in seasons:
            writer.edit(season.row, voided=True)
        writer.says("Stopped using seasons")
    return writer.entry


def put_in_season(stamp: Stamp, session: Session, name: str, *, replacing: bool) -> list[str]:
    """Follows a score sheet: begins or stretches a season, if no night has to move. Returns any warning."""
    calendar = load_calendar(stamp.campaign)
    seasons = load_seasons(stamp.campaign, calendar)
    current, named = season_of(seasons, session.pk), season_called(seasons, name)
    if current and named is current:
        return []
    if replacing:
        return [f"A night that is replaced stays in {current.name}."] if current else []
    ids = [night.id for night in (current.nights if current else calendar)]
    is_first, is_last = ids[0] == session.pk, ids[-1] == session.pk
    just_after_it = named and current and named.number == current.number - 1 and is_first
    would_empty_its_own = current and current.closed and is_last
    if current is None and is_first:
        name_first_season(stamp, name=name)
    elif named and just_after_it and not would_empty_its_own:
        change_season(stamp, season_id=named.id, name=named.name, after=session.pk)
    elif named is None and is_last and not is_first:
        earlier = current.name if current else _name_before(name)
        end_season(stamp, after=ids[-2], name=earlier, next_name=name)
    elif named is None and current and is_first and not is_last:
        end_season(stamp, after=session.pk, name=name, next_name=current.name)
    elif current:
        return [f"By its date, this night is in {current.name} rather than {name}."]
    else:
        return ["Left out: this campaign has no seasons, and nights on both sides of this one."]
    return []


def end_with_night(stamp: Stamp, session: Session, name: str, next_name: str) -> list[str]:
    """Ends the running season `name`, if the night is its last. Returns any warning."""
    seasons = load_seasons(stamp.campaign)
    if season_called(seasons, next_name):
        return []
    running = season_called(seasons[-1:], name)
    if running and running.nights and running.nights[-1].id == session.pk:
        end_season(stamp, after=session.pk, name=running.name, next_name=next_name)
        return []
    return [f"Left out: {next_name} can begin only after the latest night of the latest season."]


@contextmanager
def keeping_seasons(writer: EntryWriter) -> Iterator[None]:
    """Around a change of date, keeps a night in its season unless it passes another's night."""
    before = load_seasons(writer.campaign)
    yield
    after = load_seasons(writer.campaign)
    nights = list(chain.from_iterable(season.nights for season in after))
    # The ids of the nights up to the end of each season in turn.
    were: set[int] = set()
    are: set[int] = set()
    for (old, following), new in zip(pairwise(before), after, strict=False):
        were |= {night.id for night in old.nights}
        are |= {night.id for night in new.nights}
        passed_none = were == {night.id for night in nights[: len(were)]}
        # The ends must stay in order, and an emptied season has only its end to be placed by.
        can_move = old.nights and (following.nights or not following.closed)
        if were != are and passed_none and can_move:
            writer.reads(dependencies.SEASONS)
            writer.writes(dependencies.SEASONS)
            writer.edit(new.row, **_ending_with(nights[len(were) - 1]))


@contextmanager
def _changing_seasons(stamp: Stamp) -> Iterator[tuple[EntryWriter, list[SeasonSpan]]]:
    with journal_entry(stamp, "season") as writer:
        writer.claims(dependencies.SEASONS)
        yield writer, load_seasons(writer.campaign)


def _night(writer: EntryWriter, session_id: int) -> GameNight:
    nights = {night.id: night for night in load_calendar(writer.campaign)}
    if session_id not in nights:
        raise Refusal("That session has been voided or undone.", field="after")
    # Undoing a change to either would carry the night away from the end to be set on it.
    for column in ("date", "number"):
        writer.expects(dependencies.field(Session, session_id, column))
    return nights[session_id]


def _ending_with(night: GameNight) -> dict[str, Any]:
    return {"last_date": night.date, "last_number": night.number}


def _ending_as(season: SeasonSpan) -> dict[str, Any]:
    return {"last_date": season.row.last_date, "last_number": season.row.last_number}


def _checked_next_name(name: str) -> str:
    try:
        return checked_name(name)
    except Refusal as refusal:
        raise Refusal(str(refusal), field="next_name") from None


def _named(
    writer: EntryWriter,
    name: str,
    season: Season | None = None,
    *,
    field: str = "name",
) -> dict[str, Any]:
    """A season's columns for that name, or a refusal if another season has it."""
    other = Season.live.filter(campaign=writer.campaign, key=name_key(name)).first()
    if other and other != season:
        raise Refusal(f"There is already a season called {other.name}.", field=field)
    return {"name": name, "key": name_key(name)}


def _name_before(name: str) -> str:
    """For the nights that were played before the campaign had seasons."""
    return "Early days" if name_key(name) == name_key("Season 1") else "Season 1"
