"""The set-up checklist and the almanac, which are made to be printed."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from league.cards.queries.catalogue import CardFace
from league.journal.queries.order import latest_session
from league.models import Campaign
from league.record_book.queries.all_time import all_time_records
from league.record_book.queries.book import Book
from league.record_book.queries.careers import Career, bouts, careers
from league.record_book.queries.charts import nights_won_chart
from league.record_book.queries.finishes import finishes
from league.record_book.queries.opening import open_book
from league.record_book.queries.players import campaign_standings
from league.record_book.queries.rankings import Ranked, rankings_by_id
from league.record_book.queries.recaps import recap
from league.record_book.queries.rivalries import rivalries
from league.record_book.queries.set_up import load_set_up
from league.record_book.queries.takings import known_earnings
from league.record_book.queries.timelines import belt_charts
from league.web.decorators import campaign_view

# As many as fit a sheet of paper, with an ordinary night's title changes.
_NIGHTS_A_TIMELINE = 6
_RIVALRIES_SHOWN = 6


@campaign_view()
def printouts(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    """Lists all that can be printed or downloaded."""
    return render(request, "record_book/printouts.html", {"latest": latest_session(campaign)})


@campaign_view()
def set_up_sheet(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    return render(request, "print/set_up.html", {"set_up": load_set_up(campaign)})


@campaign_view()
def almanac(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    book = open_book(campaign)
    timelines = []
    for start in range(0, len(book.nights), _NIGHTS_A_TIMELINE):
        timelines += belt_charts(book, book.nights[start : start + _NIGHTS_A_TIMELINE])
    nights = []
    for night in book.nights:
        fought = bouts(book, book.results_by_night[night.number])
        nights.append((recap(book, night), finishes(book)[night.number], fought))
    context = {
        "book": book,
        "standings": campaign_standings(book),
        "chart": nights_won_chart(book),
        "roster": _roster(book),
        "sections": all_time_records(book),
        "rivalries": rivalries(book)[:_RIVALRIES_SHOWN],
        "timelines": timelines,
        "nights": nights,
    }
    return render(request, "print/almanac.html", context)


def _roster(book: Book) -> list[tuple[CardFace, Career, Ranked | None, int | None]]:
    """Every wrestler who has fought, by rank, with what they earned. The unranked go last."""
    ranked = rankings_by_id(book)
    rows = []
    for pk, career in careers(book).items():
        if career.record.matches:
            earned = known_earnings(book, career.wrestler)
            rows.append((book.face(career.wrestler), career, ranked.get(pk), earned))
    return sorted(rows, key=lambda row: row[2].rank if row[2] else len(rows))
