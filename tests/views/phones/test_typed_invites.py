import pytest

from league.views.sign_in import OWNER_TOKEN_VARIABLE
from tests.invites import join_link, watch_link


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
