"""Dividing a campaign's nights into seasons. Nothing that was played changes."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import pairwise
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
    season_of,
)


def end_season(stamp: Stamp, *, after: int, name: str, next_name: str) -> Entry:
    """The nights of a season up to the session with the id `after` get `name`, and the rest `next_name`.

    A campaign with no seasons counts as one.
    """
    with _changing_seasons(stamp) as (writer, seasons):
        name, next_name = checked_name(name), _checked_next_name(next_name)
        if name_key(name) == name_key(next_name):
            raise Refusal("The two seasons need different names.", field="next_name")
        night = _night(writer, after)
        if season := season_of(seasons, night.id):
            if night not in possible_divisions(season):
                raise Refusal(f"{season.name} ends with session {night.number} already.", field="after")
            old_end = {"last_date": season.row.last_date, "last_number": season.row.last_number}
            writer.edit(season.row, **_named(writer, name, season.row), **_ending_with(night))
        else:
            old_end = {}
            writer.add(Season(**_named(writer, name), **_ending_with(night)))
        writer.add(Season(**_named(writer, next_name, field="next_name"), **old_end))
        writer.says(f"Ended {name} with session {night.number}, and began {next_name}")
    return writer.entry


def name_first_season(stamp: Stamp, *, name: str) -> Entry:
    with _changing_seasons(stamp) as (writer, seasons):
        if seasons:
            raise Refusal("This campaign has seasons already.")
        season = writer.add(Season(**_named(writer, checked_name(name))))
        writer.says(f"Began {season.name}")
    return writer.entry


def change_season(stamp: Stamp, *, season_id: int, name: str, after: int | None = None) -> Entry:
    """Renames it, or moves its end to the session with the id `after`, or both."""
    with _changing_seasons(stamp) as (writer, seasons):
        season = standing(seasons, season_id)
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
    """It takes in the season that follows it."""
    with _changing_seasons(stamp) as (writer, seasons):
        season = standing(seasons, season_id)
        if (following := next_after(seasons, season)) is None:
            raise Refusal(f"No season follows {season.name}.")
        writer.edit(following.row, voided=True)
        writer.edit(season.row, last_date=following.row.last_date, last_number=following.row.last_number)
        writer.says(f"Joined {following.name} to {season.name}")
    return writer.entry


def stop_using_seasons(stamp: Stamp) -> Entry:
    with _changing_seasons(stamp) as (writer, seasons):
        if not seasons:
            raise Refusal("This campaign has no seasons.")
        for season in seasons:
            writer.edit(season.row, voided=True)
        writer.says("Stopped using seasons")
    return writer.entry


@contextmanager
def keeping_seasons(writer: EntryWriter) -> Iterator[None]:
    """Around a change of date: a night stays in its season unless it passes a night of another."""
    before = load_seasons(writer.campaign)
    yield
    after = load_seasons(writer.campaign)
    nights = [night for season in after for night in season.nights]
    were: set[int] = set()
    are: set[int] = set()
    for (old, following), new in zip(pairwise(before), after, strict=False):
        were |= {night.id for night in old.nights}
        are |= {night.id for night in new.nights}
        passed_none = were == {night.id for night in nights[: len(were)]}
        # The ends must stay in order, and an emptied season has only its end to be placed by.
        if were != are and passed_none and old.nights and (following.nights or not following.closed):
            writer.reads(dependencies.SEASONS)
            writer.writes(dependencies.SEASONS)
            writer.edit(new.row, **_ending_with(nights[len(were) - 1]))


@contextmanager
def _changing_seasons(stamp: Stamp) -> Iterator[tuple[EntryWriter, list[SeasonSpan]]]:
    with journal_entry(stamp, "season") as writer:
        writer.claims(dependencies.SEASONS)
        yield writer, load_seasons(writer.campaign)


def standing(seasons: list[SeasonSpan], season_id: int) -> SeasonSpan:
    if season := next((season for season in seasons if season.id == season_id), None):
        return season
    raise Refusal("That season has been joined to another, or undone.")


def _night(writer: EntryWriter, session_id: int) -> GameNight:
    if (night := next((n for n in load_calendar(writer.campaign) if n.id == session_id), None)) is None:
        raise Refusal("That session has been voided or undone.", field="after")
    # Undoing a change to either would carry the night away from the end that is about to be set on it.
    writer.expects(*(dependencies.field(Session, session_id, name) for name in ("date", "number")))
    return night


def _ending_with(night: GameNight) -> dict[str, Any]:
    return {"last_date": night.date, "last_number": night.number}


def _checked_next_name(name: str) -> str:
    try:
        return checked_name(name)
    except Refusal as refusal:
        raise Refusal(str(refusal), field="next_name") from None


def _named(
    writer: EntryWriter, name: str, season: Season | None = None, *, field: str = "name"
) -> dict[str, Any]:
    other = Season.live.filter(campaign=writer.campaign, key=name_key(name)).first()
    if other and other != season:
        raise Refusal(f"There is already a season called {other.name}.", field=field)
    return {"name": name, "key": name_key(name)}


def put_in_season(stamp: Stamp, session: Session, name: str, *, replacing: bool) -> list[str]:
    """Begins or stretches a season where no other night has to change season for it. Returns any warning."""
    calendar = load_calendar(stamp.campaign)
    seasons = load_seasons(stamp.campaign, calendar)
    current = season_of(seasons, session.pk)
    named = next((season for season in seasons if season.row.key == name_key(name)), None)
    if current and named is current:
        return []
    if replacing:
        return [f"A night that is replaced stays in {current.name}."] if current else []
    ids = [night.id for night in (current.nights if current else calendar)]
    opens, closes = ids[0] == session.pk, ids[-1] == session.pk
    if current is None and opens:
        name_first_season(stamp, name=name)
    elif (
        named and current and named.number == current.number - 1 and opens and not (closes and current.closed)
    ):
        change_season(stamp, season_id=named.id, name=named.name, after=session.pk)
    elif named is None and closes and not opens:
        earlier = current.name if current else _before(name)
        end_season(stamp, after=ids[-2], name=earlier, next_name=name)
    elif named is None and current and opens and not closes:
        end_season(stamp, after=session.pk, name=name, next_name=current.name)
    elif current:
        return [f"By its date, this night is in {current.name} rather than {name}."]
    else:
        return ["Left out: this campaign has no seasons, and nights on both sides of this one."]
    return []


def end_with_night(stamp: Stamp, session: Session, name: str, next_name: str) -> list[str]:
    """Ends the running season `name`, if the night is its last so far. Returns any warning."""
    seasons = load_seasons(stamp.campaign)
    if any(season.row.key == name_key(next_name) for season in seasons):
        return []
    last = seasons[-1] if seasons else None
    if last and last.row.key == name_key(name) and session.pk in [night.id for night in last.nights[-1:]]:
        end_season(stamp, after=session.pk, name=last.name, next_name=next_name)
        return []
    return [f"Left out: {next_name} can begin only after the latest night of the latest season."]


def _before(name: str) -> str:
    """For the nights that were played before the campaign had seasons."""
    return "Early days" if name_key(name) == name_key("Season 1") else "Season 1"
