"""A session's page and its poster."""

from dataclasses import dataclass

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from league.journal.queries.order import GameNight
from league.models import Campaign
from league.record_book.queries.book import Book
from league.record_book.queries.charts import Chart, cash_chart
from league.record_book.queries.night import load_night
from league.record_book.queries.opening import open_book
from league.record_book.queries.prose import Prose
from league.record_book.queries.recaps import Recap, recap
from league.record_book.queries.running_order import Step, rosters_drafted, running_order
from league.seasons.queries.calendar import SeasonSpan, season_of
from league.table.queries.table import Seated, Table
from league.table.views.table import numbered_table
from league.web.access import visit_of
from league.web.decorators import campaign_view
from league.web.responses import picture_file, to


@dataclass(frozen=True)
class SessionStory:
    recap: Recap
    chart: Chart | None
    rosters: list[tuple[Seated, Prose]]
    steps: list[Step]
    earlier: GameNight | None
    later: GameNight | None
    season: SeasonSpan | None


@campaign_view()
def session(request: HttpRequest, campaign: Campaign, number: int) -> HttpResponse:
    book = open_book(campaign)
    table = numbered_table(campaign, number, catalogue=book.catalogue)
    key = (SessionStory, number)
    if key not in book.cache:
        book.cache[key] = _story(book, table)
    # A group that has never rated a match or cut a promo has to ask for the stars and boxes.
    has_notes = bool(book.written_on or book.promos)
    wanted = "write" in request.GET or not table.session.ended or has_notes
    context = {
        "night": load_night(table, book),
        "story": book.cache[key],
        "writing": wanted and visit_of(request).can_play,
    }
    return render(request, "record_book/session.html", context)


def _story(book: Book, table: Table) -> SessionStory:
    night = book.night_by_id[table.session.pk]
    index = book.nights.index(night)
    return SessionStory(
        recap=recap(book, night),
        chart=cash_chart(table),
        rosters=rosters_drafted(table),
        steps=running_order(book, table),
        earlier=book.nights[index - 1] if index else None,
        later=book.nights[index + 1] if index + 1 < len(book.nights) else None,
        season=season_of(book.seasons, night.id),
    )


@campaign_view()
def poster(request: HttpRequest, campaign: Campaign, number: int) -> HttpResponse:
    story = [str(beat.words) for beat in _recap_or_404(campaign, number).beats]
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
    from league.sharing.pictures.poster import poster_png

    night = load_night(numbered_table(campaign, number))
    story = _recap_or_404(campaign, number)
    return picture_file(request, f"session-{number}.png", poster_png(night, story))


def _recap_or_404(campaign: Campaign, number: int) -> Recap:
    book = open_book(campaign)
    for night in book.nights:
        if night.number == number:
            return recap(book, night)
    raise Http404
