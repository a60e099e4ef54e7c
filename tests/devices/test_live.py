from django.contrib.messages import get_messages

from league.campaigns.actions import set_switches
from league.computer.demo import play_sessions
from tests.cast import Group
from tests.devices.invites import join_link
from tests.matches.scorebook import words

REFRESH = {"Ringside-Refresh": "yes"}


def test_a_poll_costs_one_query_for_a_phone_and_two_for_the_owner(
    night, owner_client, player_client, django_assert_num_queries
):
    bo = player_client(night, "Bo")
    owner_client.post(join_link(Group.with_cast("Tuesday").campaign), {"name": "Dee"})
    night.pay("Ana", 1)
    for client, queries in ((bo, 1), (owner_client, 2)):
        with django_assert_num_queries(queries):
            assert client.get(night.url("revision")).json()["revision"] == night.campaign.revision


def test_neither_a_poll_nor_a_refresh_uses_up_a_message(night, player_client):
    bo = player_client(night, "Bo")
    bo.post(night.url("undo", night.pay("Ana", 1).pk))
    bo.get(night.url("revision"))
    assert "notice info" not in bo.get(night.url("table"), headers=REFRESH).text
    assert "notice info" in bo.get(night.url("table")).text


def test_a_refresh_of_a_page_that_no_longer_applies_leaves_no_message(night, player_client):
    bo = player_client(night, "Bo")
    night.end()
    response = bo.get(night.url("cash"), headers=REFRESH)
    assert response["Location"] == night.url("table")
    assert list(get_messages(response.wsgi_request)) == []


def test_the_answer_to_a_form_is_marked_so_that_it_is_never_refreshed(night, owner_client):
    assert "data-held" in owner_client.post(night.url("cash")).text
    assert "data-held" not in owner_client.get(night.url("cash")).text


def test_the_big_screen_shows_each_stage_of_a_night(group, spectator_client):
    tv = spectator_client(group)

    def screen():
        return tv.get(group.url("big-screen")).text

    assert "Waiting for the bell" in screen()
    group.start("Ana", "Bo")
    group.draft(Ana=["Rex", 4], Bo=["Ox"])
    assert "The draft Ana Rex $4 Bo Ox" in words(screen())
    group.next_round()
    group.match("Rex", "Ox", stakes=["World", "TV"])
    assert "And new World and TV champion" in screen()
    group.vacate("World")
    assert "And new TV champion" in screen()
    group.end()
    assert "The night belongs to Ana" in words(screen())


def test_the_big_screen_shows_no_pick_until_both_are_in(night, owner_client, spectator_client):
    tv, rumble = spectator_client(night), night.card("Rumble").id
    set_switches(night.campaign, assistant=True, booking_board=False)
    owner_client.post(night.url("pending-begin"), {"event": rumble})
    pick = {"bout": f"{night.table.round.pk}-0-{rumble}"}
    owner_client.post(night.url("pending-pick"), pick | {"wrestler": night.card("Kid").id})
    assert "Kid" not in (page := tv.get(night.url("big-screen")).text)
    assert "Up next · Rumble · Memphis ? To be named v ? To be named" in words(page)
    owner_client.post(night.url("pending-pick"), pick | {"wrestler": night.card("Doc").id})
    assert "Kid Ana v Doc Cy" in words(tv.get(night.url("big-screen")).text)


def test_the_big_screens_queries_do_not_grow_with_the_campaign(
    group, spectator_client, django_assert_max_num_queries
):
    tv = spectator_client(group)
    for sessions in (1, 2):
        play_sessions(group.campaign, sessions=sessions, players=["Ana", "Bo"], seed=1)
        # The first look sums up the earlier nights.
        tv.get(group.url("big-screen"))
        with django_assert_max_num_queries(26):
            tv.get(group.url("big-screen"))


def test_a_signed_out_poll_leaves_the_cookie_for_another_tab_to_replace(client, night, settings):
    client.cookies[settings.SESSION_COOKIE_NAME] = "expired-long-ago"
    response = client.get(night.url("revision"))
    assert (response.status_code, list(response.cookies)) == (403, [])
