"""Saves that arrive late, from a phone that played on without the server."""

from pytest_django.asserts import assertContains

from league.models import Match
from league.web.responses import REFUSED
from tests.carded import give, paid_by_cards, play


def result(night, winner, loser, **more):
    corners = {"winner": night.card(winner).id, "loser": night.card(loser).id}
    return {**corners, "winner_purse": 9, "loser_purse": 4, **more}


def test_a_result_is_not_overtaken_by_the_one_it_follows(owner_client, night):
    seen = night.campaign.revision
    owner_client.post(night.url("match"), result(night, "Kid", "Ox", token="a", based_on=seen))
    owner_client.post(night.url("match"), result(night, "Kid", "Doc", based_on=seen, follows="a"))
    assert (night.cash(), night.champion("World")) == ({"Ana": 18, "Bo": 4, "Cy": 4}, "Kid")


def test_a_chain_is_still_overtaken_by_another_phone(owner_client, night):
    seen = night.campaign.revision
    night.match("Rex", "Ox", stamp=night.stamp(author="Bo"))
    owner_client.post(night.url("match"), result(night, "Kid", "Doc", token="a", based_on=seen))
    response = owner_client.post(night.url("match"), result(night, "Ox", "Rex", based_on=seen, follows="a"))
    assertContains(response, "Bo was first", status_code=REFUSED)


def test_a_result_entered_again_is_overtaken_if_another_phone_redoes_the_first(owner_client, night):
    first = night.match("Rex", "Doc")
    seen = night.undo(first).changed
    night.redo(first)
    again = result(night, "Doc", "Rex", based_on=seen, follows=f"!{first.token}")
    assertContains(owner_client.post(night.url("match"), again), "was first", status_code=REFUSED)


def test_two_phones_that_start_the_same_round_start_it_once(owner_client, night):
    seen = night.campaign.revision
    night.next_round()
    response = owner_client.post(night.url("next-round"), {"round": 1, "based_on": seen}, follow=True)
    assertContains(response, "Round 2 has already started")
    owner_client.post(night.url("match"), result(night, "Rex", "Doc", round=2, based_on=seen))
    assert (night.table.round.number, Match.live.get().round.number) == (2, 2)


def test_a_result_is_never_filed_in_another_round_than_its_own(owner_client, night):
    response = owner_client.post(night.url("match"), result(night, "Rex", "Doc", round=2))
    assertContains(response, "entered in round 2, and the table is in round 1", status_code=REFUSED)
    assert not Match.objects.exists()


def test_taking_back_undoes_only_what_had_arrived(owner_client, night):
    night.match("Rex", "Doc", stamp=night.stamp(token="arrived"))
    owner_client.post(night.url("take-back"), {"taken_back": "lost"}, follow=True)
    assert Match.live.count() == 1
    owner_client.post(night.url("take-back"), {"taken_back": "arrived"}, follow=True)
    assert Match.live.count() == 0


def test_what_waited_from_an_earlier_session_does_not_land_in_this_one(owner_client, night):
    late = {"round": 1, "based_on": night.campaign.revision}
    night.end()
    night.usual_night()
    assertContains(owner_client.post(night.url("next-round"), late, follow=True), "in an earlier session")
    response = owner_client.post(night.url("match"), result(night, "Rex", "Doc", **late))
    assertContains(response, "in an earlier session", status_code=REFUSED)
    assert (night.table.round.number, Match.objects.count()) == (1, 0)


def test_a_late_result_goes_into_its_own_round_and_leaves_later_limits_alone(night, player_client):
    give(night, "Rex", "Fee", "once a session: you collect $1", "you collect $2")
    ana, seen = player_client(night, "Ana"), night.campaign.revision
    night.next_round()
    play(night, "Rex", "Ox")
    response = ana.post(night.url("match"), result(night, "Rex", "Doc", round=1, based_on=seen))
    assertContains(response, "entered in round 1, and is saved there", status_code=REFUSED)
    assertContains(response, 'name="entered_in" value="1"', status_code=REFUSED)
    ana.post(night.url("match"), result(night, "Rex", "Doc", round=2, entered_in=1))
    ana.post(night.url("match"), result(night, "Kid", "Doc", round=2, entered_in=1, this_round="on"))
    rounds = [(r.round_number, r.winner_name, r.loser_name) for r in night.table.results]
    assert rounds == [(1, "Rex", "Doc"), (2, "Rex", "Ox"), (2, "Kid", "Doc")]
    assert [amount for _, amount, _ in paid_by_cards()] == [1, 2, 2]
