"""Reading a leaderboard for all time, or for one season."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from league.models import Campaign
from league.records.history.book import Book, open_book
from league.records.seasons.book import SeasonBook, season_books
from league.views.doors import to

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
    return render(request, f"book/{route.replace('-', '_')}.html", context)
