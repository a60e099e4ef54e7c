import io

import pytest
from pypdf import PdfReader

DRAFT = [
    *("Rex Granite", "Ox Bellamy", "Doc Midnight", "Delta Circuit", "$4", "La Tormenta"),
    *("$5", "Kid Comet", "Iron Magnolia", "$3", "$2", "$1"),
]


def start_session(phone, *players):
    for seat, name in enumerate(players, start=1):
        phone.type(f"Player {seat}", name)
    phone.tap("Start session")


@pytest.mark.sweep
def test_three_players_go_from_the_draft_to_the_printed_page_and_on_to_a_second_night(phone):
    phone.open("/")
    phone.snap("first-page")
    phone.new_campaign("Friday Night Territories", "Print a game")
    phone.type("Goal of player 1", "Win the World title")
    phone.snap("start")
    start_session(phone, "Ana", "Bo", "Cy")
    phone.snap("draft")
    for picker, pick in zip(["Ana", "Bo", "Cy", "Cy", "Bo", "Ana"] * 2, DRAFT, strict=True):
        phone.sees(f"{picker} picks")
        phone.tap(pick)
    for _ in range(6):
        phone.page.locator("button.tile:enabled").first.click()
        phone.settle()
    phone.snap("draft-done")
    phone.tap("Titles")
    phone.tap("Award a belt")
    phone.choose("belt", "World")
    phone.choose("to", "Ox Bellamy")
    phone.snap("award")
    phone.tap("Crown them")
    phone.tap("Start round 1")
    phone.sees("Cy › Ana and Bo roll off")
    phone.snap("match-empty")

    before = phone.taps
    phone.log_match("Rex Granite", "Ox Bellamy", (9, 4), event="Riverboat Rumble", dice=5, save=False)
    phone.sees("New World champion", within="#preview")
    phone.sees("Delta Circuit, 5 dice", within="#preview")
    phone.snap("match-ready")
    phone.tap("Save result")
    assert phone.taps - before == 7
    # Cy has $1 from the Rib Stand, since Rex is a brawler.
    assert phone.cash() == {"Ana": 15, "Bo": 10, "Cy": 9}
    phone.snap("match-saved")

    phone.tap("Challenge")
    for field, choice in {"challenger": "Cy", "challenged": "Bo", "offer": 2}.items():
        phone.choose(field, choice)
    phone.snap("challenge")
    phone.tap("Declined")
    phone.tap("Sticker")
    phone.snap("sticker")
    phone.choose("card", "Rex Granite")
    phone.choose("sticker", "Steel Chair")
    phone.tap("Stick it on")
    phone.log_match("Kid Comet", "Doc Midnight")
    phone.log_match("La Tormenta", "Iron Magnolia")
    phone.snap("round-over")
    for number in (2, 3):
        phone.tap(f"Start round {number}")
        phone.log_match("Rex Granite", "Doc Midnight")
        phone.log_match("Kid Comet", "La Tormenta")
        phone.log_match("Iron Magnolia", "Ox Bellamy")
    assert phone.cash() == {"Ana": 50, "Bo": 43, "Cy": 45}
    phone.page.locator("#cash a").last.click()
    phone.sees("Delta Circuit at Riverboat Rumble (5 dice)")
    phone.snap("ledger")
    phone.tap("Back to the table")
    phone.tap("End the session")
    phone.tap("Met")
    phone.snap("end")
    phone.tap("Name the winner")
    phone.sees("Ana", within=".poster")
    phone.snap("session")
    assert phone.page_loads == 1

    phone.tap("Print standings")
    phone.sees("Official results")
    phone.snap("printed")
    [page] = PdfReader(io.BytesIO(phone.page.pdf(format="A4"))).pages
    for words in ("Win the World title", "$50", "beat Ox Bellamy in round 1; 2 defences", "Steel Chair"):
        assert words in " ".join(page.extract_text().split())

    phone.tap("Back")
    phone.tap("Tonight")
    phone.tap("Start session 2")
    phone.sees("Ana picks")
    phone.sees("Session 2")
    assert phone.cash() == {"Ana": 0, "Bo": 0, "Cy": 0}
    phone.sees("World", within="button.tile:has-text('Rex Granite')")
    phone.tap("Cards")
    phone.sees("Steel Chair", within="a:has-text('Rex Granite')")
    phone.snap("roster")
    phone.tap("Titles")
    phone.snap("titles")
    phone.page.locator("a.banner").first.click()
    phone.sees("beat Ox Bellamy at Riverboat Rumble")
    phone.snap("title")


def test_a_group_with_no_cards_entered_logs_its_first_match(phone):
    phone.open("/")
    phone.new_campaign("Friday Night Territories")
    start_session(phone, "Ana", "Bo")
    phone.snap("draft-empty")
    phone.tap("Skip the draft")
    phone.snap("match-no-cards")
    for name in ("Big <b>Sal", "The Duke"):
        phone.type("New wrestler", name)
        phone.tap("Add", within="[data-bench]")
    phone.choose("winner_player", "Ana")
    phone.choose("loser_player", "Bo")
    phone.choose("winner_purse", 11)
    phone.choose("loser_purse", 2)
    phone.sees("The Duke joins Bo’s roster")
    phone.snap("match-new-cards")
    phone.tap("Save result")
    phone.sees("Last: Big <b>Sal beat The Duke")

    before = phone.taps
    phone.log_match("The Duke", "Big <b>Sal", (7, 3))
    assert phone.taps - before == 5
    assert phone.cash() == {"Ana": 14, "Bo": 9}


def test_a_double_tap_on_save_records_once(phone, night):
    phone.open(night.url("table"))
    phone.log_match("Rex", "Doc", save=False)
    phone.page.get_by_role("button", name="Save result").dblclick()
    phone.sees("Last: Rex beat Doc")
    assert len(night.table.results) == 1


def test_a_half_entered_match_survives_a_reload_and_a_look_at_the_cash(phone, night):
    phone.open(night.url("table"))
    phone.log_match("Rex", "Ox", event="Rumble", dice=4, save=False)
    phone.tap("Rex takes the World title")
    phone.page.reload()
    phone.page.locator("#cash a").first.click()
    phone.tap("Back to the table")
    phone.sees("Delta, 4 dice", within="#preview")
    phone.tap("Save result")
    assert (night.cash(), night.champion("World")) == ({"Ana": 9, "Bo": 4, "Cy": 4}, "Ox")


def test_a_missing_purse_is_pointed_out_and_the_rest_is_kept(phone, night):
    phone.open(night.url("table"))
    phone.tap("Rex")
    phone.tap("Doc")
    phone.choose("winner_purse", 12)
    phone.tap("Save result")
    phone.sees("Tap the loser’s purse")
    phone.snap("match-error")
    phone.choose("loser_purse", "Other")
    phone.choose("loser_purse", 0)
    phone.tap("No event")
    phone.tap("Save result")
    assert night.cash() == {"Ana": 12, "Bo": 0, "Cy": 0}


def test_undo_and_redo_name_their_entry(phone, night):
    night.match("Rex", "Ox")
    phone.open(night.url("table"))
    phone.tap("Undo")
    phone.sees("Undone: Rex beat Ox for the World title", within="#undo-line")
    assert phone.cash()["Ana"] == 0
    phone.snap("undone")
    phone.tap("Redo")
    assert phone.cash()["Ana"] == 9


def test_a_session_is_dated_by_the_phone_not_the_server(phone, group):
    phone.page.clock.set_fixed_time("2026-03-14T12:00:00")
    phone.open(group.url("table"))
    start_session(phone, "Ana", "Bo")
    assert str(group.table.session.date) == "2026-03-14"
