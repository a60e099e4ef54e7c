import pytest

from league.models import Entry, Match
from tests.corrector import live_rows, match_of


def form(night, winner, loser, **fields):
    corners = {"winner": night.card(winner).id, "loser": night.card(loser).id}
    return {**corners, "winner_purse": 9, "loser_purse": 4, "reason": "Misheard", **fields}


@pytest.fixture
def match(night):
    return match_of(night.match("Rex", "Ox"))


def test_previewing_saves_nothing_and_saving_twice_saves_once(night, match, owner_client):
    before, page = live_rows(night.campaign), night.url("match-correct", match.pk)
    assert "What would change" in owner_client.post(page, form(night, "Ox", "Rex")).text
    assert live_rows(night.campaign) == before
    for _ in range(2):
        owner_client.post(page, form(night, "Ox", "Rex", step="save", token="once"))
    assert Entry.objects.get(kind="correction").reason == "Misheard"


@pytest.mark.parametrize(
    ("loser", "typed", "message"),
    [
        ("Rex", {}, "Rex cannot be in both corners"),
        ("Mags", {}, "Mags was on no roster then"),
        ("Doc", {"loser_purse": ""}, "Give the purse"),
        ("Doc", {"winner_purse": -1}, "greater than or equal to 0"),
        ("Ox", {}, "Nothing was changed"),
    ],
)
def test_bad_input_names_its_cause_and_keeps_the_reason(night, match, owner_client, loser, typed, message):
    response = owner_client.post(night.url("match-correct", match.pk), form(night, "Rex", loser, **typed))
    assert response.status_code == 422
    assert message in response.text
    assert 'value="Misheard"' in response.text


def test_a_conflict_that_arose_after_the_preview_is_shown_before_anything_is_saved(
    night, match, owner_client
):
    sent = {"reason": "Logged twice", "step": "save", "based_on": night.campaign.revision}
    night.match("Doc", "Rex")
    response = owner_client.post(night.url("match-void", match.pk), sent)
    assert "Doc won the World title from Rex" in response.text
    assert (response.status_code, Match.live.count()) == (422, 2)


def test_a_voided_result_cannot_be_corrected_again(night, match, owner_client):
    owner_client.post(night.url("match-void", match.pk), {"reason": "Logged twice", "step": "save"})
    assert "has been voided" in owner_client.get(night.url("match-correct", match.pk), follow=True).text


def test_only_the_owner_corrects_or_undoes_a_correction(night, match, owner_client, player_client):
    ana = player_client(night, "Ana")
    pages = [night.url(name, match.pk) for name in ("match-correct", "match-void")]
    for page in (*pages, night.url("corrections", 1), night.url("match-insert", 1, 1)):
        assert (ana.get(page).status_code, owner_client.get(page).status_code) == (403, 200)
    owner_client.post(pages[0], form(night, "Ox", "Rex", step="save"))
    assert ana.post(night.url("undo", Entry.objects.get(kind="correction").pk)).status_code == 403


def test_a_result_goes_only_in_a_round_that_was_played_or_came_next(night, owner_client):
    assert owner_client.get(night.url("match-insert", 1, 2)).status_code == 404
    night.end()
    assert [owner_client.get(night.url("match-insert", 1, n)).status_code for n in (0, 2, 3)] == [
        404,
        200,
        404,
    ]
