import pytest

from league.models import HouseRules

# A house rule, its other value, what the page says by default, and what it says then.
WORDINGS = [
    ("die_sides", 8, "Dice have 6 sides", "Dice have 8 sides"),
    ("pawns", 4, "You have 2 pawns", "You have 4 pawns"),
    ("territory_dice", "all", "without purse dice", "tie-breaks and purse dice"),
    ("territory_dice", "all", "without purse dice", "Each purse die adds $1"),
    ("pawns", 3, "You have 2 pawns.", "some may go unused"),
    ("carry_cash", "yes", "Write down the champions.", "and everyone’s cash"),
    ("debt", "yes", "more than they have", "below zero"),
    ("carry_cash", "yes", "Nobody has any cash", "You bring the cash"),
    ("absent_champion", "vacate", "keeps the belt", "gives up the belt"),
    ("win_by", "goals", "the most cash wins", "meets their own goal wins"),
    ("sticker_rewards", "goals", "Your table decides", "drawing two"),
]


def test_every_house_rule_has_a_wording():
    assert {name for name, *_ in WORDINGS} == set(HouseRules.NAMES)


@pytest.mark.parametrize(("name", "value", "usual", "changed"), WORDINGS)
def test_the_page_follows_a_house_rule(group, owner_client, name, value, usual, changed):
    before = owner_client.get(group.url("rules")).text
    group.rules(**{name: value})
    after = owner_client.get(group.url("rules")).text
    assert usual in before and changed not in before
    assert changed in after and usual not in after


def test_a_night_being_played_keeps_the_rules_that_it_began_with(night, owner_client):
    night.rules(pawns=3)
    for address in (night.url("rules"), night.url("print-cards", "rules")):
        page = owner_client.get(address).text
        assert "You have 2 pawns" in page and "session 1" in page
