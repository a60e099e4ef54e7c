"""A campaign's front page, and the Records tab."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from league.models import Campaign
from league.records.history.book import open_book
from league.records.history.players import campaign_standings, finishes
from league.records.history.recaps import headline, recap
from league.records.history.rivalries import rivalries
from league.records.play.galaxy import games_of
from league.records.season_calendar import season_of
from league.records.seasons.awards import champions
from league.records.seasons.book import season_books
from league.views.book.paging import newest_first
from league.views.doors import door


@door()
def home(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    book = open_book(campaign)
    last = next((night for night in reversed(book.nights) if night.ended), None)
    playing = max((night for night in book.nights if not night.ended), key=lambda n: n.number, default=None)
    # The standings are those of the season that was last played, so a finished one stays up until the next has a night.
    season = last and season_of(book.seasons, last.id)
    recent = season_books(book)[season.id] if season else book
    context = {
        "season": season,
        "champions": [total.player for total in champions(recent)] if season and season.finished else [],
        "lineages": [line for line in book.lineages if not line.belt.retired],
        "caught_up": book.caught_up,
        "previously": last and recap(book, last),
        "playing": playing,
        "tonight": playing and headline(book, playing),
        "next_number": max([campaign.first_session, *(night.number + 1 for night in book.nights)]),
        "standings": campaign_standings(recent)[:5] if last else [],
        "rivalries": rivalries(book)[:1],
    }
    return render(request, "book/home.html", context)


@door()
def records(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    book = open_book(campaign)
    page = newest_first(request, book.nights, 15)
    sessions = [
        (
            night,
            headline(book, night),
            [finish.player for finish in finishes(book)[night.number] if finish.won],
            season_of(book.seasons, night.id),
        )
        for night in page
    ]
    context = {
        "page": page,
        "sessions": sessions,
        "seasons": book.seasons,
        "card_games": games_of(campaign).filter(ended=True).exists(),
    }
    return render(request, "book/records.html", context)
