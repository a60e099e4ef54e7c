"""A session's page, and the night's poster."""

from dataclasses import dataclass

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from league.models import Campaign
from league.records.calendar import GameNight
from league.records.drawings.charts import Chart, cash_chart
from league.records.history.book import Book, chapter, open_book
from league.records.history.night import load_night
from league.records.history.prose import Prose
from league.records.history.recaps import Recap, recap
from league.records.history.running_order import Step, rosters_drafted, running_order
from league.records.play.table import Seated, Table
from league.records.season_calendar import SeasonSpan, season_of
from league.views.access import visit_of
from league.views.doors import door
from league.views.files import picture_file
from league.views.play.sessions import numbered_table


@dataclass(frozen=True)
class SessionStory:
    recap: Recap
    chart: Chart | None
    rosters: list[tuple[Seated, Prose]]
    steps: list[Step]
    earlier: GameNight | None
    later: GameNight | None
    season: SeasonSpan | None = None


@door()
def session(request: HttpRequest, campaign: Campaign, number: int) -> HttpResponse:
    book = open_book(campaign)
    table = numbered_table(campaign, number, box=book.box)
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
    return render(request, "book/session.html", context)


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


@door()
def poster(request: HttpRequest, campaign: Campaign, number: int) -> HttpResponse:
    book = open_book(campaign)
    return render(request, "book/poster.html", {"recap": recap(book, _numbered(book, number))})


@door()
def poster_image(request: HttpRequest, campaign: Campaign, number: int) -> HttpResponse:
    from league.exchange.pictures.poster import poster_png

    book = open_book(campaign)
    night, story = load_night(numbered_table(campaign, number)), recap(book, _numbered(book, number))
    picture = poster_png(night, story, few_colours=visit_of(request).published)
    return picture_file(request, f"session-{number}.png", picture)
