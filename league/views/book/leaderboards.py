"""Pages that look across the whole campaign, or one season of it."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from league.models import Campaign
from league.names import tidy
from league.records.drawings.belt_chart import belt_charts, earlier_charts
from league.records.drawings.charts import nights_won_chart
from league.records.history import rankings as ratings
from league.records.history import rivalries as feuds
from league.records.history import search as index
from league.records.history.all_time import all_time_records
from league.records.history.book import open_book
from league.records.history.careers import careers
from league.records.history.players import campaign_standings
from league.views.book.paging import few, newest_first
from league.views.book.periods import period, period_page
from league.views.doors import door


@door()
def standings(request: HttpRequest, campaign: Campaign, season_id: int | None = None) -> HttpResponse:
    book = period(campaign, season_id)
    context = {"standings": campaign_standings(book), "chart": nights_won_chart(book)}
    return period_page(request, book, "standings", context)


@door()
def rankings(request: HttpRequest, campaign: Campaign, season_id: int | None = None) -> HttpResponse:
    book = period(campaign, season_id)
    rows = [
        (
            row,
            careers(book)[row.wrestler.id],
            [line.belt for line in book.lineages if line.held_by(row.wrestler)],
        )
        for row in ratings.power_rankings(book)
    ]
    return period_page(request, book, "rankings", {"rows": rows, "night": ratings.ranked_after(book)})


@door()
def rivalries(request: HttpRequest, campaign: Campaign, season_id: int | None = None) -> HttpResponse:
    book = period(campaign, season_id)
    return period_page(request, book, "rivalries", {"rivalries": feuds.rivalries(book)[:12]})


@door()
def all_time(request: HttpRequest, campaign: Campaign, season_id: int | None = None) -> HttpResponse:
    book = period(campaign, season_id)
    return period_page(request, book, "all-time", {"sections": all_time_records(book)})


@door()
def belt_timeline(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    book = open_book(campaign)
    page = newest_first(request, book.nights, 12)
    context = {
        "page": page,
        "charts": belt_charts(book, list(page)[::-1]),
        "first_number": book.first_number,
        "earlier": [] if page.has_next() else earlier_charts(book),
    }
    return render(request, "book/belt_timeline.html", context)


@door()
def search(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    book, query = open_book(campaign), tidy(request.GET.get("q", ""))[:200]
    context = {
        "query": query,
        "hits": few(request, "hits", index.search(book, query), 30),
        "pair": index.search_pairing(book, query),
    }
    return render(request, "book/search.html", context)
