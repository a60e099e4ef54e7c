"""Pages that look across the whole campaign, or one season of it."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from league.models import Campaign
from league.record_book.queries.all_time import all_time_records
from league.record_book.queries.careers import careers
from league.record_book.queries.charts import nights_won_chart
from league.record_book.queries.opening import open_book
from league.record_book.queries.players import campaign_standings
from league.record_book.queries.rankings import power_rankings, ranked_after
from league.record_book.queries.rivalries import rivalries
from league.record_book.queries.timelines import belt_charts, earlier_charts
from league.seasons.views import period_book, period_links
from league.web.decorators import campaign_view
from league.web.responses import newest_first

_RIVALRIES_SHOWN = 12
_NIGHTS_A_TIMELINE = 12


@campaign_view()
def standings(request: HttpRequest, campaign: Campaign, season_id: int | None = None) -> HttpResponse:
    book = period_book(campaign, season_id)
    context = {
        "standings": campaign_standings(book),
        "chart": nights_won_chart(book),
        **period_links(book, "standings"),
    }
    return render(request, "record_book/standings.html", context)


@campaign_view()
def rankings(request: HttpRequest, campaign: Campaign, season_id: int | None = None) -> HttpResponse:
    book = period_book(campaign, season_id)
    rows = []
    for row in power_rankings(book):
        belts = [line.belt for line in book.lineages if line.held_by(row.wrestler)]
        rows.append((row, careers(book)[row.wrestler.id], belts))
    context = {"rows": rows, "night": ranked_after(book), **period_links(book, "rankings")}
    return render(request, "record_book/rankings.html", context)


@campaign_view()
def top_rivalries(request: HttpRequest, campaign: Campaign, season_id: int | None = None) -> HttpResponse:
    book = period_book(campaign, season_id)
    hottest = rivalries(book)[:_RIVALRIES_SHOWN]
    context = {"rivalries": hottest, **period_links(book, "rivalries")}
    return render(request, "record_book/rivalries.html", context)


@campaign_view()
def all_time(request: HttpRequest, campaign: Campaign, season_id: int | None = None) -> HttpResponse:
    book = period_book(campaign, season_id)
    context = {"sections": all_time_records(book), **period_links(book, "all-time")}
    return render(request, "record_book/all_time.html", context)


@campaign_view()
def belt_timeline(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    book = open_book(campaign)
    page = newest_first(request, book.nights, _NIGHTS_A_TIMELINE)
    context = {
        "page": page,
        "charts": belt_charts(book, list(page)[::-1]),
        "first_number": book.first_number,
        "earlier": [] if page.has_next() else earlier_charts(book),
    }
    return render(request, "record_book/belt_timeline.html", context)
