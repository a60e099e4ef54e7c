"""Each season's pages, poster and yearbook, and the forms that divide them."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from league.journal.queries.entries import last_entries
from league.journal.queries.order import load_calendar
from league.models import Campaign, Entry
from league.record_book.queries.all_time import all_time_records
from league.record_book.queries.book import Book
from league.record_book.queries.careers import careers
from league.record_book.queries.charts import nights_won_chart
from league.record_book.queries.finishes import finishes
from league.record_book.queries.headlines import night_line
from league.record_book.queries.opening import open_book
from league.record_book.queries.players import campaign_standings
from league.record_book.queries.rankings import power_rankings
from league.record_book.queries.recaps import recap
from league.record_book.queries.rivalries import rivalries
from league.record_book.tables import TABLES
from league.record_book.views.downloads import download_table
from league.refusal import Refusal
from league.seasons.actions import change_season, end_season, join_seasons, stop_using_seasons
from league.seasons.forms import ChangeSeasonForm, EndSeasonForm
from league.seasons.queries.awards import champions, season_awards
from league.seasons.queries.book import SeasonBook, belt_years, season_books
from league.seasons.queries.calendar import (
    load_seasons,
    next_after,
    possible_divisions,
    possible_finales,
    season_of,
    season_with_id,
)
from league.seasons.tables import FILE_NAMES_BY_SLUG
from league.web.access import Role, visit_of
from league.web.decorators import campaign_view, stamp_of
from league.web.responses import done, form_page, picture_file, posted, refusals_on, to

_RANKED_IN_YEARBOOK = 10
_RIVALRIES_IN_YEARBOOK = 5
_SEASONS_LINKED = 3


def period_book(campaign: Campaign, season_id: int | None) -> Book:
    """The record book of one season or, with None, of all time."""
    return open_book(campaign) if season_id is None else _season_book(campaign, season_id)


def period_links(book: Book, route: str) -> dict[str, Any]:
    """A leaderboard's season, and its links to itself for all time and the latest seasons."""
    campaign = book.campaign
    shown = book.season if isinstance(book, SeasonBook) else None
    every = book.whole.seasons if isinstance(book, SeasonBook) else book.seasons
    if not every:
        return {"season": None, "periods": []}
    periods = [("All time", to(campaign, route), shown is None)]
    left_out = False
    for age, season in enumerate(reversed(every)):
        if age < _SEASONS_LINKED or season is shown:
            address = to(campaign, f"season-{route}", season.id)
            periods.append((season.name, address, season is shown))
        else:
            left_out = True
    if left_out:
        periods.append(("Earlier", to(campaign, "seasons"), False))
    return {"season": shown, "periods": periods}


def _season_book(campaign: Campaign, season_id: int) -> SeasonBook:
    if book := season_books(open_book(campaign)).get(season_id):
        return book
    raise Http404


@campaign_view()
def seasons(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    book = open_book(campaign)
    rows = []
    for part in reversed(season_books(book).values()):
        rows.append((part.season, [total.player for total in champions(part)]))
    context = {
        "rows": rows,
        "can_end": bool(book.seasons[-1].nights if book.seasons else book.nights),
        "last_change": _last_change(request, campaign),
    }
    return render(request, "seasons/list.html", context)


@campaign_view()
def season(request: HttpRequest, campaign: Campaign, season_id: int) -> HttpResponse:
    book = _season_book(campaign, season_id)
    everything, number = book.whole.seasons, book.season.number
    context = {
        **_summary(book),
        "nights": [night_line(book.whole, night) for night in reversed(book.nights)],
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
    """For whoever runs the campaign to undo, while nothing else has been done since."""
    last = last_entries(campaign).undo if visit_of(request).runs_campaign else None
    return last if last and last.kind == "season" else None


@campaign_view()
def yearbook(request: HttpRequest, campaign: Campaign, season_id: int) -> HttpResponse:
    book = _season_book(campaign, season_id)
    ranked = power_rankings(book)[:_RANKED_IN_YEARBOOK]
    nights = []
    for night in book.nights:
        nights.append((recap(book.whole, night), finishes(book)[night.number]))
    context = {
        **_summary(book),
        "chart": nights_won_chart(book),
        "ranked": [(row, careers(book)[row.wrestler.id]) for row in ranked],
        "sections": all_time_records(book),
        "rivalries": rivalries(book)[:_RIVALRIES_IN_YEARBOOK],
        "nights": nights,
    }
    return render(request, "print/yearbook.html", context)


@campaign_view()
def poster(request: HttpRequest, campaign: Campaign, season_id: int) -> HttpResponse:
    book = _season_book(campaign, season_id)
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
    from league.seasons.poster import season_poster_png

    book = _season_book(campaign, season_id)
    name = f"season-{book.season.number}.png"
    picture = season_poster_png(book)
    return picture_file(request, name, picture)


@campaign_view()
def table(request: HttpRequest, campaign: Campaign, season_id: int, slug: str) -> HttpResponse:
    if slug not in FILE_NAMES_BY_SLUG:
        raise Http404
    book = _season_book(campaign, season_id)
    name = f"season-{book.season.number}-{FILE_NAMES_BY_SLUG[slug]}"
    return download_table(book, TABLES[slug], name)


@campaign_view(get=Role.ORGANISER)
def end(request: HttpRequest, campaign: Campaign, season_id: int | None = None) -> HttpResponse:
    """With no season named, it ends the latest, or the campaign's first."""
    calendar = load_calendar(campaign)
    seasons = load_seasons(campaign, calendar)
    latest = seasons[-1] if seasons else None
    season = season_with_id(seasons, season_id) if season_id else latest
    nights = possible_divisions(season) if season else calendar
    if not nights:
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


@campaign_view(get=Role.ORGANISER)
def edit(request: HttpRequest, campaign: Campaign, season_id: int) -> HttpResponse:
    seasons = load_seasons(campaign)
    season = season_with_id(seasons, season_id)
    page = to(campaign, "season", season_id)
    finales = possible_finales(seasons, season)
    form = ChangeSeasonForm(posted(request), season=season, finales=finales)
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


@campaign_view(get=Role.ORGANISER)
@require_POST
def join(request: HttpRequest, campaign: Campaign, season_id: int) -> HttpResponse:
    entry = join_seasons(stamp_of(request), season_id=season_id)
    return done(request, entry, then=to(campaign, "season", season_id))


@campaign_view(get=Role.ORGANISER)
@require_POST
def stop(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    entry = stop_using_seasons(stamp_of(request))
    return done(request, entry, then=to(campaign, "seasons"))
