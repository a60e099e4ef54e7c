"""The record book as a ZIP, and the almanac as one file."""

import base64
import posixpath
import re
import threading
import zipfile
from functools import cache, partial
from http import HTTPStatus
from tempfile import SpooledTemporaryFile
from typing import Any

from django.conf import settings
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import is_valid_path

from league.backups.reader import MEGABYTE
from league.backups.writer import add_to_zip
from league.models import Campaign
from league.record_book.views.downloads import download, download_name
from league.sharing.folder import LIST_NAME, list_of
from league.sharing.views.markup import Page, with_css_urls
from league.sharing.views.publishing import Spectator, item_at, publish, static_file
from league.web.decorators import campaign_view
from league.web.responses import to

# A book takes seconds, and four at once would leave no thread for the table's pages.
_one_at_a_time = threading.Lock()
_IMPORT = re.compile(r'@import url\("([^"]+)"\);')
_TYPES = {".svg": "image/svg+xml", ".png": "image/png", ".jpg": "image/jpeg", ".woff2": "font/woff2"}


@campaign_view(lock=False)
def book_zip(request: HttpRequest, campaign: Campaign) -> Any:
    if not _one_at_a_time.acquire(blocking=False):
        return render(request, "sharing/zip_busy.html", status=HTTPStatus.TOO_MANY_REQUESTS)
    try:
        file = SpooledTemporaryFile(16 * MEGABYTE)  # noqa: SIM115
        with zipfile.ZipFile(file, "w") as archive:
            publish(campaign, partial(add_to_zip, archive))
            # With this, `ringside publish` takes the unpacked folder for its own.
            add_to_zip(archive, LIST_NAME, list_of(archive.namelist()))
    finally:
        _one_at_a_time.release()
    file.seek(0)
    name = download_name(campaign, "record-book.zip")
    return FileResponse(file, as_attachment=True, filename=name, content_type="application/zip")


@campaign_view(lock=False)
def almanac_file(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    page = _one_file(Spectator(campaign), to(campaign, "almanac"))
    return download(campaign, "almanac.html", page, "text/html; charset=utf-8")


def _one_file(spectator: Spectator, address: str) -> bytes:
    """The page at that address, needing nothing beside it.

    A link to `card` 7 leads to the element with the id `card-7`. With no such element,
    only its text is left.
    """
    item = item_at(address, home=spectator.home)
    assert item is not None
    _, response = spectator.open(item)
    page = Page(response.content)
    page.turn_search_engines_away()
    page.embed_stylesheets(lambda link: _css(link.removeprefix(settings.STATIC_URL)))
    link = cache(partial(_anchor_for, page.ids()))
    resource = cache(partial(_embedded, spectator))
    return page.without_a_server(link=link, resource=resource)


def _anchor_for(ids: set[str], address: str) -> str | None:
    if address.startswith("#"):
        return address
    if not (route := is_valid_path(address)):
        return None
    _, *numbers = route.kwargs.values()
    anchor = "-".join(map(str, (route.url_name, *numbers)))
    return f"#{anchor}" if anchor in ids else None


def _embedded(spectator: Spectator, address: str) -> str | None:
    if (item := item_at(address, home=spectator.home)) is None:
        return None
    if item.is_static:
        return _data_url(item.name, static_file(item.path))
    _, response = spectator.open(item)
    return _data_url(item.name, response.content)


def _css(name: str) -> str:
    """With its imports, fonts and pictures inside it."""

    def beside(other: str) -> str:
        return posixpath.normpath(posixpath.join(posixpath.dirname(name), other))

    def embedded(other: str) -> str:
        return other if other.startswith("data:") else _data_url(other, static_file(beside(other)))

    css = _IMPORT.sub(lambda found: _css(beside(found[1])), static_file(name).decode())
    return with_css_urls(css, embedded)


def _data_url(name: str, content: bytes) -> str:
    _, suffix = posixpath.splitext(name)
    return f"data:{_TYPES[suffix]};base64,{base64.b64encode(content).decode()}"
