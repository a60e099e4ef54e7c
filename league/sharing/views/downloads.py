"""The record book as a ZIP, and the almanac as one file."""

import threading
import zipfile
from functools import partial
from http import HTTPStatus
from tempfile import SpooledTemporaryFile
from typing import Any

from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import render

from league.backups.reader import MEGABYTE
from league.backups.writer import add_to_zip
from league.models import Campaign
from league.record_book.views.downloads import download, download_name
from league.sharing.folder import LIST_NAME, list_of
from league.sharing.views.one_file import one_file
from league.sharing.views.publishing import Spectator, publish
from league.web.decorators import campaign_view
from league.web.responses import to

# A book takes seconds, and four at once would leave no thread for the table's pages.
_one_at_a_time = threading.Lock()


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
    page = one_file(Spectator(campaign), to(campaign, "almanac"))
    return download(campaign, "almanac.html", page, "text/html; charset=utf-8")
