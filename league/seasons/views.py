"""Each season's page, poster and yearbook, and the owner's forms that divide them."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from league.journal.queries.entries import last_entries
from league.journal.queries.order import load_calendar
from league.models import Campaign, Entry
from league.record_book.queries.all_time import all_time_records
from league.record_book.queries.book import open_book
from league.record_book.queries.careers import careers
from league.record_book.queries.charts import nights_won_chart
from league.record_book.queries.players import campaign_standings, finishes
from league.record_book.queries.rankings import power_rankings, rivalries
from league.record_book.queries.recaps import recap
from league.record_book.views.leaderboards import season_book
from league.record_book.views.printouts import download
from league.refusal import Refusal
from league.seasons.actions import change_season, end_season, join_seasons, standing, stop_using_seasons
from league.seasons.forms import ChangeSeasonForm, EndSeasonForm
from league.seasons.queries.awards import champions, season_awards
from league.seasons.queries.book import SeasonBook, belt_years, night_lines, season_books
from league.seasons.queries.calendar import (
    load_seasons,
    next_after,
    possible_divisions,
    possible_finales,
    season_of,
)
from league.spreadsheets.book_tables import SLUGS_BY_SEASON, table_csv
from league.web.access import Role, visit_of
from league.web.decorators import campaign_view, stamp_of
from league.web.responses import done, form_page, picture_file, posted, refusals_on, to

_RANKED_IN_YEARBOOK = 10
_RIVALRIES_IN_YEARBOOK = 5


@campaign_view()
def seasons(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    book = open_book(campaign)
    rows = [(part.season, [t.player for t in champions(part)]) for part in season_books(book).values()]
    context = {
        "rows": rows[::-1],
        "can_end": bool(book.seasons[-1].nights if book.seasons else book.nights),
        "last_change": _last_change(request, campaign),
    }
    return render(request, "seasons/list.html", context)


@campaign_view()
def season(request: HttpRequest, campaign: Campaign, season_id: int) -> HttpResponse:
    book = season_book(campaign, season_id)
    everything, number = book.whole.seasons, book.season.number
    context = {
        **_summary(book),
        "nights": night_lines(book)[::-1],
        "earlier": everything[number - 2] if number > 1 else None,
        "later": next_after(everything, book.season),
        "last_change": _last_change(request, campaign),
    }
    return render(request, "seasons/season.html", context)


def _summary(book: SeasonBook) -> dict[str, Any]:
    return {
        "season": book.season,
        "matches": len(book.results),
        "awards": season_awards(book),
        "standings": campaign_standings(book),
        "belts": belt_years(book),
    }


def _last_change(request: HttpRequest, campaign: Campaign) -> Entry | None:
    """For the owner to undo, while nothing else has been done since."""
    last = last_entries(campaign).undo if visit_of(request).is_owner else None
    return last if last and last.kind == "season" else None


@campaign_view()
def yearbook(request: HttpRequest, campaign: Campaign, season_id: int) -> HttpResponse:
    book = season_book(campaign, season_id)
    ranked = power_rankings(book)[:_RANKED_IN_YEARBOOK]
    context = {
        **_summary(book),
        "chart": nights_won_chart(book),
        "ranked": [(row, careers(book)[row.wrestler.id]) for row in ranked],
        "sections": all_time_records(book),
        "rivalries": rivalries(book)[:_RIVALRIES_IN_YEARBOOK],
        "nights": [(recap(book.whole, night), finishes(book)[night.number]) for night in book.nights],
    }
    return render(request, "print/yearbook.html", context)


@campaign_view()
def poster(request: HttpRequest, campaign: Campaign, season_id: int) -> HttpResponse:
    book = season_book(campaign, season_id)
    awards = [f"{award.name}: {award.goes_to}." for award in season_awards(book)]
    context = {
        "heading": "Season poster",
        "subject": book.season.name,
        "subject_address": to(campaign, "season", season_id),
        "picture": to(campaign, "season-poster-image", season_id),
        "description": " ".join([f"{book.season.name}.", *awards]),
    }
    return render(request, "sharing/poster.html", context)


@campaign_view()
def poster_image(request: HttpRequest, campaign: Campaign, season_id: int) -> HttpResponse:
    from league.sharing.pictures.posters import season_poster_png

    book = season_book(campaign, season_id)
    name = f"season-{book.season.number}.png"
    picture = season_poster_png(book, few_colours=visit_of(request).published)
    return picture_file(request, name, picture)


@campaign_view()
def table(request: HttpRequest, campaign: Campaign, season_id: int, slug: str) -> HttpResponse:
    if slug not in SLUGS_BY_SEASON:
        raise Http404
    book = season_book(campaign, season_id)
    name = f"season-{book.season.number}-{slug.replace('all-time', 'records')}.csv"
    return download(campaign, name, table_csv(book, slug), "text/csv; charset=utf-8")


@campaign_view(get=Role.OWNER)
def end(request: HttpRequest, campaign: Campaign, season_id: int | None = None) -> HttpResponse:
    """With no season named, it ends the latest, or the campaign's first."""
    calendar = load_calendar(campaign)
    seasons = load_seasons(campaign, calendar)
    season = standing(seasons, season_id) if season_id else next(reversed(seasons), None)
    if not (nights := possible_divisions(season) if season else calendar):
        raise Refusal("A season needs a night of its own before it can end.")
    form = EndSeasonForm(posted(request), nights=nights, seasons=seasons, season=season)
    if form.is_valid():
        with refusals_on(request, form):
            entry = end_season(stamp_of(request), **form.cleaned_data)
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


@campaign_view(get=Role.OWNER)
def edit(request: HttpRequest, campaign: Campaign, season_id: int) -> HttpResponse:
    seasons = load_seasons(campaign)
    season, page = standing(seasons, season_id), to(campaign, "season", season_id)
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
            entry = change_season(stamp_of(request), season_id=season_id, **form.cleaned_data)
            return done(request, entry, then=page)
    return form_page(request, form, "seasons/edit.html", button="Save", cancel=page, **context)


@campaign_view(get=Role.OWNER)
@require_POST
def join(request: HttpRequest, campaign: Campaign, season_id: int) -> HttpResponse:
    entry = join_seasons(stamp_of(request), season_id=season_id)
    return done(request, entry, then=to(campaign, "season", season_id))


@campaign_view(get=Role.OWNER)
@require_POST
def stop(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    return done(request, stop_using_seasons(stamp_of(request)), then=to(campaign, "seasons"))
