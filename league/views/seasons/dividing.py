"""The owner's forms: ending, dividing, changing and joining seasons."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from league.actions import seasons as actions
from league.forms.seasons import ChangeSeasonForm, EndSeasonForm
from league.models import Campaign
from league.records.calendar import load_calendar
from league.records.season_calendar import (
    load_seasons,
    next_after,
    possible_divisions,
    possible_finales,
    season_of,
)
from league.refusal import Refusal
from league.views.access import Role
from league.views.doors import done, door, form_page, posted, refusals_on, stamp_of, to


@door(get=Role.OWNER)
def end(request: HttpRequest, campaign: Campaign, season_id: int | None = None) -> HttpResponse:
    """With no season named, it ends the latest, or the campaign's first."""
    calendar = load_calendar(campaign)
    seasons = load_seasons(campaign, calendar)
    season = actions.standing(seasons, season_id) if season_id else next(reversed(seasons), None)
    if not (nights := possible_divisions(season) if season else calendar):
        raise Refusal("A season needs a night of its own before it can end.")
    form = EndSeasonForm(posted(request), nights=nights, seasons=seasons, season=season)
    if form.is_valid():
        with refusals_on(request, form):
            entry = actions.end_season(stamp_of(request), **form.cleaned_data)
            ended = season_of(load_seasons(campaign), form.cleaned_data["after"])
            assert ended
            return done(request, entry, then=to(campaign, "season", ended.id))
    dividing = season is not None and season.closed
    return form_page(
        request,
        form,
        heading="Divide a season" if dividing else "End a season",
        intro="The season gets its awards, a poster and a yearbook, and the next starts with fresh standings. "
        "Belts, stickers and the all-time records carry on.",
        button="Divide it" if dividing else "End the season",
        cancel=to(campaign, "season", season.id) if season else to(campaign, "records"),
    )


@door(get=Role.OWNER)
def edit(request: HttpRequest, campaign: Campaign, season_id: int) -> HttpResponse:
    seasons = load_seasons(campaign)
    season, page = actions.standing(seasons, season_id), to(campaign, "season", season_id)
    form = ChangeSeasonForm(posted(request), season=season, finales=possible_finales(seasons, season))
    context = {
        "heading": "Change a season",
        "season": season,
        "divisible": season.closed and possible_divisions(season),
        "following": next_after(seasons, season),
        "alone": len(seasons) == 1,
    }
    if form.is_valid():
        with refusals_on(request, form):
            entry = actions.change_season(stamp_of(request), season_id=season_id, **form.cleaned_data)
            return done(request, entry, then=page)
    return form_page(request, form, "seasons/edit.html", button="Save", cancel=page, **context)


@door(get=Role.OWNER)
@require_POST
def join(request: HttpRequest, campaign: Campaign, season_id: int) -> HttpResponse:
    entry = actions.join_seasons(stamp_of(request), season_id=season_id)
    return done(request, entry, then=to(campaign, "season", season_id))


@door(get=Role.OWNER)
@require_POST
def stop(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    return done(request, actions.stop_using_seasons(stamp_of(request)), then=to(campaign, "seasons"))
