import random

import pytest

from league.actions.campaigns import set_switches
from league.assistant import chance


@pytest.fixture(autouse=True)
def assisted(night, monkeypatch):
    rng = random.Random(1)
    monkeypatch.setattr(chance, "source", lambda: rng)
    set_switches(night.campaign, assistant=True, booking_board=False)
