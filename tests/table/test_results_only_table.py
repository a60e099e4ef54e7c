import pytest

from league.campaigns.actions import set_switches
from league.models import Entry
from tests.assisted.pages.screen import Screen
from tests.matches.scorebook import words


def piles(night, **cash):
    return {f"pile_{night.player(name).id}": amount for name, amount in cash.items()}


def test_a_match_is_a_winner_and_a_loser(owner_client, results_night):
    night = results_night
    assert "purse" not in owner_client.get(night.url("table")).text
    cards = {"event": "Rumble", "winner": "Rex", "loser": "Ox"}
    owner_client.post(night.url("match"), {field: night.card(name).id for field, name in cards.items()})
    assert night.champion("World") == "Rex"


def test_the_piles_are_counted_on_one_screen(owner_client, results_night):
    night = results_night
    assert owner_client.post(night.url("piles"), piles(night, Ana="lots", Bo=4)).status_code == 422
    assert "at least one pile" in owner_client.post(night.url("piles"), {}).text
    owner_client.post(night.url("piles"), piles(night, Ana=12, Bo=4, Cy=""))
    assert night.cash() == {"Ana": 12, "Bo": 4, "Cy": 0}
    assert "Still to count: Cy." in words(owner_client.get(night.url("end")).text)


def test_the_last_count_ends_the_night(owner_client, results_night):
    night = results_night
    night.match("Rex", "Ox")
    sent = {"token": "once", "based_on": night.table.campaign.revision, **piles(night, Ana=3, Bo=20, Cy=5)}
    owner_client.post(night.url("end"), sent)
    assert "Ended session 1: Bo won with $20" in words(owner_client.get(night.url("journal")).text)
    night.undo(Entry.objects.get(token="once"))
    assert (night.table.session.ended, night.cash()) == (False, {"Ana": 3, "Bo": 20, "Cy": 5})


@pytest.mark.parametrize("effects", [True, False])
@pytest.mark.parametrize("real", [True, False])
def test_the_assistant_asks_for_no_purses(owner_client, results_night, effects, real):
    night = results_night
    set_switches(night.campaign, assistant=True, booking_board=False, effects=effects)
    night.edit("events", "Rumble", winner_dice=None, loser_dice=None)
    screen = Screen(owner_client, night).begin("Rex", "Ox", "Rumble")
    assert "purse" not in screen.text.lower()
    assert "Earns" not in screen.text
    if real:
        screen.press("Use these dice", red=9, blue=3)
    else:
        screen.press("Roll whatever")
    screen.press("Save result")
    assert (len(night.table.results), night.cash()) == (1, {"Ana": 0, "Bo": 0, "Cy": 0})
