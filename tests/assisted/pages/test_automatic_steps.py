import re

import pytest

from league.campaigns.actions import set_switches
from league.models import Entry
from league.table.queries.board import load_board
from league.table.queries.pending import load_pending


@pytest.fixture(autouse=True)
def with_the_board(assisted, night):
    set_switches(night.campaign, booking_board=True)


def tap_all(screen, *buttons):
    for button in buttons:
        screen.press(button)
    return screen


def pawns(night):
    return [[player.name for player in slot.players] for slot in load_board(night.table).slots]


def up_to_the_last_event(screen):
    """Turns go Ana, Bo, Cy."""
    return tap_all(screen.look(), "Rumble", "Fair", "Gala", "Ana", "Bo", "Rumble", "Rumble", "Fair")


def play_a_round(screen):
    """Always takes the first thing on offer, and returns the number of taps."""
    taps = 0
    while "is in the books" not in screen.text:
        page = screen.answer.text
        slots = re.findall(r'(?s)class="tile slot"\s+name="slot" value="\d+"\s*>.*?<bdi>(.*?)<', page)
        wrestlers = re.findall(r'(?s)name="wrestler".*?<bdi>(.*?)<', page)
        main = re.findall(r'class="main" form="(?!next-round)[^>]*>([^<]+)', page)
        screen.press([*main, *slots, *wrestlers][0])
        taps += 1
    return taps


@pytest.mark.parametrize(("newcomers", "taps"), [([], 17), (["Dee"], 23)])
def test_the_taps_of_a_later_round_on_one_phone(night, screen, newcomers, taps):
    night.add("events", "Barn", skills=["Power"], city="Reno", winner_dice=2, loser_dice=1)
    for player in newcomers:
        screen.client.post(night.url("player-joins"), {"name": player})
    for player in ("Bo", "Cy", *newcomers):
        for name in (f"Big {player}", f"Little {player}"):
            night.add("wrestlers", name, skills=["Power"])
            night.trade(name, player)
    screen.look().press("Shuffle and reveal").press("Roll off")
    assert 1 + play_a_round(screen.press("Next round")) == taps
    assert len(night.table.results) == 3 + len(newcomers)


def test_a_pawn_waits_while_somebody_could_challenge(night, screen):
    assert "Cy may challenge first" in up_to_the_last_event(screen).text
    assert pawns(night) == [["Ana", "Bo"], ["Cy"], []]


def test_forced_pawns_are_placed_and_undo_walks_back_through_them(night, screen):
    up_to_the_last_event(screen).press("Fair")
    assert pawns(night) == [["Ana", "Bo"], ["Cy", "Ana"], ["Bo", "Cy"]]
    assert "Bo may challenge first" in screen.press("Undo: Cy had to enter Gala").look().text
    tap_all(screen, "Undo: Bo had to enter Gala", "Undo: Ana entered Fair")
    assert pawns(night) == [["Ana", "Bo"], ["Cy"], []]
    tap_all(screen, "Redo", "Redo", "Redo")
    assert pawns(night)[2] == ["Bo", "Cy"]


def test_a_roster_of_one_needs_no_pick_and_can_still_be_changed(night, screen):
    up_to_the_last_event(screen).press("Fair").press("Rex")
    assert load_pending(night.table).billing == "Rex v Ox"
    tap_all(screen, "Roll whatever", "Save result", "Kid", "Roll whatever", "Save result")
    assert load_pending(night.table).billing == "Ox v Doc"
    tap_all(screen, "Change wrestlers", "Mags")
    assert load_pending(night.table).billing == "Mags v Doc"


def test_undoing_the_shuffle_of_a_new_round_offers_the_real_deck(night, screen):
    screen.look().press("Shuffle and reveal").press("Next round")
    assert len(pawns(night)) == 3
    assert "Roll off for turn order" in screen.text
    assert "Reveal 3 events" in screen.press("Undo: Revealed").look().text


def test_a_tie_is_rolled_off_once_the_app_has_rolled_tonight(screen):
    tap_all(screen.look(), "Shuffle and reveal", "Roll off", "Next round")
    assert "Last: Rolled off for turn order" in screen.text
    assert "Roll off for turn order" in screen.press("Undo").text


def test_a_group_that_used_the_real_deck_is_asked_again(night, screen):
    tap_all(screen.look(), "Shuffle and reveal", "Undo", "Rumble", "Next round")
    assert Entry.objects.latest("revision").kind == "round"
    assert "Reveal 3 events" in screen.text
