import pytest
from django.db.models import F

from companion.middleware import MOST_GUESSES, WINDOW
from companion.models import Guess
from league.devices.owner_links import owner, start_token
from tests.devices.invites import join_link

RIGHT, WRONG = {"password": "figure four leglock"}, {"password": "guess"}


@pytest.fixture(autouse=True)
def password(db):
    user = owner()
    user.set_password(RIGHT["password"])
    user.save()


def use_up_guesses(client, **request):
    assert {client.post("/sign-in/", WRONG, **request).status_code for _ in range(MOST_GUESSES)} == {422}


def test_after_ten_wrong_passwords_even_the_right_one_must_wait(client):
    use_up_guesses(client)
    refused = client.post("/sign-in/", RIGHT)
    assert (refused.status_code, refused["Retry-After"]) == (429, "300")
    assert "Wait 5 minutes" in refused.text
    Guess.objects.update(made_at=F("made_at") - WINDOW)
    assert client.post("/sign-in/", RIGHT).status_code == 302


def test_one_guesser_locks_out_neither_another_address_nor_the_owners_link(client, serve):
    serve()
    use_up_guesses(client)
    assert client.get(f"/sign-in/{start_token()}/").status_code == 302
    assert client.post("/sign-in/", RIGHT, REMOTE_ADDR="127.0.0.2").status_code == 302


@pytest.mark.parametrize("route", ["sign-in", "join", "watch"])
def test_guesses_at_a_link_are_limited(route, client):
    statuses = [client.get(f"/{route}/guess{n}/").status_code for n in range(MOST_GUESSES + 1)]
    assert statuses == [403] * MOST_GUESSES + [429]


def test_a_roomful_of_phones_behind_one_address_can_all_join(group, client):
    assert {client.get(join_link(group.campaign)).status_code for _ in range(2 * MOST_GUESSES)} == {200}


def test_the_admin_has_no_sign_in_form_of_its_own(client):
    assert (
        client.post("/admin/login/?next=/admin/", {"username": "owner", **RIGHT}).url
        == "/sign-in/?next=/admin/"
    )
    assert client.get("/campaigns/").status_code == 302


def test_a_forwarded_address_is_believed_only_from_a_proxy(client, settings):
    def forwarded(chain):
        return client.post("/sign-in/", WRONG, headers={"X-Forwarded-For": chain}).status_code

    use_up_guesses(client)
    assert forwarded("192.0.2.1") == 429
    settings.RINGSIDE_URL = "https://club.example"
    use_up_guesses(client, headers={"X-Forwarded-For": "2001:db8::1"})
    assert (forwarded("192.0.2.1, 2001:db8::2"), forwarded("192.0.2.1")) == (429, 422)
