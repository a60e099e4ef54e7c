"""The whole record book as files, found by following links from the front page as a spectator."""

import html
import posixpath
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from urllib.parse import parse_qsl, urlencode, urljoin, urlsplit

from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.contrib.staticfiles import finders
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.urls import Resolver404, ResolverMatch, resolve, reverse
from django.utils.text import slugify

from league.journal.queries.schema import one_moment
from league.models import Campaign
from league.record_book.queries.book import keep_book_open
from league.sharing.views.markup import css_urls, without_a_server
from league.web.access import SPECTATOR_NAME, Role, Visit

# Whatever a spectator may read under these is published, so a new page needs no line here.
_SHELVES = (
    *("cards/", "galaxy/games/", "masks/", "photos/", "players/"),
    *("records/", "roster/", "seasons/", "sessions/", "titles/"),
)
# These need a server, or are for entering the records somewhere else.
_LEFT_OUT_ROUTES = {"search", "book-zip", "ceremony", "session-sheet", "galaxy-sheet"}
# Plot cards are named only once they have been played.
_LEFT_OUT_PATHS = {"roster/plots/"}
# They change nothing that a file could show.
_IDLE_PARAMETERS = {"next", "download"}
# The font may be passed on only with its licence.
_FONT_LICENCE = "fonts/OFL.txt"


@dataclass(frozen=True)
class Item:
    """One file of the book. A static file has no route."""

    name: str
    path: str
    query: str = ""
    route: ResolverMatch | None = None


def item_at(address: str, *, home: str) -> Item | None:
    """None for an address that the book does without. `home` is the campaign's front page."""
    _, host, path, query, _ = urlsplit(address)
    if host:
        return None
    if path.startswith(settings.STATIC_URL):
        within = path.removeprefix(settings.STATIC_URL)
        return Item(f"static/{within}", within)
    within = path.removeprefix(home)
    if not path.startswith(home) or within in _LEFT_OUT_PATHS or (within and not within.startswith(_SHELVES)):
        return None
    try:
        route = resolve(path)
    except Resolver404:
        return None
    least_role = getattr(route.func, "roles", {}).get("GET")
    if least_role is not Role.SPECTATOR or route.url_name in _LEFT_OUT_ROUTES:
        return None
    if route.url_name == "head-to-head" and route.kwargs["card_id"] > route.kwargs["other_id"]:
        # The same meetings from the other corner.
        campaign_id, one, other = route.kwargs.values()
        return item_at(f"{reverse('head-to-head', args=[campaign_id, other, one])}?{query}", home=home)
    asked = sorted(
        pair for pair in parse_qsl(query) if pair[0] not in _IDLE_PARAMETERS and pair != ("page", "1")
    )
    return Item(_file_name(within, asked), path, urlencode(asked), route)


def _file_name(within: str, asked: list[tuple[str, str]]) -> str:
    """`cards/7/v/9/?page=2` is `cards/7-v-9-page-2.html`, which leaves index.html alone at the top."""
    stem, suffix = posixpath.splitext(within)
    folder, *words = stem.strip("/").split("/")
    words += [slugify(word) for pair in asked for word in pair]
    return posixpath.join(folder, ("-".join(words) or "index") + (suffix or ".html"))


class Spectator:
    """Use one inside the `one_moment` that read its campaign."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.home = reverse("home", args=[campaign.pk])
        keep_book_open(self.campaign)

    def open(self, item: Item) -> tuple[Item, HttpResponse]:
        """Where it led, and what was there."""
        assert item.route is not None
        request = self._request(item)
        arguments = {name: value for name, value in item.route.kwargs.items() if name != "campaign_id"}
        # Past the door, which `item_at` has found open to spectators.
        view = vars(item.route.func)["__wrapped__"]
        try:
            response: HttpResponse = view(request, self.campaign, **arguments)
        except Http404:
            return item, render(request, "record_book/missing.html")
        if "Location" not in response:
            return item, response
        if onward := item_at(response["Location"], home=self.home):
            return self.open(onward)
        return item, render(request, "record_book/missing.html")

    def _request(self, item: Item) -> HttpRequest:
        request = HttpRequest()
        request.method, request.user = "GET", AnonymousUser()
        request.path = request.path_info = item.path
        vars(request).update(
            GET=QueryDict(item.query),
            visit=Visit(self.campaign, Role.SPECTATOR, SPECTATOR_NAME, published=True),
        )
        return request


def static_file(name: str) -> bytes:
    return Path(str(finders.find(name))).read_bytes()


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
