import random

import pytest

from league import chance
from league.models import Campaign
from tests.practice.rules_taught import RULES


def next_tap(page):
    """What a newcomer goes for: the red button, or else the first tile."""
    for selector in (".dock .main", "main :is(button.tile, .menu button)"):
        offered = page.locator(f"{selector}:not(:disabled)").filter(visible=True)
        if offered.count():
            return offered.first
    raise AssertionError(f"Nothing to tap: {page.locator('main').inner_text()}")


@pytest.mark.sweep
def test_a_newcomer_plays_the_practice_round_from_an_empty_data_folder(phone, monkeypatch):
    luck = random.Random(3)
    monkeypatch.setattr(chance, "source", lambda: luck)
    phone.open("/")
    phone.tap("Try it now")
    phone.sees("Baron challenges you for $2")
    taught, read = set(), ""
    while True:
        dock = phone.page.locator("footer.bottom").bounding_box()
        for note in phone.page.locator("[data-rules]").all():
            box = note.bounding_box()
            assert box["y"] + box["height"] <= dock["y"], f"Below the fold: {note.inner_text()}"
            taught.update(note.get_attribute("data-rules").split(","))
        read += phone.page.locator("body").inner_text()
        assert not phone.scrolls_sideways() and phone.taps < 30
        if "PLAY THE REST OF THE NIGHT" in read:
            break
        phone.press(next_tap(phone.page))
    assert RULES - taught == set()
    for happened in ("holds that territory", "NEW WORLD CHAMPION", "Stuck "):
        assert happened in read
    phone.sees("Practice", within=".top")
    phone.sees("Start a real campaign")
    phone.tap("Start again")
    phone.sees("Baron challenges you for $2")
    phone.tap("Leave")
    phone.sees("Restore a backup")
    assert Campaign.objects.get().practice
