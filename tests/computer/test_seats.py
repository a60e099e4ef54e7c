import csv

import pytest
import yaml

from league.cards.queries.decks import PLAYERS
from league.corrections.actions.merging import merge
from league.models import Seat, Session
from league.refusal import Refusal
from league.score_sheets.files import import_sheet, session_sheet
from league.score_sheets.same_night import Replacing
from tests.backups.archives import backed_up, restored
from tests.cast import Group
from tests.matches.scorebook import words
from tests.score_sheets.sheets import bring_in

FORM = {"date": "2026-03-14", "keep": "dice", "player_1": "Ana"}


def seats():
    return list(Seat.live.order_by("number").values_list("player__name", "computer"))


def test_a_computer_seat_keeps_its_name_or_brings_one_that_is_free(group, owner_client):
    owner_client.post(group.url("start"), FORM | {"player_3": "chip", "computer": [2, 3]})
    assert seats() == [("Ana", False), ("Dot", True), ("chip", True)]


def test_the_computer_is_not_seated_at_a_table_that_keeps_no_dice(group, owner_client):
    page = owner_client.post(group.url("start"), FORM | {"keep": "money", "computer": [2]})
    assert "The computer plays only when Ringside keeps the dice" in page.text
    assert not Session.live.exists()


def test_the_next_night_offers_the_computer_the_same_seats(group, owner_client):
    owner_client.post(group.url("start"), FORM | {"computer": [2]})
    group.end()
    form = owner_client.get(group.url("start")).context["form"]
    assert (form["player_2"].value(), form["computer"].value()) == ("Chip", [2])


@pytest.fixture
def played(duel):
    duel.match("Ox", "Rex")
    duel.end()
    return duel


@pytest.mark.parametrize("route", ["standings", "session", "session-print", "player"])
def test_the_records_mark_a_computer_seat_and_no_other(played, owner_client, route):
    arguments = {"standings": [], "player": [played.player("Chip").id]}.get(route, [1])
    page = words(owner_client.get(played.url(route, *arguments)).text).casefold().replace(" ★", "")
    assert ("played by the computer" if route == "player" else "chip computer") in page
    assert "ana computer" not in page


@pytest.mark.parametrize(
    ("table", "column", "marks"),
    [("nights", "computer", ("no", "yes")), ("standings", "computer_nights", ("0", "1"))],
)
def test_the_csv_tables_mark_a_computer_seat(played, owner_client, table, column, marks):
    rows = csv.DictReader(owner_client.get(played.url("book-table", table)).text.splitlines())
    assert {row["player"]: row[column] for row in rows} == dict(zip(("Ana", "Chip"), marks, strict=True))


def test_the_mark_survives_a_score_sheet_and_a_sheet_without_it_has_people(played):
    sheet = session_sheet(played.table.session)
    tree = yaml.safe_load(sheet)
    assert tree["computers"] == ["Chip"]
    del tree["computers"]
    for name, text, marks in (
        ("With", sheet, [False, True]),
        ("Without", yaml.safe_dump(tree), [False, False]),
    ):
        other = Group.with_cast(name)
        bring_in(other, text)
        assert [player.computer for player in other.table.players] == marks


def test_a_sheet_that_names_a_computer_who_has_no_seat_is_refused(group):
    with pytest.raises(Refusal, match="Chip"):
        bring_in(group, "players: [Ana, Bo]\ncomputers: Chip")


def test_the_mark_survives_a_corrected_sheet_a_merge_and_a_backup(played):
    corrected = session_sheet(played.table.session).replace("Have fun", "Have more fun")
    import_sheet(played.stamp(), corrected.encode(), replacing=Replacing())
    played.add("players", "Hal")
    chip, hal = (PLAYERS.find(played.campaign, name) for name in ("Chip", "Hal"))
    merge(played.stamp(), duplicate=chip, into=hal)
    [campaign] = restored(backed_up(played.campaign))
    seats = [(player.name, player.seat.goal, player.computer) for player in Group(campaign).table.players]
    assert seats == [("Ana", "Have more fun", False), ("Hal", "Have more fun", True)]
