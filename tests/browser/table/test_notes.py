import io

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from league.models import Challenge, Match
from tests.notes.cast import on_match, on_night


def stored_notes():
    return list(Match.live.order_by("id").values_list("note", "stars"))


def star(phone, number):
    phone.press(phone.page.get_by_label(f"{number} stars", exact=True).first)


@pytest.mark.sweep
def test_a_note_typed_offline_outlives_a_reload_and_goes_with_its_own_result(player_phone, night):
    ana = player_phone(night, "Ana")
    ana.log_match("Rex", "Doc", event="Fair", save=False)
    ana.snap("notes-before")
    star(ana, 2)
    star(ana, 4)
    ana.tap("+ A note")
    ana.page.keyboard.type("Down in 3")
    ana.page.reload()
    expect(ana.page.get_by_label("Note", exact=True)).to_be_visible()
    ana.snap("notes-with-result")
    ana.go_offline()
    ana.tap("Save result")
    ana.sees("Waiting to save", within="#status")
    ana.log_match("Kid", "Ox", save=False)
    star(ana, 5)
    star(ana, 5)
    ana.tap("Save result")
    ana.reconnect()
    ana.sees("Down in 3", within="#so-far")
    ana.snap("notes-so-far")
    assert stored_notes() == [("Down in 3", 4), ("", None)]


@pytest.mark.sweep
def test_two_phones_write_on_an_old_match(player_phone, night):
    for _ in range(4):
        night.match("Rex", "Doc")
    night.end()
    ana, bo = player_phone(night, "Ana"), player_phone(night, "Bo")
    for phone in (ana, bo):
        phone.open(night.url("session", 1))
        phone.does_not_see("+ A note")
        phone.tap("Notes and stars")
        expect(phone.page.get_by_label("3 stars").first).to_be_in_viewport()
    bo.go_offline()
    bo.tap("+ A note")
    bo.page.keyboard.type("Justice")
    bo.tap("Save note")
    bo.sees("Waiting to save", within="#status")
    star(ana, 3)
    ana.sees("rated 3 stars", within=".dock")
    expect(ana.page.get_by_label("3 stars").first).to_be_in_viewport()
    ana.tap("+ A note")
    ana.page.keyboard.type("Robbery")
    ana.snap("notes-session")
    ana.tap("Save note")
    bo.reconnect()
    for text in ("Ana was first", "Robbery"):
        bo.sees(text, within="main")
    bo.snap("notes-clash")
    bo.tap("Save")
    bo.sees("changed the note", within=".dock")
    assert stored_notes()[0] == ("Justice", 3)
    bo.tap("Undo")
    ana.sees("Robbery", within="main")


@pytest.mark.sweep
def test_a_promo_opens_no_keyboard_until_it_is_asked_for(player_phone, night):
    ana = player_phone(night, "Ana")
    ana.tap("Challenge")
    expect(ana.page.get_by_label("Promo")).to_be_hidden()
    for field, answer in (("challenger", "Ana"), ("challenged", "Bo"), ("offer", 0)):
        ana.choose(field, answer)
    ana.tap("+ A promo")
    ana.page.keyboard.type("Face me")
    ana.snap("notes-promo")
    ana.tap("Declined")
    assert Challenge.live.get().promo == "Face me"


@pytest.mark.sweep
def test_long_notes_run_on_to_another_page_and_leave_the_results_large(phone, night):
    for _ in range(15):
        on_match(night, night.match("Rex", "Doc"), note="Mayhem " * 71)
    on_night(night, 1, write_up="Bedlam.\n\n" * 20 + "The end.")
    phone.open(night.url("session-print", 1))
    pages = PdfReader(io.BytesIO(phone.page.pdf(format="A4"))).pages
    assert len(pages) > 1
    assert "The end." in pages[-1].extract_text()
    assert (
        float(phone.page.locator("main").evaluate("sheet => sheet.style.getPropertyValue('--points')")) >= 9
    )
