"""Choosing goals, the ceremony and its stickers, on a phone."""

import pytest
from playwright.sync_api import expect


def drawn(phone):
    tiles = phone.page.locator("[data-field=sticker] .tile").filter(visible=True)
    expect(tiles).to_have_count(2)
    return tiles.locator("b").all_text_contents()


@pytest.mark.sweep
def test_an_offered_goal_is_followed_judged_and_rewarded(phone, group):
    group.rules(sticker_rewards="goals")
    phone.open(group.url("table"))
    phone.type("Player 1", "Ana")
    phone.type("Player 2", "Bo")
    phone.tap("Suggest goals")
    offer = phone.page.locator("#offers-goal_2 [data-goal]").first
    phone.press(offer)
    expect(offer).to_have_attribute("aria-pressed", "true")
    offered = offer.get_attribute("data-goal")
    phone.type("Goal of player 1", "go unbeaten")
    phone.tap("Start session")
    assert group.player("Bo").seat.goal == offered and group.player("Bo").seat.goal_kind
    group.draft(Ana=["Rex"], Bo=["Ox"])
    group.next_round()
    group.match("Rex", "Ox")
    phone.sees("1–0", within=".goal-progress")
    phone.other("End session")
    phone.tap("Name the winner")
    phone.tap("Ana draws two stickers")
    first = drawn(phone)
    phone.page.reload()
    assert drawn(phone) == first
    phone.choose("sticker", first[0])
    phone.press(phone.page.locator("[data-field=card] .tile").filter(visible=True).first)
    phone.tap("Stick it on")
    phone.sees(f"Earned {first[0]}")
    phone.does_not_see("draws two stickers")
    phone.tap("Undo")
    phone.tap("Ana draws two stickers")
    assert drawn(phone) == first
    phone.tap("Skip")
    phone.sees("Ana went without a sticker")
    phone.does_not_see("draws two stickers")


@pytest.mark.sweep
def test_the_pickers_draw_outlives_a_reload(phone, night):
    for name in ("Wings", "Claws", "Horns", "Tail", "Fangs"):
        night.add("stickers", name, kind="ability", dice=1)
    phone.open(night.url("place-sticker"))
    phone.choose("card", "Rex")
    phone.tap("Draw two, keep one")
    first = drawn(phone)
    for _ in range(2):
        phone.page.reload()
        assert drawn(phone) == first
    phone.choose("sticker", first[1])
    phone.tap("Stick it on")
    assert [sticker.name for sticker in night.card("Rex").stickers] == [first[1]]
