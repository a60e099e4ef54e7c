"""A page with its styles, fonts and pictures inside it, to send as one file."""

import base64
import html
import posixpath
import re

from django.conf import settings
from django.urls import is_valid_path

from league.sharing.views.markup import with_css_urls, without_a_server
from league.sharing.views.publishing import Spectator, item_at, static_file

_STYLESHEET = re.compile(r'<link rel="stylesheet" href="([^"]+)">')
_IMPORT = re.compile(r'@import url\("([^"]+)"\);')
_ID = re.compile(r'<[^<>]* id="([^"]+)"')
_TYPES = {".svg": "image/svg+xml", ".png": "image/png", ".jpg": "image/jpeg", ".woff2": "font/woff2"}


def one_file(spectator: Spectator, address: str) -> bytes:
    """A link to `card` 7 leads to the element with the id `card-7`. With no such element, it is only words."""
    item = item_at(address, home=spectator.home)
    assert item is not None
    page = spectator.open(item)[1].text
    ids = set(_ID.findall(page))

    def link(address: str) -> str | None:
        if address.startswith("#"):
            return address
        if not (route := is_valid_path(address)):
            return None
        _, *numbers = route.kwargs.values()
        anchor = "-".join(map(str, (route.url_name, *numbers)))
        return f"#{anchor}" if anchor in ids else None

    def resource(address: str) -> str | None:
        if (item := item_at(html.unescape(address), home=spectator.home)) is None:
            return None
        return _data_url(item.name, spectator.open(item)[1].content if item.route else static_file(item.path))

    page = _STYLESHEET.sub(
        lambda found: f"<style>{_css(found[1].removeprefix(settings.STATIC_URL))}</style>", page
    )
    return without_a_server(page, link=link, resource=resource).encode()


def _css(name: str) -> str:
    def beside(other: str) -> str:
        return posixpath.normpath(posixpath.join(posixpath.dirname(name), other))

    def embedded(other: str) -> str:
        return other if other.startswith("data:") else _data_url(other, static_file(beside(other)))

    css = _IMPORT.sub(lambda found: _css(beside(found[1])), static_file(name).decode())
    return with_css_urls(css, embedded)


def _data_url(name: str, content: bytes) -> str:
    return f"data:{_TYPES[posixpath.splitext(name)[1]]};base64,{base64.b64encode(content).decode()}"
