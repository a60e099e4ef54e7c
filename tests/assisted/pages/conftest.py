import random

import pytest

from league import chance
from league.campaigns.actions import set_switches
from tests.assisted.pages.screen import Dice, Screen


@pytest.fixture(autouse=True)
def assisted(night, monkeypatch):
    rng = random.Random(1)
    monkeypatch.setattr(chance, "source", lambda: rng)
    set_switches(night.campaign, assistant=True, booking_board=False)


@pytest.fixture
def dice(assisted, monkeypatch):
    """`dice(6, 1)` is what the app rolls next. The test fails if it rolls any more, or fewer."""
    source = Dice()
    monkeypatch.setattr(chance, "source", lambda: source)
    yield lambda *faces: source.faces.extend(faces)
    assert source.faces == []


@pytest.fixture
def screen(assisted, owner_client, night):
    return Screen(owner_client, night, opened=False)
