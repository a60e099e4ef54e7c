"""Which of the site's addresses belong in a published book, and the file that each becomes."""

import posixpath
from dataclasses import dataclass
from urllib.parse import parse_qsl, urlencode, urlsplit

from django.conf import settings
from django.urls import Resolver404, ResolverMatch, resolve, reverse
from django.utils.text import slugify

from league.views.access import Role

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
