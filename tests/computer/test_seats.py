from league.models import Seat, Session

FORM = {"date": "2026-03-14", "keep": "dice", "player_1": "Ana"}


def seats():
    return list(Seat.live.order_by("number").values_list("player__name", "computer"))


def test_a_computer_seat_keeps_its_name_or_brings_one_that_is_free(group, owner_client):
    owner_client.post(group.url("start"), FORM | {"player_3": "chip", "computer": [2, 3]})
    assert seats() == [("Ana", False), ("Dot Matrix", True), ("chip", True)]


def test_the_computer_is_not_seated_at_a_table_that_keeps_no_dice(group, owner_client):
    page = owner_client.post(group.url("start"), FORM | {"keep": "money", "computer": [2]})
    assert "The computer plays only when Ringside keeps the dice" in page.text
    assert not Session.live.exists()


def test_the_next_night_offers_the_computer_the_same_seats(group, owner_client):
    owner_client.post(group.url("start"), FORM | {"computer": [2]})
    group.end()
    form = owner_client.get(group.url("table")).context["form"]
    assert (form["player_2"].value(), form["computer"].value()) == ("Chip", [2])
