"""Pages that look across the whole campaign, or one season of it."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from league.models import Campaign
from league.names import tidy
from league.record_book.queries import rankings as rankings_queries
from league.record_book.queries import search as search_queries
from league.record_book.queries.all_time import all_time_records
from league.record_book.queries.book import Book, open_book
from league.record_book.queries.careers import careers
from league.record_book.queries.charts import nights_won_chart
from league.record_book.queries.players import campaign_standings
from league.record_book.queries.rankings import power_rankings, ranked_after
from league.record_book.queries.search import search_pairing
from league.record_book.queries.timelines import belt_charts, earlier_charts
from league.seasons.queries.book import SeasonBook, season_books
from league.web.decorators import campaign_view
from league.web.responses import few, newest_first, to

_LATEST_SEASONS = 3


def season_book(campaign: Campaign, season_id: int) -> SeasonBook:
    if book := season_books(open_book(campaign)).get(season_id):
        return book
    raise Http404


def period(campaign: Campaign, season_id: int | None) -> Book:
    return open_book(campaign) if season_id is None else season_book(campaign, season_id)


def period_page(request: HttpRequest, book: Book, route: str, context: dict[str, Any]) -> HttpResponse:
    """With links to the same leaderboard for all time and for the latest seasons."""
    campaign = book.campaign
    shown, seasons = (
        (book.season, book.whole.seasons) if isinstance(book, SeasonBook) else (None, book.seasons)
    )
    offered = [s for s in reversed(seasons) if s.number > len(seasons) - _LATEST_SEASONS or s is shown]
    periods = [
        ("All time", to(campaign, route), shown is None),
        *((s.name, to(campaign, f"season-{route}", s.id), s is shown) for s in offered),
    ]
    if len(offered) < len(seasons):
        periods.append(("Earlier", to(campaign, "seasons"), False))
    context = {**context, "season": shown, "periods": periods if seasons else []}
    return render(request, f"record_book/{route.replace('-', '_')}.html", context)


@campaign_view()
def standings(request: HttpRequest, campaign: Campaign, season_id: int | None = None) -> HttpResponse:
    book = period(campaign, season_id)
    context = {"standings": campaign_standings(book), "chart": nights_won_chart(book)}
    return period_page(request, book, "standings", context)


@campaign_view()
def rankings(request: HttpRequest, campaign: Campaign, season_id: int | None = None) -> HttpResponse:
    book = period(campaign, season_id)
    rows = [
        (
            row,
            careers(book)[row.wrestler.id],
            [line.belt for line in book.lineages if line.held_by(row.wrestler)],
        )
        for row in power_rankings(book)
    ]
    return period_page(request, book, "rankings", {"rows": rows, "night": ranked_after(book)})


@campaign_view()
def rivalries(request: HttpRequest, campaign: Campaign, season_id: int | None = None) -> HttpResponse:
    book = period(campaign, season_id)
    return period_page(request, book, "rivalries", {"rivalries": rankings_queries.rivalries(book)[:12]})


@campaign_view()
def all_time(request: HttpRequest, campaign: Campaign, season_id: int | None = None) -> HttpResponse:
    book = period(campaign, season_id)
    return period_page(request, book, "all-time", {"sections": all_time_records(book)})


@campaign_view()
def belt_timeline(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    book = open_book(campaign)
    page = newest_first(request, book.nights, 12)
    context = {
        "page": page,
        "charts": belt_charts(book, list(page)[::-1]),
        "first_number": book.first_number,
        "earlier": [] if page.has_next() else earlier_charts(book),
    }
    return render(request, "record_book/belt_timeline.html", context)


@campaign_view()
def search(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    book, query = open_book(campaign), tidy(request.GET.get("q", ""))[:200]
    context = {
        "query": query,
        "hits": few(request, "hits", search_queries.search(book, query), 30),
        "pair": search_pairing(book, query),
    }
    return render(request, "record_book/search.html", context)
