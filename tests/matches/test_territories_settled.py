"""While a territory is held, no result is saved until somebody has said whether it collects."""

import pytest

from tests.assisted.pages.screen import Screen


def save(client, night, event=None, **said):
    """Presses Save on the scorebook's own page. A blank `event` is the tile that says there was none."""
    said |= {} if event is None else {"event": event and night.card(event).id}
    corners = {"winner": night.card("Rex").id, "loser": night.card("Ox").id}
    return Screen(client, night).press("Save result", **corners, winner_purse=9, loser_purse=4, **said).text


@pytest.mark.parametrize(
    ("said", "question"),
    [
        ({}, "Tap the event, so that its territory can collect"),
        ({"dice": 5}, "Tap the event, so that its territory can collect"),
        ({"event": "Rumble"}, "Tap the dice count, so that Delta can collect"),
        ({"event": "Rumble", "no_contest": "on"}, "Tap the dice count, so that Delta can collect"),
        ({"event": "Pub Brawl"}, "Tap the dice count if a territory collects here"),
    ],
)
def test_the_save_waits_for_what_is_missing(night, owner_client, said, question):
    night.add("events", "Pub Brawl")
    assert question in save(owner_client, night, **said)
    assert night.table.results == []


@pytest.mark.parametrize(
    ("said", "take"),
    [
        ({"event": ""}, 0),
        ({"dice": 0}, 0),
        ({"event": "Fair"}, 0),
        ({"event": "Rumble", "dice": 0}, 0),
        ({"event": "Rumble", "dice": 5}, 5),
    ],
)
def test_none_is_an_answer(night, owner_client, said, take):
    save(owner_client, night, **said)
    assert night.cash() == {"Ana": 9, "Bo": 4, "Cy": take}


def test_nothing_is_asked_while_no_territory_is_held(group, owner_client):
    group.start("Ana", "Bo")
    group.draft(Ana=["Rex"], Bo=["Ox"])
    group.next_round()
    save(owner_client, group)
    assert group.cash() == {"Ana": 9, "Bo": 4}
