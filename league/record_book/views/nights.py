"""A campaign's front page, the Records tab, and a session's page and poster."""

from dataclasses import dataclass

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from league.galaxy.queries import games_of
from league.journal.queries.order import GameNight
from league.models import Campaign
from league.record_book.queries.book import Book, chapter, open_book
from league.record_book.queries.charts import Chart, cash_chart
from league.record_book.queries.night import load_night
from league.record_book.queries.players import campaign_standings, finishes
from league.record_book.queries.prose import Prose
from league.record_book.queries.rankings import rivalries
from league.record_book.queries.recaps import Recap, headline, recap
from league.record_book.queries.running_order import Step, rosters_drafted, running_order
from league.seasons.queries.awards import champions
from league.seasons.queries.book import season_books
from league.seasons.queries.calendar import SeasonSpan, season_of
from league.table.queries.table import Seated, Table
from league.table.views.table import numbered_table
from league.web.access import visit_of
from league.web.decorators import campaign_view
from league.web.responses import newest_first, picture_file, to


@campaign_view()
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
    return render(request, "record_book/home.html", context)


@campaign_view()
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
    return render(request, "record_book/records.html", context)


@dataclass(frozen=True)
class SessionStory:
    recap: Recap
    chart: Chart | None
    rosters: list[tuple[Seated, Prose]]
    steps: list[Step]
    earlier: GameNight | None
    later: GameNight | None
    season: SeasonSpan | None = None


@campaign_view()
def session(request: HttpRequest, campaign: Campaign, number: int) -> HttpResponse:
    book = open_book(campaign)
    table = numbered_table(campaign, number, catalogue=book.catalogue)
    told = _stories_told(book)
    if number not in told:
        told[number] = _story(book, table)
    # A group that has never rated a match or cut a promo has to ask for the stars and boxes.
    wanted = "write" in request.GET or not table.session.ended or bool(book.written_on or book.promos)
    context = {
        "night": load_night(table, book),
        "story": told[number],
        "writing": wanted and visit_of(request).can_play,
    }
    return render(request, "record_book/session.html", context)


@chapter
def _stories_told(book: Book) -> dict[int, SessionStory]:
    """By session number."""
    return {}


def _story(book: Book, table: Table) -> SessionStory:
    night = book.night_by_id[table.session.pk]
    at = book.nights.index(night)
    return SessionStory(
        recap=recap(book, night),
        chart=cash_chart(table),
        rosters=rosters_drafted(table),
        steps=running_order(book, table),
        earlier=book.nights[at - 1] if at else None,
        later=next(iter(book.nights[at + 1 :]), None),
        season=season_of(book.seasons, night.id),
    )


def _numbered(book: Book, number: int) -> GameNight:
    if night := next((night for night in book.nights if night.number == number), None):
        return night
    raise Http404


@campaign_view()
def poster(request: HttpRequest, campaign: Campaign, number: int) -> HttpResponse:
    book = open_book(campaign)
    story = [str(beat.words) for beat in recap(book, _numbered(book, number)).beats]
    context = {
        "heading": "Results poster",
        "subject": f"Session {number}",
        "subject_address": to(campaign, "session", number),
        "picture": to(campaign, "poster-image", number),
        "description": " ".join([f"Session {number}.", *story]),
    }
    return render(request, "sharing/poster.html", context)


@campaign_view()
def poster_image(request: HttpRequest, campaign: Campaign, number: int) -> HttpResponse:
    from league.sharing.pictures.posters import poster_png

    book = open_book(campaign)
    night, story = load_night(numbered_table(campaign, number)), recap(book, _numbered(book, number))
    picture = poster_png(night, story, few_colours=visit_of(request).published)
    return picture_file(request, f"session-{number}.png", picture)
