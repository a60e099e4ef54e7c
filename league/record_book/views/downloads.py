"""The record book's tables as CSV files, singly or in a ZIP."""

import io
import zipfile

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.text import slugify

from league.backups.writer import add_to_zip
from league.models import Campaign
from league.record_book.queries.book import Book
from league.record_book.queries.opening import open_book, pinned_book
from league.record_book.tables import TABLES, BookTable
from league.seasons.tables import SEASON_TABLES
from league.spreadsheets.csv_text import FOR_EXCEL, csv_text
from league.web.decorators import campaign_view
from league.web.responses import named_file


@campaign_view()
def downloads(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    tables = _tables_of(open_book(campaign))
    return render(request, "record_book/downloads.html", {"tables": tables})


@campaign_view()
def one_table(request: HttpRequest, campaign: Campaign, slug: str) -> HttpResponse:
    book = open_book(campaign)
    for table in _tables_of(book):
        if table.slug == slug:
            return download_table(book, table, slug)
    raise Http404


@campaign_view()
def all_tables(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    book, packed = open_book(campaign), io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for table in _tables_of(book):
            add_to_zip(archive, f"{table.slug}.csv", table_csv(book, table))
    return download(campaign, "tables.zip", packed.getvalue(), "application/zip")


def _tables_of(book: Book) -> list[BookTable]:
    return [*TABLES.values(), *(SEASON_TABLES if book.seasons else ())]


def table_csv(book: Book, table: BookTable) -> bytes:
    """The table's file, with the byte order mark that Excel needs to read accents."""
    # A published book has each table twice, alone and in the ZIP.
    written: dict[object, bytes] = book.cache if book is pinned_book(book.campaign) else {}
    key = (table_csv, table.slug)
    if key not in written:
        written[key] = csv_text([table.columns, *table.rows(book)]).encode(FOR_EXCEL)
    return written[key]


def download_table(book: Book, table: BookTable, name: str) -> HttpResponse:
    content = table_csv(book, table)
    return download(book.campaign, f"{name}.csv", content, "text/csv; charset=utf-8")


def download(campaign: Campaign, ending: str, content: bytes, content_type: str) -> HttpResponse:
    """A file to save, named after the campaign."""
    return named_file(download_name(campaign, ending), content, content_type)


def download_name(campaign: Campaign, ending: str) -> str:
    """`friday-night-tables.zip`."""
    return f"{slugify(campaign.name)[:60] or 'campaign'}-{ending}"
