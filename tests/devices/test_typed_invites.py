import pytest

from league.devices.owner_links import OWNER_TOKEN_VARIABLE
from league.models import Device
from tests.devices.invites import join_link, watch_link


@pytest.mark.parametrize(
    "typed", ["http://192.168.1.20:8000{link}", "Join us: {LINK} !", " {CODE} ", "{code}/"]
)
def test_an_invite_can_be_typed_or_pasted(group, client, typed):
    link = join_link(group.campaign)
    code = link.split("/")[2]
    text = typed.format(link=link, LINK=link.upper(), code=code, CODE=code.upper())
    assert 'action="/join/"' in client.get("/", follow=True).text
    assert client.get("/join/", {"invite": text}, follow=True).context["inviting"] == group.campaign


def test_so_can_the_spectators_link_and_the_owners(group, client, monkeypatch):
    monkeypatch.setenv(OWNER_TOKEN_VARIABLE, "Print-ed_1")
    client.get("/join/", {"invite": watch_link(group.campaign)}, follow=True)
    assert client.get(group.url("big-screen")).status_code == 200
    client.get("/join/", {"invite": "localhost/sign-in/Print-ed_1/"}, follow=True)
    assert client.get(group.url("sheets")).status_code == 200


@pytest.mark.parametrize(
    ("typed", "why"), [("", "not an invite"), ("//x.example/", "not an invite"), ("abc", "no longer works")]
)
def test_anything_else_is_turned_away(group, client, typed, why):
    page = client.get("/join/", {"invite": typed}, follow=True)
    assert page.status_code == 403 and why in page.text


def test_the_spectators_code_works_without_its_link_and_gives_no_seat(group, client):
    code = watch_link(group.campaign).split("/")[2]
    page = client.get("/join/", {"invite": code.upper()}, follow=True)
    assert page.redirect_chain[-1][0] == group.url("big-screen")
    assert Device.objects.get().player is None


@pytest.mark.parametrize("typed", ["abc", "laptop:8000/watch/abc", "a?b"])
def test_a_mistyped_invite_comes_back_to_be_put_right(group, client, typed):
    page = client.get("/join/", {"invite": typed}, follow=True).text
    assert "<details open>" in page and f'name="invite" value="{typed}"' in page
