"""Who may use each route."""

import re
import uuid

import pytest
from django.test import Client
from django.urls import resolve

from league.models import Campaign, Entry
from league.web.access import Role
from tests.cast import Group
from tests.devices.roles import LEAST_ROLES
from tests.web.routes import walk

# Adding to this opens a route to the whole network.
OPEN_TO_ALL = {
    "/",
    "/admin/login/",
    "/health/",
    "/join/",
    "/join/<str:code>/",
    "/load-afresh/",
    "/manifest.webmanifest",
    "/offline/",
    "/scripts.js",
    "/service-worker.js",
    "/sign-in/",
    "/sign-in/<str:token>/",
    "/waiting/",
    "/watch/<str:code>/",
}
CAMPAIGN = "/c/<int:campaign_id>/"
METHODS = ("GET", "POST", "PUT", "DELETE")


def address(route, campaign):
    samples = {"int:campaign_id": campaign.pk, "slug:slug": "wrestlers", "app_label": "league"}

    def sample(part):
        return str(samples.get(part[1], uuid.UUID(int=1) if part[1].startswith("uuid:") else 1))

    return re.sub(r"<([^>]+)>", sample, route)


def campaign_routes(campaign):
    return [(address(CAMPAIGN + route, campaign), roles) for route, roles in LEAST_ROLES.items()]


def is_turned_away(response):
    return response.status_code in (403, 405) or response.get("Location", "").startswith(
        ("/sign-in/", "/admin/login/")
    )


def revisions():
    return list(Campaign.objects.order_by("id").values_list("revision", flat=True))


def test_every_campaign_route_asks_for_the_roles_in_the_table(group):
    routes = (route for route, _ in walk() if route.startswith(CAMPAIGN))
    asked = {route: resolve(address(route, group.campaign)).func.roles for route in routes}
    assert asked == {
        CAMPAIGN + route: {"GET": get, "POST": post} for route, (get, post) in LEAST_ROLES.items()
    }


def test_only_the_ways_in_are_open_to_all():
    unguarded = {route for route, path in walk() if not getattr(path.callback, "login_required", True)}
    assert {route for route in unguarded if not route.startswith(CAMPAIGN)} == OPEN_TO_ALL


@pytest.mark.parametrize("who", ["stranger", "player elsewhere", "spectator elsewhere"])
def test_nobody_reads_or_writes_what_they_were_not_let_into(who, night, player_client, spectator_client):
    other = Group.with_cast("Tuesday")
    client = {
        "stranger": Client,
        "player elsewhere": lambda: player_client(other, "Ana"),
        "spectator elsewhere": lambda: spectator_client(other),
    }[who]()
    before = revisions()
    urls = [address(route, night.campaign) for route, _ in walk() if route not in OPEN_TO_ALL]
    let_in = [(m, url) for url in urls for m in METHODS if not is_turned_away(client.generic(m, url))]
    assert let_in == []
    assert revisions() == before


@pytest.mark.parametrize("role", [Role.SPECTATOR, Role.PLAYER, Role.ORGANISER])
def test_a_guest_is_refused_whatever_is_above_their_role(
    role, night, player_client, spectator_client, organiser_client
):
    client = {
        Role.SPECTATOR: lambda: spectator_client(night),
        Role.PLAYER: lambda: player_client(night, "Ana"),
        Role.ORGANISER: lambda: organiser_client(night, "Ana"),
    }[role]()
    before = revisions()
    above = [
        (method, url)
        for url, (get, post) in campaign_routes(night.campaign)
        for method in METHODS
        if (get if method == "GET" else post) > role
    ]
    assert [(m, url) for m, url in above if client.generic(m, url).status_code not in (403, 405)] == []
    assert revisions() == before


def test_no_page_that_a_spectator_can_open_changes_the_records(night, spectator_client):
    client = spectator_client(night)
    before = revisions()
    statuses = {url: client.get(url).status_code for url, _ in campaign_routes(night.campaign)}
    assert statuses[night.url("titles")] == 200
    assert revisions() == before


def test_an_id_from_another_campaign_leads_nowhere(night, player_client):
    other = Group.with_cast("Tuesday")
    client = player_client(other, "Dee")
    entry = night.pay("Ana", 5)
    client.post(other.url("undo", entry.pk))
    assert not Entry.objects.get(pk=entry.pk).voided
    assert client.get(other.url("card", night.card("Rex").id)).status_code == 404
    assert client.get(other.url("title", night.belt("World").id)).status_code == 404


def test_a_stranger_cannot_tell_which_campaigns_exist(group, client):
    for page in ("table/", "revision/"):
        there, missing = (client.get(f"/c/{pk}/{page}") for pk in (group.campaign.pk, 999_999))
        assert (there.status_code, there.content) == (missing.status_code, missing.content)


def test_an_unknown_host_is_refused(owner_client):
    assert owner_client.get("/campaigns/", headers={"Host": "elsewhere.example"}).status_code == 400


def test_pages_forbid_inline_and_third_party_script(client, db):
    policy = client.get("/sign-in/")["Content-Security-Policy"]
    assert policy.startswith("default-src 'self';")
    assert "script-src" not in policy
    assert "unsafe" not in policy


def test_a_form_from_another_data_folders_campaign_is_not_saved(night, owner_client):
    before = revisions()
    marked = owner_client.post(night.url("next-round"), headers={"Ringside-Campaign": "another"})
    ahead = owner_client.post(night.url("next-round"), {"based_on": 10_000}, follow=True)
    assert "was for another campaign" in marked.text
    assert "other records than these" in ahead.text
    assert revisions() == before
