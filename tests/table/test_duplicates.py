"""The same result, or the same pick, entered on two phones."""

import pytest
from pytest_django.asserts import assertContains

from league.journal.queries.entries import last_entries, listed_entries
from league.journal.queries.invariants import campaign_problems
from league.web.responses import REFUSED


@pytest.fixture
def offline(night, player_client):
    """Sends what Ana's phone kept, each thing following those before it."""
    ana, seen, sent = player_client(night, "Ana"), night.campaign.revision, set()

    def send(route, token=None, **fields):
        token = token or f"waited-{len(sent)}"
        stamp = {"token": token, "based_on": seen, "follows": " ".join(sent - {token})}
        sent.add(token)
        return ana.post(night.url(route), {"round": 1, **stamp, **fields}, follow=True)

    return send


def result(night, winner, loser, **more):
    corners = {"winner": night.card(winner).id, "loser": night.card(loser).id}
    return {**corners, "winner_purse": 9, "loser_purse": 4, **more}


def results(night):
    return [(r.round_number, r.winner_name, r.loser_name) for r in night.table.results]


@pytest.mark.parametrize("owner_started_round_2", [False, True])
def test_a_duplicate_is_the_same_result_and_the_next_is_saved(night, offline, owner_started_round_2):
    night.match("Rex", "Ox")
    if owner_started_round_2:
        night.next_round()
    assertContains(offline("match", **result(night, "Rex", "Ox")), "Already recorded: Rex beat Ox")
    offline("next-round")
    offline("match", **result(night, "Doc", "Rex", round=2))
    assert results(night) == [(1, "Rex", "Ox"), (2, "Doc", "Rex")]
    assert (night.cash(), night.champion("World")) == ({"Ana": 13, "Bo": 4, "Cy": 9}, "Doc")


def test_a_duplicate_has_no_line_of_its_own_and_goes_with_the_first(night, offline):
    first = night.match("Rex", "Ox")
    offline("match", "same", **result(night, "Rex", "Ox"))
    assert listed_entries(night.campaign).first() == last_entries(night.campaign).undo == first
    assert "journal" not in offline("take-back", taken_back="same").redirect_chain[0][0]
    night.undo(first)
    offline("match", "same", **result(night, "Rex", "Ox"))
    assert (results(night), list(campaign_problems(night.campaign))) == ([], [])
    night.redo(first)
    assert (results(night), list(campaign_problems(night.campaign))) == ([(1, "Rex", "Ox")], [])


def test_one_result_is_the_duplicate_of_only_one(night, offline):
    night.match("Kid", "Doc")
    for _ in range(2):
        offline("match", **result(night, "Kid", "Doc"))
    assert results(night) == [(1, "Kid", "Doc")] * 2


def test_the_same_winner_in_another_round_is_another_match(night, offline):
    night.match("Kid", "Doc")
    offline("next-round")
    offline("match", **result(night, "Kid", "Doc", round=2))
    assert results(night) == [(1, "Kid", "Doc"), (2, "Kid", "Doc")]


@pytest.mark.parametrize(
    ("other", "named"),
    [({"winner_purse": 11}, "the money"), ({"note": "Robbery"}, "the note"), ({"stars": 4}, "the stars")],
)
def test_other_details_are_kept_to_be_looked_at_and_hold_nothing_up(night, offline, other, named):
    night.match("Rex", "Ox")
    for _ in range(2):
        refused = offline("match", "differs", **result(night, "Rex", "Ox", **other))
        assertContains(refused, f"Yours differs in {named},", status_code=REFUSED)
    offline("match", **result(night, "Doc", "Rex"))
    assert results(night) == [(1, "Rex", "Ox"), (1, "Doc", "Rex")]


def test_what_follows_waits_if_the_two_disagree_about_a_belt(night, offline):
    night.match("Rex", "Ox", declines=["World"])
    assertContains(offline("match", **result(night, "Rex", "Ox")), "in the belts", status_code=REFUSED)
    assertContains(offline("match", **result(night, "Ox", "Rex")), "was first", status_code=REFUSED)


def test_a_belt_that_the_loser_has_won_since_is_no_disagreement(night, offline):
    night.match("Kid", "Doc")
    night.match("Doc", "Ox")
    assertContains(offline("match", **result(night, "Kid", "Doc")), "Already recorded")


def test_the_other_winner_is_no_duplicate(night, offline):
    night.match("Rex", "Ox")
    assertContains(offline("match", **result(night, "Ox", "Rex")), "Owner was first", status_code=REFUSED)


def test_picks_that_somebody_else_entered_too_count_once(group, player_client):
    group.start("Ana", "Bo", "Cy")
    ana, seen = player_client(group, "Ana"), group.campaign.revision
    group.draft(Ana=["Rex"], Bo=[5], Cy=["Doc"])
    picks = [("Ana", group.card("Rex").id), ("Bo", "$5"), ("Cy", "wrestler"), ("Cy", group.card("Ox").id)]
    for number, (name, pick) in enumerate(picks):
        stamp = {"token": number, "based_on": seen, "follows": " ".join(map(str, range(number)))}
        sent = {"player": group.player(name).id, "pick": pick, "name": "doc", **stamp}
        assert ana.post(group.url("pick"), sent).status_code == 302
    assert [pick.money or pick.card.name for pick in group.table.picks] == ["Rex", 5, "Doc", "Ox"]
