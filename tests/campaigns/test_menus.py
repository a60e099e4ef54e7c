"""How many entries the menus have, that no page is lost, and how far the usual errands are."""

import datetime
from urllib.parse import urljoin, urlsplit

import pytest
from django.urls import resolve
from lxml import html

from league.assisted import urls as assisted_urls
from league.galaxy.actions import SetUp, start_game
from league.journal.queries.order import latest_session
from league.seasons.actions import end_season
from tests.cast import FIRST_NIGHT
from tests.web.crawling import crawl, is_page
from tests.web.routes import walk

MOST_ENTRIES = 30
# Offered only in a state that `states` does not reach. Their own subjects' tests tap them.
AT_THEIR_MOMENT = {
    *("galaxy-game", "galaxy-print", "goal-verdict", "match-unasked", "photo-file", "reward"),
    *("seasons-stop", "seat-move", "session-piles", "session-swap", "starter-effects"),
    *("call-out-withdraw", "next-show-calendar", "computer-enter", "computer-go-on"),
    # The owner has the server's own pages in place of these.
    *("campaign-restore", "campaign-snapshot"),
}
# A line of any menu, or of a tab's own navigation. Nights and cards are contents, not entries.
ENTRY = (
    "//main//*[contains(concat(' ', @class, ' '), ' menu ') or self::nav]"
    "[not(preceding-sibling::h3[@id='list'])]//*[self::a or self::button]"
    " | //main//dialog//a | //main//*[@class='keep']"
)


def entries(client, address):
    """Each by where it leads, so that two ways to one deck are one entry."""
    page = html.fromstring(client.get(address).text)
    return {one.get("href") or one.get("form") or one.get("class") for one in page.xpath(ENTRY)}


def menus(client, group):
    decks = [entries(client, group.url("deck", slug)) for slug in ("wrestlers", "stickers")]
    return {
        "Tonight": entries(client, group.url("table")),
        "Titles": entries(client, group.url("titles")),
        "Cards": set().union(*decks),
        "Records": entries(client, group.url("records")),
        "More": entries(client, group.url("settings")),
    }


def two_seasons(night):
    night.match("Rex", "Ox", event="Rumble", dice=4)
    night.challenge("Ana", "Bo", 1, accepted=True)
    night.stick("Chair", "Rex")
    night.end()
    end_season(night.stamp(), after=latest_session(night.campaign).pk, name="One", next_name="Two")


def states(group):
    """Takes the campaign through its life, and names each stage."""
    yield "new"
    group.usual_night()
    yield "round 1"
    two_seasons(group)
    yield "between nights"
    start_game(group.stamp(), set_up=SetUp(FIRST_NIGHT, ["Ana", "Bo"]))
    group.switch(assistant=True).start("Ana", "Bo", "Cy", date=FIRST_NIGHT + datetime.timedelta(7))
    yield "the draft"
    group.next_round()
    yield "with the dice"
    group.switch(assistant=False, results_only=True)
    yield "for results only"


def test_nobody_ever_meets_more_than_30_entries(group, owner_client, player_client, spectator_client):
    clients = [owner_client, player_client(group, "Ana"), spectator_client(group)]
    for state in states(group):
        for client in clients:
            counts = {tab: len(found) for tab, found in menus(client, group).items()}
            assert sum(counts.values()) <= MOST_ENTRIES, (state, counts)
            assert min(counts["Cards"], counts["Records"], counts["More"]) >= 2


def test_an_entry_shows_only_when_it_applies(group, owner_client):
    assert group.url("standings") not in entries(owner_client, group.url("records"))
    group.start("Ana", "Bo")
    assert "No contest" not in owner_client.get(group.url("table")).text
    assert group.url("player-leaves") not in owner_client.get(group.url("players")).text
    assert "Booking board" not in owner_client.get(group.url("campaign-settings")).text
    group.switch(assistant=True)
    assert "Booking board" in owner_client.get(group.url("campaign-settings")).text


def within_three_taps(client, group):
    """The names of the routes that near to Tonight. Opening Actions is a tap."""
    taps, waiting = {group.url("table"): 0}, [group.url("table")]
    opened = set()
    while waiting:
        address = waiting.pop(waiting.index(min(waiting, key=taps.get)))
        if taps[address] >= 3 or route_name(address) in opened:
            continue
        opened.add(route_name(address))
        for link in html.fromstring(client.get(address).text).xpath("//a[starts-with(@href, '/c/')]"):
            target = urljoin(address, link.get("href"))
            cost = taps[address] + 1 + len(link.xpath("ancestor::dialog | ancestor::details[not(@open)]"))
            if cost < taps.get(target, 4):
                taps[target] = cost
                if link.get("hx-boost") != "false" and not link.xpath("ancestor::*[@hx-boost='false']"):
                    waiting.append(target)
    return set(map(route_name, taps))


def route_name(address):
    return resolve(urlsplit(address).path).url_name


@pytest.mark.parametrize("ended", [False, True], ids=["during a night", "between nights"])
def test_the_usual_errands_are_within_three_taps_of_tonight(night, owner_client, ended):
    night.match("Rex", "Ox")
    if ended:
        night.end()
    assert {"match-correct", "session-print", "backup", "place-sticker"} <= within_three_taps(
        owner_client, night
    )


def offered_in(client, group):
    """The routes that any page links or posts to, following links from Tonight."""
    offered = set()
    for address, page in crawl(client, group.url("table")):
        offered.add(route_name(address))
        if is_page(page):
            offered |= routes_on(page)
    return offered


def routes_on(page):
    return set(map(route_name, html.fromstring(page.text).xpath("//@*[starts-with(., '/c/')]")))


@pytest.mark.sweep
def test_every_page_can_be_reached_from_tonight(group, owner_client, player_client):
    offered = routes_on(player_client(group, "Ana").get(group.url("settings")))
    for state in states(group):
        if state in ("between nights", "for results only"):
            offered |= offered_in(owner_client, group)
        for name in ("table", "players", "galaxy"):
            offered |= routes_on(owner_client.get(group.url(name), follow=True))
    # The assistant's steps follow one another at the table, where its own tests play them.
    steps = {pattern.name for pattern in assisted_urls.campaign} - {"plots"}
    routes = {pattern.name for route, pattern in walk() if route.startswith("/c/")}
    assert routes - steps - AT_THEIR_MOMENT - offered == set()
