"""Filing a sheet's night under the season that it names."""

from league.actions.deeds import Stamp
from league.actions.seasons import change_season, end_season, name_first_season
from league.models import Session
from league.names import name_key
from league.records.calendar import load_calendar
from league.records.season_calendar import load_seasons, season_of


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
