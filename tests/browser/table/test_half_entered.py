"""What is half entered is kept, and never acts unseen."""

import pytest
from playwright.sync_api import expect

from league.assisted.queries import load_hands
from league.campaigns.actions import set_switches
from league.models import Match


@pytest.fixture
def table(phone, night):
    phone.open(night.url("table"))
    return phone


def test_an_undone_wrestler_and_stray_letters_play_no_part(table, night):
    table.tap("Someone else")
    table.type("New wrestler", "Sla")
    table.page.keyboard.press("Enter")
    table.sees("Now tap who lost to Sla")
    table.tap("Undo")
    table.tap("Someone else")
    table.type("New wrestler", "Sa")
    table.log_match("Rex", "Doc", save=False)
    table.choose("winner_purse", "Other")
    table.page.locator("[name=winner_purse_other]").fill("77")
    table.choose("winner_purse", "Other")
    table.tap("Save result")
    table.sees("Tap the winner’s purse")
    table.choose("winner_purse", 9)
    table.tap("Save result")
    table.sees("Last: Rex beat Doc")


def test_a_lone_scribe_awards_a_belt_and_calls_a_no_contest_mid_entry(table, night):
    table.log_match("Rex", "Doc", save=False)
    table.tap("Titles")
    table.tap("Award a belt")
    table.choose("belt", "TV")
    table.choose("to", "Doc")
    table.tap("Crown them")
    table.sees("New TV champion", within="#preview")
    table.tap("Save result")
    assert night.champion("TV") == "Rex"

    for tile in ("Kid", "Ox"):
        table.tap(tile)
    table.open(f"{night.url('table')}?no_contest")
    table.tap("No event")
    table.tap("Save result")
    table.sees("Last: Kid and Ox fought to a no contest")


def test_a_phone_goes_on_updating_after_a_refusal(table, night):
    for tap in ("Rex", "Doc", "Save result"):
        table.tap(tap)
    night.pay("Bo", 8)
    table.sees("Bo $8", within="#cash")
    table.sees("Tap the winner’s purse")
    table.does_not_see("moved on")
    expect(table.page).to_have_url(night.url("table"))

    table.with_players("Count a pile")
    table.tap("Set cash")
    night.pay("Bo", 1)
    table.sees("Bo $9", within="#cash")
    table.sees("Tap a player")


def test_real_dice_outlast_a_change_of_count_and_a_real_draw_is_saved_as_told(phone, night):
    set_switches(night.campaign, assistant=True, booking_board=False, plot_hands=True)
    phone.open(night.url("table"))
    for tap in ("Rumble", "Rex", "Ox", "Tap in real dice"):
        phone.tap(tap)
    for field, total in {"red": 5, "blue": 5, "winner_purse": 11, "loser_purse": 2}.items():
        phone.choose(field, total)
    phone.page.get_by_role("button", name="Ox rolled 1 die").click()
    phone.sees("Ox · 1 die")
    phone.snap("real-dice-count")
    phone.tap("Use these dice")
    phone.choose("red_tiebreak", 6)
    phone.choose("blue_tiebreak", 1)
    phone.tap("Use these dice")
    phone.snap("change-tie-break")
    phone.tap("Save result")
    assert (Match.live.get().dice, night.cash()) == (5, {"Ana": 11, "Bo": 2, "Cy": 5})

    for tap in ("Bo draws plot cards", "We drew from the real deck"):
        phone.tap(tap)
    phone.choose("keeps", "Swerve")
    phone.choose("gives", "Fine")
    phone.page.locator(".dock .main:visible").click()
    phone.sees("Bo drew 2 plot cards and gave one to Ana")
    assert [plot.name for plot in load_hands(night.table).of(night.player("Bo"))] == ["Swerve"]
    phone.other("Plot cards")
    phone.tap("Show Bo")
    phone.tap("Show my cards")
    expect(phone.page.locator(".dock .main")).to_be_hidden()
    phone.snap("hand-open")


def test_the_cash_strip_shows_where_two_long_names_differ(phone, group):
    group.start("Christopher Adams", "Christopher Brown", "Christopher", "Ana", "Bo")
    group.next_round()
    phone.open(group.url("table"))
    phone.snap("two-christophers")
    phone.page.set_viewport_size({"width": 320, "height": 600})
    for surname in ("Adams", "Brown"):
        part = phone.page.locator("#cash").get_by_text(surname, exact=True)
        box, seat = part.bounding_box(), phone.page.locator("#cash a", has_text=surname).bounding_box()
        assert box["width"] > 12
        assert box["x"] + box["width"] <= seat["x"] + seat["width"]
