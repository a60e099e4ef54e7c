import random

import pytest

from league import chance
from league.table.actions.sessions import start_session
from tests.assisted.pages.screen import Screen
from tests.cast import FIRST_NIGHT


@pytest.fixture(autouse=True)
def luck(monkeypatch):
    rng = random.Random(1)
    monkeypatch.setattr(chance, "source", lambda: rng)
    return rng


@pytest.fixture
def seated(group):
    """`seated("Ana", "Chip")` starts a night with the assistant on. Chip and Dot are the computer."""

    def start(*players, goal="Have fun"):
        group.switch(assistant=True)
        goals = dict.fromkeys(players, goal)
        start_session(
            group.stamp(), date=FIRST_NIGHT, players=players, computers=["Chip", "Dot"], goals=goals
        )
        return group

    return start


@pytest.fixture
def duel(seated):
    """Round 1, with Ana to go first. She holds Rex and Kid, and Chip holds Ox, Doc and $5."""
    night = seated("Ana", "Chip")
    night.draft(Ana=["Rex", "Kid"], Chip=["Ox", "Doc", 5])
    night.next_round()
    return night


@pytest.fixture
def screen(owner_client, group):
    return Screen(owner_client, group, opened=False)
