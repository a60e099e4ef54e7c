"""Following what a score sheet says about its night's season, where that is safe."""

from league.journal.actions.entries import Stamp
from league.journal.queries.order import load_calendar
from league.models import Session
from league.names import name_key
from league.seasons.actions import change_season, end_season, name_first_season
from league.seasons.queries.calendar import load_seasons, season_called, season_of


def put_in_season(stamp: Stamp, session: Session, name: str, *, replacing: bool) -> list[str]:
    """Begins or stretches a season, if no other night has to move. Returns any warning."""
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


def _name_before(name: str) -> str:
    """For the nights that were played before the campaign had seasons."""
    return "Early days" if name_key(name) == name_key("Season 1") else "Season 1"
