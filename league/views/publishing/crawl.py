"""The whole record book as files, found by following links from the front page."""

import html
import posixpath
from collections.abc import Callable
from functools import cache
from urllib.parse import urljoin

from django.conf import settings

from league.models import Campaign
from league.records.storage.schema import one_moment
from league.views.publishing.contents import Item, item_at
from league.views.publishing.drawing import Spectator, static_file
from league.views.publishing.markup import css_urls, without_a_server

# The font may be passed on only with its licence.
_FONT_LICENCE = "fonts/OFL.txt"


def publish(
    campaign: Campaign,
    write: Callable[[str, bytes], None],
    progress: Callable[[int, int], None] = lambda done, found: None,
) -> None:
    """Hands each file to `write`. They all show one moment, and nobody who is saving has to wait."""
    with one_moment():
        crawl = _Crawl(Spectator(Campaign.objects.get(pk=campaign.pk)))
        for done, item in enumerate(crawl.items, start=1):
            write(item.name, crawl.content(item))
            progress(done, len(crawl.items))


class _Crawl:
    def __init__(self, spectator: Spectator) -> None:
        self.spectator = spectator
        # Grows as pages are drawn.
        self.items: list[Item] = []
        self._listed: set[str] = set()
        self._file_names: dict[str, str | None] = {}
        self._file_for(spectator.home)
        self._file_for(settings.STATIC_URL + _FONT_LICENCE)

    def content(self, item: Item) -> bytes:
        if item.route is None:
            content = static_file(item.path)
            for address in css_urls(content.decode()) if item.name.endswith(".css") else []:
                self._file_for(urljoin(settings.STATIC_URL + item.path, address))
            return content
        source, response = self.spectator.open(item)
        if "Content-Disposition" in response or not response["Content-Type"].startswith("text/html"):
            return response.content

        up = "../" if posixpath.dirname(item.name) else ""

        @cache
        def relink(address: str) -> str | None:
            return self._relative(address, up=up, drawn_at=source.path)

        return without_a_server(response.text, link=relink, resource=relink).encode()

    def _relative(self, link: str, *, up: str, drawn_at: str) -> str | None:
        if link.startswith(("#", "data:")):
            return link
        address, mark, anchor = link.partition("#")
        name = self._file_for(address if address.startswith("/") else urljoin(drawn_at, address))
        if name is None:
            return None
        return f"{up}{name}{mark}{anchor}"

    def _file_for(self, address: str) -> str | None:
        if address not in self._file_names:
            item = item_at(html.unescape(address), home=self.spectator.home)
            self._file_names[address] = item.name if item else None
            if item and item.name not in self._listed:
                self._listed.add(item.name)
                self.items.append(item)
        return self._file_names[address]
