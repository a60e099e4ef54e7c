"""Things to print or download."""

import io
import zipfile

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.text import slugify

from league.models import Campaign
from league.record_book.queries.all_time import all_time_records
from league.record_book.queries.book import open_book
from league.record_book.queries.card_history import made_in_matches
from league.record_book.queries.careers import bouts, careers, earnings
from league.record_book.queries.charts import nights_won_chart
from league.record_book.queries.night import load_set_up
from league.record_book.queries.players import campaign_standings, finishes
from league.record_book.queries.rankings import power_rankings, rivalries
from league.record_book.queries.recaps import recap
from league.record_book.queries.timelines import belt_charts
from league.spreadsheets.book_tables import table_csv, tables_of
from league.web.decorators import campaign_view
from league.web.responses import named_file

# As many as leave a timeline short enough for a sheet of paper, on an ordinary night's title changes.
_NIGHTS_A_TIMELINE = 6


@campaign_view()
def set_up_sheet(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    return render(request, "print/set_up.html", {"set_up": load_set_up(campaign)})


@campaign_view()
def almanac(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    book = open_book(campaign)
    ranks = {row.wrestler.id: row for row in power_rankings(book)}
    roster = [
        (
            book.face(career.wrestler),
            career,
            ranks.get(pk),
            made_in_matches(book, career.wrestler, earnings(book)[pk]),
        )
        for pk, career in careers(book).items()
        if career.record.matches
    ]
    spans = (
        book.nights[start : start + _NIGHTS_A_TIMELINE]
        for start in range(0, len(book.nights), _NIGHTS_A_TIMELINE)
    )
    context = {
        "book": book,
        "standings": campaign_standings(book),
        "chart": nights_won_chart(book),
        "roster": sorted(roster, key=lambda row: row[2].rank if row[2] else len(roster)),
        "sections": all_time_records(book),
        "rivalries": rivalries(book)[:6],
        "timelines": [chart for span in spans for chart in belt_charts(book, span)],
        "nights": [
            (
                recap(book, night),
                finishes(book)[night.number],
                bouts(book, book.results_by_night[night.number]),
            )
            for night in book.nights
        ],
    }
    return render(request, "print/almanac.html", context)


@campaign_view()
def downloads(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    return render(request, "record_book/downloads.html", {"tables": tables_of(open_book(campaign)).values()})


@campaign_view()
def table(request: HttpRequest, campaign: Campaign, slug: str) -> HttpResponse:
    book = open_book(campaign)
    if slug not in tables_of(book):
        raise Http404
    return download(campaign, f"{slug}.csv", table_csv(book, slug), "text/csv; charset=utf-8")


@campaign_view()
def all_tables(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    book, packed = open_book(campaign), io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for slug in tables_of(book):
            # `writestr` would date the member by the clock, and ZIP has no dates before 1980.
            with archive.open(f"{slug}.csv", "w") as member:
                member.write(table_csv(book, slug))
    return download(campaign, "tables.zip", packed.getvalue(), "application/zip")


def download(campaign: Campaign, ending: str, content: bytes, content_type: str) -> HttpResponse:
    return named_file(download_name(campaign, ending), content, content_type)


def download_name(campaign: Campaign, ending: str) -> str:
    return f"{slugify(campaign.name)[:60] or 'campaign'}-{ending}"
