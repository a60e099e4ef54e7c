import random

import pytest

from league import chance
from league.assisted.queries import load_hands
from league.campaigns.actions import set_switches
from league.models import CornerDice


@pytest.fixture(autouse=True)
def seeded_dice(monkeypatch):
    rng = random.Random(3)
    monkeypatch.setattr(chance, "source", lambda: rng)


def book_the_round(phone):
    if phone.page.get_by_role("button", name="Shuffle and reveal").count():
        phone.tap("Shuffle and reveal")
    if phone.page.get_by_role("button", name="Roll off").count():
        phone.tap("Roll off")
    while phone.page.locator(".slot:enabled").count():
        phone.press(phone.page.locator(".slot:enabled:not(.unwise)").first)


def pick_and_roll(phone):
    while phone.page.locator("[name=wrestler]").count():
        phone.press(phone.page.locator("[name=wrestler]").first)
    phone.tap("Roll")


@pytest.mark.sweep
def test_a_full_assisted_session(phone, group):
    group.start("Ana", "Bo", "Cy")
    group.award("World", "Ox")
    phone.open(group.url("table"))
    phone.keep("And the dice")
    phone.snap("assisted-draft")
    phone.tap("Shuffle and reveal")
    for pick in ("Rex", "Ox", "Doc", "Delta", "$4", "Kid"):
        phone.tap(pick)
    phone.tap("End the draft early")
    phone.snap("assisted-events")
    for event in ("Rumble", "Fair", "Gala"):
        phone.tap(event)
    phone.snap("assisted-roll-off")
    phone.tap("Ana", within="#roll-off")
    phone.tap("Rumble")
    phone.sees("Cy places a pawn")
    phone.snap("assisted-board")
    phone.tap("Ana may challenge first")
    phone.choose("challenged", "Bo")
    phone.choose("offer", 0)
    phone.snap("assisted-call-out")
    phone.tap("Not yet")
    phone.snap("assisted-answer")
    phone.tap("Accept")
    phone.tap("Fair")
    phone.tap("Gala")
    phone.sees("stuck", within=".slot:has-text('Gala')")
    phone.snap("assisted-stuck")
    phone.tap("Fair")
    phone.sees("had to enter Gala")

    phone.sees("yet to wrestle this round: Ox")
    phone.snap("assisted-picks")
    before = phone.taps
    phone.tap("Rex")
    phone.sees("Power, Hometown")
    phone.sees("Iron jaw")
    phone.snap("assisted-tape")
    phone.tap("Roll")
    dice = phone.page.locator(".dice .die").all_text_contents()
    phone.page.reload()
    assert phone.page.locator(".dice .die").all_text_contents() == dice
    phone.snap("assisted-review")
    phone.tap("Save result")
    assert phone.taps - before == 3
    assert [str(face) for row in CornerDice.live.order_by("id") for face in row.faces] == dice

    for number in (1, 2, 3):
        if number > 1:
            phone.tap(f"Start round {number}")
            book_the_round(phone)
        for _ in range(2 if number == 1 else 3):
            pick_and_roll(phone)
            phone.tap("Save result")
    assert phone.cash() == group.cash()
    phone.tap("End the session")
    phone.tap("Name the winner")
    phone.sees("of the night")
    assert len(group.table.results) == 9
    assert phone.page_loads == 2


def test_real_dice_a_plot_card_and_changed_lines(phone, night):
    set_switches(night.campaign, assistant=True, booking_board=False, plot_hands=True)
    phone.open(night.url("table"))
    phone.snap("assisted-which-event")
    for tile in ("Rumble", "Rex", "Ox", "Play a plot card", "Play a card that Ringside did not deal"):
        phone.tap(tile)
    phone.choose("player", "Ana")
    phone.choose("plot", "Run-in")
    phone.tap("Play it")
    phone.snap("assisted-effects")
    phone.tap("+1 die")
    phone.sees("527/648")
    phone.tap("Tap in real dice")
    for field, total in {"red": 9, "blue": 9, "winner_purse": 11, "loser_purse": 2}.items():
        phone.choose(field, total)
    phone.page.reload()
    phone.snap("assisted-real-dice")
    phone.tap("Use these dice")
    phone.choose("red_tiebreak", 5)
    phone.choose("blue_tiebreak", 2)
    phone.snap("assisted-tiebreak")
    phone.tap("Use these dice")
    phone.sees("Rex beats Ox on a tie-break")
    phone.sees("Delta, 7 dice")
    phone.snap("assisted-title-change")
    phone.tap("Change a payment")
    phone.type("Purse for Ox", "6")
    phone.tap("Change the belts")
    phone.tap("Rex takes the World title")
    phone.does_not_see("New World champion")
    phone.does_not_see("for the World title")
    phone.tap("Apply an effect")
    phone.tap("Back to the table")
    phone.sees("Bo purse\t+$6")
    phone.does_not_see("New World champion")
    phone.snap("assisted-changed")
    phone.tap("Save result")
    assert (night.cash(), night.champion("World")) == ({"Ana": 11, "Bo": 6, "Cy": 7}, "Ox")

    phone.tap("Bo draws plot cards")
    phone.tap("Draw two")
    phone.snap("assisted-draw")
    phone.tap("Fine")
    hands = load_hands(night.table).held
    assert [[plot.name for plot in hands[night.player(name).id]] for name in ("Ana", "Bo")] == [
        ["Fine"],
        ["Swerve"],
    ]
    phone.other("Plot cards")
    phone.tap("Show Bo")
    phone.tap("Show my cards")
    phone.sees("Play Swerve")
    phone.snap("assisted-hand")
    phone.tap("Back")
    phone.page.go_back()
    phone.sees("Pass to Bo")
    assert "Swerve" not in phone.page.content()
    phone.tap("Back")
    phone.more("Rules and settings", "How to play")
    phone.snap("rules")


def test_typed_answers_are_kept_and_a_review_in_use_hears_of_changed_dice(phone, night, player_phone):
    set_switches(night.campaign, assistant=True, booking_board=False)
    night.edit("wrestlers", "Rex", skills=[], asked=False)
    phone.open(night.url("table"))
    for tile in ("Rumble", "Rex", "Ox"):
        phone.tap(tile)
    phone.type("Another skill", "Juggling")
    for tile in ("Cards", "Tonight", "On to the match", "Roll", "Change a payment"):
        phone.tap(tile)
    assert night.card("Rex").skills == ["Juggling"]
    phone.type("Purse for Ox", "6")

    bo = player_phone(night, "Bo")
    for tile in ("Reroll", "Or tap in what the real dice show now"):
        bo.tap(tile)
    bo.choose("winner_purse", 18)
    bo.snap("assisted-reroll")
    bo.tap("Change the dice", within=".dock")
    bo.sees("+$18")
    phone.sees("The table has moved on")
    phone.snap("assisted-moved-on")


def test_tapped_dice_outlast_a_change_in_how_many_were_rolled(phone, night):
    set_switches(night.campaign, assistant=True, booking_board=False)
    phone.open(night.url("table"))
    for tile in ("Rumble", "Rex", "Ox", "Tap in real dice", "Or tap each die"):
        phone.tap(tile)
    for field, face in {"red_0": 5, "red_1": 4, "blue": 11}.items():
        phone.choose(field, face)

    def ticked(*labels):
        for label in labels:
            phone.page.get_by_label(label).click()
            phone.settle()
        return phone.page.locator("#dice :checked").evaluate_all(
            "keys => keys.map(key => key.name + '=' + key.value)"
        )

    assert ticked("Rex rolled 1 die", "Ox rolled 1 die") == ["red=5"]
    assert ticked("Rex rolled 2 dice", "Ox rolled 2 dice") == ["red_0=5", "red_1=4", "blue=11"]


def test_the_dice_roll_once_and_not_at_all_with_reduced_motion(phone, night):
    def rolling():
        dice = phone.page.locator(".dice .die")
        return set(dice.evaluate_all("dice => dice.map(die => getComputedStyle(die).animationName)"))

    set_switches(night.campaign, assistant=True, booking_board=False)
    phone.open(night.url("table"))
    for tile in ("Rumble", "Rex", "Ox", "Roll"):
        phone.tap(tile)
    assert rolling() == {"none"}
    phone.page.emulate_media(reduced_motion="no-preference")
    assert rolling() == {"tumble"}
    phone.page.reload()
    assert rolling() == {"none"}
