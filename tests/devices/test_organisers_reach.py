"""Over every route: an organiser can do in their campaign what the owner can, and nothing outside it."""

import re
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import lxml.html
import pytest
from django.contrib import admin
from django.db import transaction
from django.urls import resolve, reverse

from league.backups.reader import Archive
from league.backups.restore import restore
from league.backups.snapshots import take
from league.journal.queries.schema import campaign_tables, links_of, rows_of
from league.models import Campaign, Photo, Placement
from league.sharing.views import downloads
from league.web.access import Role
from tests.cast import Group
from tests.devices.neighbour import (
    THEIR_ID,
    THEIR_PHOTO,
    THEIR_SESSION,
    THEIR_WORD,
    every_row,
    neighbour,
    tells_of_neighbour,
)
from tests.devices.roles import LEAST_ROLES
from tests.devices.test_access import CAMPAIGN, OPEN_TO_ALL, address, is_turned_away
from tests.web.crawling import crawl, is_page
from tests.web.routes import walk

# Adding to this keeps a campaign's page from its organiser. Only what reaches beyond it belongs here.
THE_OWNERS = {"card-set/campaign/", "devices/<int:device_id>/organiser/"}
LISTS = [f"/admin/league/{model._meta.model_name}/" for model in admin.site._registry]
STORIES = Path(__file__).parents[1] / "releases" / "0.2.0" / "everything.ringside"


@pytest.fixture
def night(night, settings, tmp_path):
    settings.RINGSIDE_DATA = tmp_path
    night.stick("Merch", "Rex")
    night.match("Rex", "Ox")
    return night


@pytest.fixture
def organiser(night, organiser_client):
    return organiser_client(night, "Ana")


@pytest.fixture
def other(night, organiser):
    """A release's frozen campaign has a row of nearly every kind. None of them may change."""
    with STORIES.open("rb") as file:
        story, _ = Archive(file, "it").checked()
        (campaign,) = restore([story], source="it").campaigns
    other = neighbour(Group(campaign))
    before = every_row(THEIR_ID), Campaign.objects.count()
    yield other
    assert (every_row(THEIR_ID), Campaign.objects.count()) == before


@contextmanager
def taken_back():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def links_to_neighbour(campaign):
    """The columns in which its rows point at another campaign's."""
    found = []
    for table, model in campaign_tables().items():
        for column, target in links_of(model).items():
            theirs = rows_of(target, THEIR_ID).values("pk")
            if rows_of(model, campaign.pk).filter(**{f"{column}__in": theirs}).exists():
                found.append((table, column))
    return found


def with_their_ids(route, campaign):
    """Addresses in the campaign, in which each id in turn, and then all of them, are the neighbour's."""
    route = route.replace("<slug:digest>", THEIR_PHOTO)
    blanks = re.findall(r"<(?:int|path):\w+>", route.removeprefix(CAMPAIGN))
    for chosen in (*([blank] for blank in blanks), blanks):
        filled = route
        for blank in chosen:
            filled = filled.replace(blank, str(THEIR_SESSION if blank == "<int:number>" else THEIR_ID))
        yield address(filled, campaign)


def test_only_what_reaches_beyond_a_campaign_is_kept_from_its_organiser():
    assert {route for route, roles in LEAST_ROLES.items() if Role.OWNER in roles} == THE_OWNERS


def test_every_address_of_the_server_or_of_another_campaign_turns_an_organiser_away(organiser, other):
    routes = [route for route, _ in walk() if route not in OPEN_TO_ALL]
    own_admin = ("/admin/", "/admin/<app_label>/")
    closed = [route for route in routes if route not in own_admin and not route.startswith(tuple(LISTS))]
    urls = [address(route, other.campaign) for route in closed]
    urls.append("/admin/autocomplete/?app_label=league&model_name=placement&field_name=sticker")
    asked = [(method, url) for url in urls for method in ("GET", "POST")]
    assert [pair for pair in asked if not is_turned_away(organiser.generic(*pair))] == []


@pytest.mark.sweep
def test_every_address_of_the_campaign_answers_an_organiser_as_it_does_the_owner(
    night, organiser, owner_client, monkeypatch
):
    # The ZIP's pages take seconds, and are drawn as for a spectator whoever asks.
    monkeypatch.setattr(downloads, "publish", lambda campaign, add: None)
    routes = [CAMPAIGN + route for route in LEAST_ROLES.keys() - THE_OWNERS - {"devices/this/"}]
    routes += [route for route, _ in walk() if route.startswith(tuple(LISTS))]
    # The first device is the organiser's own, which only the owner can remove.
    routes = [route.replace("<int:device_id>", "0") for route in routes]
    different = []
    for url in (address(route, night.campaign) for route in routes):
        for method in ("GET", "POST"):
            statuses = set()
            for client in (organiser, owner_client):
                with taken_back():
                    statuses.add(client.generic(method, url).status_code)
            if len(statuses) > 1:
                different.append((method, url, statuses))
    assert different == []


@pytest.mark.sweep
def test_another_campaigns_ids_in_an_address_lead_nowhere(night, organiser, other):
    routes = [route for route, _ in walk() if route.startswith((CAMPAIGN, *LISTS))]
    routes = [route for route in routes if "<" in route.removeprefix(CAMPAIGN)]
    urls = {url for route in routes for url in with_their_ids(route, night.campaign)}
    night.switch(assistant=True, plot_hands=True)
    told = []
    for url in sorted(urls):
        for ask in (organiser.get, organiser.post):
            if tells_of_neighbour(ask(url, {"reason": "Because"}, follow=True)):
                told.append(url)
    assert told == []
    assert links_to_neighbour(night.campaign) == []
    assert Photo.live.filter(digest=THEIR_PHOTO).exists()
    assert organiser.get(night.url("photo-file", THEIR_PHOTO)).status_code == 404


def filled_in(form):
    """Its fields as a person might send them, and the names of those that can hold an id."""
    fields, numeric = {}, set()
    for field in form.xpath(".//*[@name]"):
        name = field.get("name")
        values = field.xpath("./descendant::option/@value") or [field.get("value") or field.text or ""]
        if any(value.isdigit() for value in values) and field.get("type") not in ("number", "text"):
            numeric.add(name)
        if field.get("checked") is not None or not fields.get(name):
            fields[name] = next(filter(None, values), "Because" if name == "reason" else "")
    return fields, numeric - {"based_on"}


@pytest.mark.sweep
@pytest.mark.parametrize("assistant", [False, True])
def test_another_campaigns_ids_in_a_form_or_a_query_lead_nowhere(night, organiser, other, assistant):
    night.switch(assistant=assistant, plot_hands=assistant)
    # Following every link also shows that none leads to a page that the organiser may not open.
    pages = dict(crawl(organiser, night.url("table")))
    assert [url for url, page in pages.items() if tells_of_neighbour(page)] == []
    attempts = {}
    for url, page in filter(lambda pair: is_page(pair[1]), pages.items()):
        path, query = urlsplit(url).path, parse_qs(urlsplit(url).query)
        for name in [name for name, values in query.items() if values[0].isdigit()]:
            attempts[resolve(path).route, "get", name] = path, query
        for form in lxml.html.fromstring(page.text).forms:
            action, (fields, numeric) = urlsplit(form.action or url).path, filled_in(form)
            for name in numeric:
                attempts[resolve(action).route, form.method.lower(), name] = action, fields
    if assistant:
        attempts = {key: value for key, value in attempts.items() if "/table/" in key[0]}
    assert len(attempts) > 10
    told, theirs = [], every_row(THEIR_ID)
    for (route, method, name), (path, fields) in attempts.items():
        with taken_back():
            revisions = list(Campaign.objects.values_list("revision"))
            answer = getattr(organiser, method)(path, fields | {name: THEIR_ID}, follow=True)
            if tells_of_neighbour(answer):
                told.append((route, name))
            if list(Campaign.objects.values_list("revision")) != revisions:
                assert (every_row(THEIR_ID), links_to_neighbour(night.campaign)) == (theirs, []), route
    assert told == []


def test_the_admin_lists_searches_and_filters_only_the_organisers_campaign(night, organiser, other):
    queries = ({}, {"campaign__id__exact": "all"}, {"q": "y"}, {"id__gte": THEIR_ID}, {"campaign": THEIR_ID})
    for model, url in zip(admin.site._registry, LISTS, strict=True):
        assert model.objects.filter(pk=THEIR_ID, campaign=THEIR_ID).exists()
        assert organiser.get(url).context["cl"].result_count
        for query in queries:
            page = organiser.get(url, query, follow=True)
            assert not tells_of_neighbour(page)
            assert f"session__number={THEIR_SESSION}" not in page.text
        there, missing = (organiser.get(url, {"campaign__id__exact": pk}) for pk in (THEIR_ID, 999_999))
        assert (there.status_code, there.content) == (403, missing.content)
        organiser.post(url, {"action": "delete_selected", "_selected_action": THEIR_ID, "post": "yes"})
    assert not tells_of_neighbour(organiser.get("/admin/"))


def test_an_organiser_corrects_a_placement_but_not_with_another_campaigns_rows(night, organiser, other):
    placed = Placement.live.get(campaign=night.campaign)
    url = reverse("admin:league_placement_change", args=[placed.pk])
    moved = {"sticker": placed.sticker_id, "card": night.card("Ox").id, "reason": "Wrong card"}
    for field in ("sticker", "card"):
        refused = organiser.post(url, moved | {field: THEIR_ID})
        assert (refused.status_code, tells_of_neighbour(refused)) == (422, False)
    assert "Merch" in organiser.post(url, moved, follow=True).context["last_entry"].summary
    assert [sticker.name for sticker in night.card("Ox").stickers] == ["Merch"]


def test_a_new_name_is_refused_without_naming_the_campaign_that_has_it(night, organiser, other):
    refused = organiser.post(night.url("rename"), {"name": other.campaign.name.upper()})
    assert "cannot be used on this server" in refused.text
    assert THEIR_WORD not in refused.text


def test_an_organiser_is_offered_no_snapshot_of_another_campaign_or_of_the_server(night, organiser, other):
    own = take("round", campaign_id=night.campaign.pk).stem
    others = [take("round", campaign_id=THEIR_ID).stem, take("upgrade").stem]
    page = organiser.get(night.url("campaign-backups")).text
    assert [name in page for name in (own, *others)] == [True, False, False]
    for name in others:
        assert organiser.post(night.url("campaign-snapshot", name)).status_code == 404
    night.pay("Cy", 7)
    organiser.post(night.url("campaign-snapshot", own))
    assert night.cash()["Cy"] == 0
