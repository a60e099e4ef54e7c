"""The list of seasons, and each one's page, poster and yearbook."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from league.exchange.book_tables import SLUGS_BY_SEASON, table_csv
from league.models import Campaign, Entry
from league.records.drawings.charts import nights_won_chart
from league.records.history.all_time import all_time_records
from league.records.history.book import open_book
from league.records.history.careers import careers
from league.records.history.players import campaign_standings, finishes
from league.records.history.rankings import power_rankings
from league.records.history.recaps import recap
from league.records.history.rivalries import rivalries
from league.records.play.journal import last_deeds
from league.records.season_calendar import next_after
from league.records.seasons.awards import champions, season_awards
from league.records.seasons.book import SeasonBook, season_books
from league.records.seasons.review import belt_years, night_lines
from league.views.access import visit_of
from league.views.book.periods import season_book
from league.views.book.printouts import download
from league.views.doors import door
from league.views.files import picture_file

_RANKED_IN_YEARBOOK = 10
_RIVALRIES_IN_YEARBOOK = 5


@door()
def seasons(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    book = open_book(campaign)
    rows = [(part.season, [t.player for t in champions(part)]) for part in season_books(book).values()]
    context = {
        "rows": rows[::-1],
        "can_end": bool(book.seasons[-1].nights if book.seasons else book.nights),
        "last_change": _last_change(request, campaign),
    }
    return render(request, "seasons/list.html", context)


@door()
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
    last = last_deeds(campaign).undo if visit_of(request).is_owner else None
    return last if last and last.kind == "season" else None


@door()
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


@door()
def poster(request: HttpRequest, campaign: Campaign, season_id: int) -> HttpResponse:
    book = season_book(campaign, season_id)
    return render(request, "seasons/poster.html", {"season": book.season, "awards": season_awards(book)})


@door()
def poster_image(request: HttpRequest, campaign: Campaign, season_id: int) -> HttpResponse:
    from league.exchange.pictures.season_poster import season_poster_png

    book = season_book(campaign, season_id)
    name = f"season-{book.season.number}.png"
    picture = season_poster_png(book, few_colours=visit_of(request).published)
    return picture_file(request, name, picture)


@door()
def table(request: HttpRequest, campaign: Campaign, season_id: int, slug: str) -> HttpResponse:
    if slug not in SLUGS_BY_SEASON:
        raise Http404
    book = season_book(campaign, season_id)
    name = f"season-{book.season.number}-{slug.replace('all-time', 'records')}.csv"
    return download(campaign, name, table_csv(book, slug), "text/csv; charset=utf-8")
