"""Answering with a file."""

from django.http import HttpRequest, HttpResponse
from django.utils.http import content_disposition_header


def named_file(name: str, content: bytes | str, content_type: str, *, to_save: bool = True) -> HttpResponse:
    headers = {"Content-Disposition": content_disposition_header(to_save, name) or ""}
    return HttpResponse(content, content_type=content_type, headers=headers)


def picture_file(request: HttpRequest, name: str, png: bytes) -> HttpResponse:
    """Shown in the page, or saved if the address says `download`."""
    return named_file(name, png, "image/png", to_save="download" in request.GET)
