"""The table's cost in queries, which must not grow with the campaign."""

import pytest
from django.utils import timezone

from league.campaigns.actions import set_switches
from league.computer.demo import play_sessions


@pytest.fixture(params=[0, 2], ids=["new", "played"])
def playing(request, group):
    if request.param:
        play_sessions(group.campaign, sessions=request.param, players=["Ana", "Bo", "Cy"], seed=1)
    group.usual_night(date=timezone.localdate())
    group.award("TV", "Doc")
    return group


def test_the_table_screen_and_a_save_stay_within_their_queries(
    owner_client, playing, django_assert_max_num_queries
):
    result = {
        "winner": playing.card("Rex").id,
        "loser": playing.card("Doc").id,
        "event": playing.card("Rumble").id,
    }
    result |= {"winner_purse": 9, "loser_purse": 4, "dice": 5, "based_on": playing.campaign.revision}
    with django_assert_max_num_queries(15):
        assert owner_client.get(playing.url("table")).status_code == 200
    with django_assert_max_num_queries(30):
        owner_client.post(playing.url("match"), result)
    assert playing.champion("TV") == "Rex"
    set_switches(playing.campaign, assistant=True)
    with django_assert_max_num_queries(15):
        assert owner_client.get(playing.url("table")).status_code == 200


def test_the_booking_board_takes_one_more_for_its_icons(owner_client, night, django_assert_max_num_queries):
    set_switches(night.campaign, assistant=True)
    owner_client.post(night.url("reveal"), {"shuffle": ""})
    with django_assert_max_num_queries(16):
        page = owner_client.get(night.url("table"))
    assert "assisted/booking.html" in [template.name for template in page.templates]
    assert '<span class="skill"><svg' in page.text
