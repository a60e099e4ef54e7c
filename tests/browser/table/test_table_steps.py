import pytest
from playwright.sync_api import expect


def events_in_order(phone):
    return phone.page.locator(".events .tile").evaluate_all(
        """tiles => tiles.map(tile => [tile.getBoundingClientRect(), tile.textContent.trim()])
            .sort(([a], [b]) => a.y - b.y || a.x - b.x).map(([, name]) => name)"""
    )


def test_an_answered_pad_folds_and_opens_again(phone, night):
    phone.open(night.url("table"))
    phone.log_match("Rex", "Doc", event="Fair", save=False)
    phone.does_not_see("12", within="[data-field=winner_purse]")
    phone.choose("winner_purse", 12)
    phone.choose("stakes", "TV")
    phone.page.reload()
    phone.sees("New TV champion")
    phone.tap("Save result")
    assert (night.cash()["Ana"], night.champion("TV")) == (12, "Rex")
    assert events_in_order(phone) == ["Gala", "Rumble", "No event", "Fair"]


def test_the_rounds_events_are_tapped_once_and_offered_in_turn_even_offline(phone, night):
    phone.open(night.url("table"))
    for tap in ("Tap in this round’s events", "Gala", "Fair", "Rumble"):
        phone.tap(tap)
    phone.sees("Gala", within="[data-event-name]")
    phone.log_match("Rex", "Doc")
    phone.open_new_tab(night.url("table"))
    phone.sees("Fair", within="[data-event-name]")
    phone.go_offline()
    phone.log_match("Kid", "Ox")
    phone.sees("Rumble", within="[data-event-name]")
    phone.log_match("Ox", "Doc", dice=4)
    phone.reconnect()
    assert [result.event_name for result in night.table.results] == ["Gala", "Fair", "Rumble"]


def test_results_only_is_played_offline(phone, results_night):
    phone.open(results_night.url("table"))
    phone.go_offline()
    for tap in ("Rex", "Ox", "Save result"):
        phone.tap(tap)
    phone.reconnect()
    assert results_night.champion("World") == "Rex"


def test_a_long_list_is_searched(phone, group):
    for number in range(50):
        group.add("wrestlers", f"Jobber {number}")
    group.add("wrestlers", "Zoë Zenith")
    group.start("Ana", "Bo")
    phone.open(group.url("table"))
    phone.does_not_see("Zenith")
    phone.type("Search by name", "zoe")
    phone.does_not_see("Jobber")
    phone.tap("Zoë Zenith")
    assert [pick.card.name for pick in group.table.picks] == ["Zoë Zenith"]


def test_a_sticker_is_seen_before_it_is_placed(phone, night):
    night.edit("wrestlers", "Rex", ability="Bites.")
    for name in ("Wings", "Claws", "Horns"):
        night.add("stickers", name, kind="ability", dice=1)
    phone.open(night.url("table"))
    phone.tap("Sticker")
    phone.choose("card", "Rex")
    phone.sees("+1 die", within="label:has-text('Wings')")
    phone.tap("Draw two, keep one")
    expect(phone.page.locator("[data-field=sticker] .tile").filter(visible=True)).to_have_count(2)
    phone.tap("Show them all")
    phone.choose("sticker", "Wings")
    phone.sees("This covers the printed ability")
    phone.sees("Bites.", within="#sticker-preview .tile:first-child")
    phone.does_not_see("Bites.", within="#sticker-preview .tile:last-child")
    assert night.card("Rex").stickers == []
    phone.go_offline()
    phone.choose("sticker", "Wings")
    phone.choose("sticker", "Claws")
    phone.sees("cannot say what this covers", within="#sticker-preview")
    phone.reconnect()
    phone.tap("Stick it on")
    assert [sticker.name for sticker in night.card("Rex").stickers] == ["Claws"]


def test_a_rematch_that_was_not_played_leaves_the_next_match_its_belts(phone, night):
    night.match("Ox", "Kid", event="Fair")
    phone.open(f"{night.url('table')}?by_outcome=yes&rematch=yes")
    phone.sees("Rematch: no belt")
    phone.other("Next round")
    phone.does_not_see("Rematch")
    phone.log_match("Rex", "Ox")
    assert (night.champion("World"), night.table.results[-1].event_name) == ("Rex", "")


def test_the_draft_grid_stays_put_through_undo_and_redo(phone, group):
    group.start("Ana", "Bo")
    phone.open(group.url("table"))
    top = phone.page.locator(".stacks").bounding_box()["y"]
    for tap in ("Rex", "Undo", "Redo"):
        phone.tap(tap)
        assert phone.page.locator(".stacks").bounding_box()["y"] == pytest.approx(top, abs=2)


def test_typed_piles_survive_a_reload(phone, results_night):
    phone.open(results_night.url("piles"))
    phone.type("Ana’s pile", "40")
    phone.page.reload()
    phone.tap("Save piles")
    assert results_night.cash()["Ana"] == 40
