import pytest

from tests.carded import give


@pytest.fixture
def contender(night):
    give(night, "Kid", "Big Night", "you roll +2 then you add 3 if title match")


def test_a_belt_put_up_before_the_roll_counts_for_the_dice(night, screen, contender):
    # With no skill for the event, Kid has only the courtesy die.
    assert screen.begin("Kid", "Doc").answer.context["form"].counts["red"] == 1
    assert screen.press("Put up the TV title").answer.context["form"].counts["red"] == 3
    assert screen.press("Put up the TV title").answer.context["form"].counts["red"] == 1
    screen.press("Put up the TV title")
    screen.press("Use these dice", red=4, blue=5, winner_purse=9, loser_purse=2)
    assert "Kid beats Doc 7 to 5" in screen.text
    screen.press("Save result")
    assert (night.champion("TV"), night.cash()) == ("Kid", {"Ana": 9, "Bo": 0, "Cy": 2})


def test_the_purses_follow_a_winner_changed_by_a_belt_put_up_late(night, screen, contender):
    screen.begin("Kid", "Doc").press("Use these dice", red=4, blue=5, winner_purse=9, loser_purse=2)
    assert "Put up the TV title" in screen.text
    screen.press("Save result", stakes=night.belt("TV").id)
    assert (night.champion("TV"), night.cash()) == ("Kid", {"Ana": 9, "Bo": 0, "Cy": 2})


def test_the_tape_offers_no_belt_when_no_card_asks(screen):
    assert "Put up" not in screen.begin("Kid", "Doc").text
