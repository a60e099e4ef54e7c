"""A campaign's front page, the Records tab, and search."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from league.galaxy.queries import games_of
from league.models import Campaign
from league.names import tidy
from league.record_book.queries.headlines import headline, night_line
from league.record_book.queries.opening import open_book
from league.record_book.queries.players import campaign_standings
from league.record_book.queries.recaps import recap
from league.record_book.queries.rivalries import rivalries
from league.record_book.queries.search import search, search_pairing
from league.seasons.queries.awards import champions
from league.seasons.queries.book import season_books
from league.seasons.queries.calendar import season_of
from league.web.decorators import campaign_view
from league.web.responses import few, newest_first

_LEADERS_SHOWN = 5
_NIGHTS_A_PAGE = 15
_HITS_SHOWN = 30
_LONGEST_QUERY = 200


@campaign_view()
def home(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    book = open_book(campaign)
    last = book.last_ended
    unfinished = [night for night in book.nights if not night.ended]
    playing = max(unfinished, key=lambda night: night.number, default=None)
    next_numbers = [night.number + 1 for night in book.nights]
    # A finished season's standings stay up until the next season has a night.
    season = last and season_of(book.seasons, last.id)
    recent = season_books(book)[season.id] if season else book
    crowned = champions(recent) if season and season.finished else []
    context = {
        "season": season,
        "champions": [total.player for total in crowned],
        "lineages": [line for line in book.lineages if not line.belt.retired],
        "caught_up": book.caught_up,
        "previously": last and recap(book, last),
        "playing": playing,
        "tonight": playing and headline(book, playing),
        "next_number": max([campaign.first_session, *next_numbers]),
        "standings": campaign_standings(recent)[:_LEADERS_SHOWN] if last else [],
        "rivalries": rivalries(book)[:1],
    }
    return render(request, "record_book/home.html", context)


@campaign_view()
def records(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    book = open_book(campaign)
    page = newest_first(request, book.nights, _NIGHTS_A_PAGE)
    sessions = []
    for night in page:
        sessions.append((*night_line(book, night), season_of(book.seasons, night.id)))
    context = {
        "page": page,
        "sessions": sessions,
        "card_games": games_of(campaign).filter(ended=True).exists(),
    }
    return render(request, "record_book/records.html", context)


@campaign_view()
def search_results(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    book = open_book(campaign)
    query = tidy(request.GET.get("q", ""))[:_LONGEST_QUERY]
    context = {
        "query": query,
        "hits": few(request, "hits", search(book, query), _HITS_SHOWN),
        "pair": search_pairing(book, query),
    }
    return render(request, "record_book/search.html", context)
