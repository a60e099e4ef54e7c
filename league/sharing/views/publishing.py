"""The whole record book as files, found by following a spectator's links from the front."""

import posixpath
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from urllib.parse import parse_qsl, urlencode, urljoin, urlsplit

from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.contrib.staticfiles import finders
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.urls import ResolverMatch, is_valid_path, resolve, reverse
from django.utils.text import slugify

from league.journal.queries.schema import one_moment
from league.models import Campaign
from league.record_book.queries.opening import pin_book
from league.sharing.views.markup import Page, css_urls
from league.sharing.work_queue import WorkQueue
from league.web.access import SPECTATOR_NAME, Role, Visit

# Whatever a spectator may read under these is published, so a new page needs no line here.
_PUBLISHED_FOLDERS = (
    *("cards/", "galaxy/games/", "masks/", "photos/", "players/"),
    *("records/", "roster/", "seasons/", "sessions/", "titles/"),
)
# These need a server, or are for entering the records somewhere else.
_LEFT_OUT_ROUTES = {"search", "book-zip", "ceremony", "session-sheet", "galaxy-sheet"}
# Plot cards are named only once they have been played.
_LEFT_OUT_PATHS = {"roster/plots/"}
# The font may be passed on only with its licence.
_FONT_LICENCE = "fonts/OFL.txt"


def publish(
    campaign: Campaign,
    write: Callable[[str, bytes], None],
    progress: Callable[[int, int], None] = lambda done, found: None,
    *,
    allow_indexing: bool = False,
    two_processes: bool = False,
) -> None:
    """Hands each file to `write`. They all show one moment, and no save has to wait."""
    with one_moment():
        campaign = Campaign.objects.get(pk=campaign.pk)
        edition = _Edition(campaign.pk, campaign.mark, campaign.revision, allow_indexing)
        press = _Press(edition)
        queue = WorkQueue(press.draw, partial(_draw_elsewhere, edition) if two_processes else None)
        queue.waiting += press.first_items()
        found = {item.name for item in queue.waiting}
        with closing(queue):
            for done, file in enumerate(queue.results(), start=1):
                write(file.name, file.content)
                for item in file.leads_to:
                    if item.name not in found:
                        found.add(item.name)
                        queue.waiting.append(item)
                progress(done, len(found))


@dataclass(frozen=True)
class Item:
    """One file of the book."""

    name: str
    path: str
    query: str = ""
    is_static: bool = False


def item_at(address: str, *, home: str) -> Item | None:
    """The file for an address, or None if the book does without it.

    `home` is the address of the campaign's front page.
    """
    _, host, path, query, _ = urlsplit(address)
    if host:
        return None
    if path.startswith(settings.STATIC_URL):
        within = path.removeprefix(settings.STATIC_URL)
        return Item(f"static/{within}", within, is_static=True)
    if (route := _published_route(path, home)) is None:
        return None
    if route.url_name == "head-to-head" and route.kwargs["card_id"] > route.kwargs["other_id"]:
        # The same meetings from the other corner.
        campaign_id, one, other = route.kwargs.values()
        mirrored = reverse("head-to-head", args=[campaign_id, other, one])
        return item_at(f"{mirrored}?{query}", home=home)
    asked = sorted(pair for pair in parse_qsl(query) if not _is_idle(*pair))
    return Item(_file_name(path.removeprefix(home), asked), path, urlencode(asked))


def _published_route(path: str, home: str) -> ResolverMatch | None:
    within = path.removeprefix(home)
    if not path.startswith(home) or within in _LEFT_OUT_PATHS:
        return None
    if within and not within.startswith(_PUBLISHED_FOLDERS):
        return None
    route = is_valid_path(path)
    if not route or route.url_name in _LEFT_OUT_ROUTES:
        return None
    least_role = getattr(route.func, "roles", {}).get("GET")
    return route if least_role is Role.SPECTATOR else None


def _is_idle(parameter: str, value: str) -> bool:
    """Whether it changes nothing that a file could show."""
    return parameter in ("next", "download") or (parameter, value) == ("page", "1")


def _file_name(within: str, asked: list[tuple[str, str]]) -> str:
    """`cards/7/v/9/?page=2` is `cards/7-v-9-page-2.html`, so only index.html is at the top."""
    stem, suffix = posixpath.splitext(within)
    folder, *parts = stem.strip("/").split("/")
    for parameter, value in asked:
        parts += [slugify(parameter), slugify(value)]
    return posixpath.join(folder, ("-".join(parts) or "index") + (suffix or ".html"))


class Spectator:
    """Opens pages with no server. Use one inside the `one_moment` that read its campaign."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.home = reverse("home", args=[campaign.pk])
        pin_book(self.campaign)

    def open(self, item: Item) -> tuple[Item, HttpResponse]:
        """Where it led, and what was there."""
        request, route = self._request(item), resolve(item.path)
        arguments = dict(route.kwargs)
        del arguments["campaign_id"]
        # Without its view decorator: `item_at` has found it open to spectators.
        view = vars(route.func)["__wrapped__"]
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


@dataclass(frozen=True)
class _Edition:
    """Which book is being made, for both processes to agree on."""

    campaign_id: int
    mark: str
    revision: int
    allow_indexing: bool


@dataclass(frozen=True)
class _File:
    name: str
    content: bytes
    # Of what it links to, all that its process had not met before.
    leads_to: list[Item]


class _Press:
    """Draws the book's files. Use one inside `one_moment`."""

    def __init__(self, edition: _Edition) -> None:
        self.spectator = Spectator(Campaign.objects.get(pk=edition.campaign_id))
        self._allow_indexing = edition.allow_indexing
        self._file_names: dict[str, str | None] = {}
        self._newly_met: list[Item] = []

    def first_items(self) -> list[Item]:
        """Every other file is reached from these."""
        self._file_for(self.spectator.home)
        self._file_for(settings.STATIC_URL + _FONT_LICENCE)
        return self._newly_met

    def draw(self, item: Item) -> _File:
        self._newly_met = []
        return _File(item.name, self._content(item), self._newly_met)

    def _content(self, item: Item) -> bytes:
        if item.is_static:
            return self._static_content(item)
        source, response = self.spectator.open(item)
        is_page = response["Content-Type"].startswith("text/html")
        if not is_page or "Content-Disposition" in response:
            return response.content
        up = "../" if posixpath.dirname(item.name) else ""
        relink = cache(partial(self._relative, up=up, drawn_at=source.path))
        page = Page(response.content)
        if not self._allow_indexing:
            page.turn_search_engines_away()
        return page.without_a_server(link=relink, resource=relink)

    def _static_content(self, item: Item) -> bytes:
        content = static_file(item.path)
        if item.name.endswith(".css"):
            for address in css_urls(content.decode()):
                self._file_for(urljoin(settings.STATIC_URL + item.path, address))
        return content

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
            item = item_at(address, home=self.spectator.home)
            self._file_names[address] = item.name if item else None
            if item:
                self._newly_met.append(item)
        return self._file_names[address]


_press_of_the_second_process = cache(_Press)


def _draw_elsewhere(edition: _Edition, items: list[Item]) -> list[_File]:
    """Fails after a save, when only the first process can still see the edition's moment."""
    with one_moment():
        Campaign.objects.get(pk=edition.campaign_id, mark=edition.mark, revision=edition.revision)
        press = _press_of_the_second_process(edition)
        return [press.draw(item) for item in items]
