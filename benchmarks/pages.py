"""Pages and saves through the whole middleware.

Times are also given in floors: the time of a bare signed-in view in the same run.
"""

import gzip
import time
from collections import Counter, defaultdict
from collections.abc import Callable
from random import Random
from statistics import median
from typing import Any
from urllib.parse import urlencode, urljoin

from django.conf import settings
from django.db import connection
from django.http import HttpResponse
from django.test import Client, RequestFactory
from django.urls import include, path, reverse
from lxml import etree

from benchmarks.campaigns import result_form
from companion.wsgi import application
from league.assisted.actions.pending import begin_match
from league.assisted.proposals.pending import read_pending
from league.campaigns.actions import set_switches
from league.corrections.actions.undo import undo
from league.devices.owner_links import owner
from league.journal.actions.entries import Stamp, new_token
from league.models import Campaign, Entry, Match, PendingMatch, Session
from league.notes.actions import set_notes
from league.sharing.views.markup import css_urls
from league.table.queries.pending import pending_of
from league.table.queries.table import load_scene, open_table

urlpatterns = [path("floor/", lambda request: HttpResponse()), path("", include("companion.urls"))]

_WARM_UP, _TURNS = 3, 40
_HEADERS = {"host": "localhost", "accept-encoding": "gzip"}
_FETCHED_WITH_A_PAGE = "//script/@src | //link[@rel='stylesheet' or @rel='icon']/@href"


class Stopwatch:
    """Calls the WSGI application itself, as the test client's work would swell the floor."""

    def __init__(self, client: Client) -> None:
        self.seconds: dict[str, list[float]] = defaultdict(list)
        self.queries: Counter[str] = Counter()
        client.get(reverse("campaigns"))
        csrf = client.cookies[settings.CSRF_COOKIE_NAME].value
        self._requests = RequestFactory(headers={**_HEADERS, "x-csrftoken": csrf})
        self._requests.cookies = client.cookies

    def time(self, name: str, address: str, form: dict[str, Any] | None = None) -> None:
        if form:
            request = self._requests.post(address, urlencode(form), "application/x-www-form-urlencoded")
        else:
            request = self._requests.get(address)
        asked = []

        def count(execute: Callable[..., Any], sql: str, *rest: Any) -> Any:
            asked.append(sql)
            return execute(sql, *rest)

        with connection.execute_wrapper(count):
            began = time.perf_counter()
            response: Any = application(request.environ, lambda *status_and_headers: print)
            response.close()
            self.seconds[name].append(time.perf_counter() - began)
        assert response.status_code == (302 if form else 200), (name, response.status_code)
        if len(self.seconds[name]) > _WARM_UP:
            self.queries[name] = max(self.queries[name], len(asked))

    def report(self) -> None:
        floor = median(self.seconds["floor"][_WARM_UP:])
        for name, seconds in self.seconds.items():
            typical = median(seconds[_WARM_UP:])
            figures = f"{typical * 1000:7.1f} ms{typical / floor:7.1f} floors"
            print(f"  {name:46}{figures}{self.queries[name]:4} queries")


def main() -> None:
    settings.ROOT_URLCONF = __name__
    client = Client(headers=_HEADERS)
    client.force_login(owner())
    campaign, watch = Campaign.objects.get(), Stopwatch(client)

    def url(name: str, *arguments: int) -> str:
        return reverse(name, args=[campaign.pk, *arguments])

    scene = load_scene(campaign)
    assert scene.table
    busiest = Counter(Match.live.values_list("red_id", flat=True)).most_common()
    ended = list(Session.live.filter(ended=True).order_by("-number"))

    def record_pages(choice: int) -> dict[str, str]:
        """With 0, of the busiest wrestler and the last night. Each higher choice has others."""
        wrestler_id, _ = busiest[choice % len(busiest)]
        return {
            "title history": url("title", scene.belts[choice % len(scene.belts)].id),
            "wrestler page": url("card", wrestler_id),
            "session standings": url("session", ended[choice % len(ended)].number),
            "campaign standings": url("standings"),
            "campaign home": url("home"),
        }

    records = record_pages(0)
    for turn in range(_WARM_UP + _TURNS):
        for _ in range(3):
            watch.time("floor", "/floor/")
        form = {**result_form(scene.table, turn), "token": new_token(), "based_on": campaign.revision}
        form |= {"chips_shown": "on"}
        watch.time("saving a match", url("match"), form)
        watch.time("table screen, just after the save", url("table"))
        watch.time("scorebook preview, just after the save", f"{url('match-preview')}?{urlencode(form)}")
        watch.time("big screen, just after the save", url("big-screen"))
        watch.time("unchanged poll", url("revision"))
        # Whichever record page is opened first after a save pays for what they all share.
        # It is of a wrestler or a night that nobody has looked at yet.
        lap, place = divmod(turn, len(records))
        first, address = list(record_pages(1 + lap).items())[place]
        watch.time(f"{first}, first after a save", address)
        for name, address in records.items():
            client.get(address)
            watch.time(name, address)
        undo(campaign, Entry.objects.filter(kind="match").latest("id").pk)
    _time_whole_readings(watch, campaign, records | {"big screen": url("big-screen")})
    set_switches(campaign, assistant=True)
    client.post(url("reveal"), {"shuffle": ""})
    for _ in range(_WARM_UP + _TURNS):
        watch.time("table screen with the assistant", url("table"))
    undo(campaign, Entry.objects.filter(kind="reveal").latest("id").pk)
    _time_a_pending_match(watch, campaign)
    set_switches(campaign, assistant=False)
    for _ in range(_WARM_UP + 3):
        watch.time("tables.zip", url("book-tables-zip"))
    watch.report()
    print(f"  {'first visit to the table':46}{_transferred(client, url('table'), set()) / 1000:7.1f} kB")


def _time_whole_readings(watch: Stopwatch, campaign: Campaign, pages: dict[str, str]) -> None:
    """A change to the past, like the start of a night, has the earlier nights read again."""
    session = Session.live.earliest("number")
    for name, address in pages.items():
        for _ in range(_WARM_UP + 3):
            stamp = Stamp(campaign, "Benchmark")
            entry = set_notes(stamp, topic=session, notes={"show_name": "Renamed"})
            watch.time(f"{name}, after changing the past", address)
            undo(campaign, entry.pk)


def _time_a_pending_match(watch: Stopwatch, campaign: Campaign) -> None:
    """A different match each turn, so that a typical share of them has cards with effects."""
    address, table, rng = reverse("table", args=[campaign.pk]), open_table(campaign), Random(1)
    assert table
    for turn in range(_WARM_UP + _TURNS):
        form, cards = result_form(table, turn), table.catalogue.cards
        pending = begin_match(table, event=cards[form["event"]], players=[])
        watch.time("picking wrestlers", address)
        rows = PendingMatch.objects.filter(pk=pending.row.pk)
        rows.update(red=form["winner"], blue=form["loser"])
        watch.time("tale of the tape", address)
        match = read_pending(table, pending_of(table, rows.get(), pending.event))
        match = match.with_throws(match.rolled_on(rng))
        while match.state.can_be_answered:
            match = match.with_throws(match.let_stand(rng))
        rows.update(throws=match.throws.stored())
        watch.time("reviewing a rolled match", address)
        rows.delete()


def _transferred(client: Client, address: str, fetched: set[str]) -> int:
    """The bytes of a page, and of all that a browser would fetch for it."""
    # English needs only the first of the two font files.
    if address in fetched or "latin-ext" in address:
        return 0
    fetched.add(address)
    response = client.get(address)
    body = response.getvalue()
    content = gzip.decompress(body) if response.get("Content-Encoding") == "gzip" else body
    links = []
    if address.endswith(".css"):
        links = css_urls(content.decode())
    elif address.endswith("/"):
        links = etree.HTML(content).xpath(_FETCHED_WITH_A_PAGE)
    return len(body) + sum(_transferred(client, urljoin(address, link), fetched) for link in links)
