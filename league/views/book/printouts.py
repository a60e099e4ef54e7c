"""Things to print or download."""

import io
import zipfile

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.text import slugify

from league.exchange.book_tables import table_csv, tables_of
from league.models import Campaign
from league.records.drawings.belt_chart import belt_charts
from league.records.drawings.charts import nights_won_chart
from league.records.history.all_time import all_time_records
from league.records.history.book import open_book
from league.records.history.bouts import bouts
from league.records.history.card_history import made_in_matches
from league.records.history.careers import careers, earnings
from league.records.history.players import campaign_standings, finishes
from league.records.history.rankings import power_rankings
from league.records.history.recaps import recap
from league.records.history.rivalries import rivalries
from league.records.history.set_up import load_set_up
from league.views.doors import door
from league.views.files import named_file

# As many as leave a timeline short enough for a sheet of paper, on an ordinary night's title changes.
_NIGHTS_A_TIMELINE = 6


@door()
def set_up_sheet(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    return render(request, "print/set_up.html", {"set_up": load_set_up(campaign)})


@door()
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


@door()
def downloads(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    return render(request, "book/downloads.html", {"tables": tables_of(open_book(campaign)).values()})


@door()
def table(request: HttpRequest, campaign: Campaign, slug: str) -> HttpResponse:
    book = open_book(campaign)
    if slug not in tables_of(book):
        raise Http404
    return download(campaign, f"{slug}.csv", table_csv(book, slug), "text/csv; charset=utf-8")


@door()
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
