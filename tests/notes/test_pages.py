import csv
import io

import pytest
from PIL import Image

from league.corrections.actions.nights import swap_nights
from league.corrections.actions.undo import undo
from league.drawing.lettering import wrapped
from league.models import Challenge, Entry, Match, Session
from league.record_book.queries.book import Book
from tests.backups.archives import backed_up, restored
from tests.corrections.corrector import match_of
from tests.notes.cast import on_challenge, on_match, on_night, on_wrestler


@pytest.fixture
def ana(night, player_client):
    return player_client(night, "Ana")


def post(client, address, **fields):
    return client.post(address, fields, follow=True)


def test_a_player_writes_on_everything_after_the_night_has_ended(night, ana):
    night.challenge("Ana", "Bo", 0, accepted=False)
    match = match_of(night.match("Rex", "Ox"))
    night.end()
    post(ana, night.url("match-notes", match.pk), note="Off the ropes", stars=4)
    post(ana, night.url("promo", Challenge.live.get().pk), promo="Come and get it")
    page = post(ana, night.url("night-notes", 1), show_name="Ides of March", write_up="One.\r\n\r\nTwo.")
    for words in ("Off the ropes", "Come and get it", "Ides of March", "<p>Two.</p>", "Match of the night"):
        assert words in page.text
    assert "Last: Session 1: named the show “Ides of March” and wrote a write-up" in page.text
    assert "Last: Ended session 1" in ana.get(night.url("table")).text
    page = post(ana, night.url("biography", night.card("Rex").id), biography="Carved, not born.")
    assert "<p>Carved, not born.</p>" in page.text
    assert "Last: Rex: wrote a biography" in page.text
    post(ana, night.url("undo", Entry.objects.latest("revision").pk))
    assert "Carved, not born." not in ana.get(night.url("card", night.card("Rex").id)).text


def test_a_group_that_writes_nothing_has_to_ask_for_the_stars(night, ana):
    def offers(query=""):
        page = ana.get(night.url("session", 1) + query).text
        return [sign in page for sign in ("☆", "+ A promo", "?write#")]

    night.challenge("Ana", "Bo", 0, accepted=False)
    match = night.match("Rex", "Ox")
    assert offers() == [True, True, False]
    night.end()
    assert offers() == [False, False, True]
    assert offers("?write") == [True, True, False]
    on_match(night, match, stars=2)
    assert offers() == [True, True, False]


def test_a_sessions_page_offers_no_undo_for_a_match(night, ana):
    night.match("Rex", "Ox")
    assert "Undo:" not in ana.get(night.url("session", 1)).text


def test_stars_from_an_older_page_leave_a_newer_note_alone(night, ana):
    entry = night.match("Rex", "Ox")
    shown = {"based_on": night.campaign.revision, "note": "", "note_was": ""}
    on_match(night, entry, note="Bo was here")
    post(ana, night.url("match-notes", match_of(entry).pk), stars=3, **shown)
    assert Match.live.values_list("note", "stars").get() == ("Bo was here", 3)
    post(ana, night.url("match-notes", match_of(entry).pk), stars=0)
    assert Match.live.values_list("note", "stars").get() == ("Bo was here", None)


def test_the_second_of_two_notes_is_kept_in_its_form_beside_the_first(night, ana):
    entry = night.match("Rex", "Ox")
    address, shown = night.url("match-notes", match_of(entry).pk), night.campaign.revision
    on_match(night, entry, note="Robbery")
    page = post(ana, address, note="Justice", note_was="", based_on=shown)
    assert page.status_code == 422
    for words in ("Owner was first", "Justice</textarea>", "<p>Robbery</p>"):
        assert words in page.text
    post(ana, address, note="Robbery, then justice", note_was="", based_on=night.campaign.revision)
    assert Match.live.get().note == "Robbery, then justice"


def test_a_note_for_a_match_that_was_undone_comes_back_with_the_cause(night, ana):
    entry = night.match("Rex", "Ox")
    night.undo(entry)
    page = post(ana, night.url("match-notes", match_of(entry).pk), note="Too late")
    assert "Rex v Ox has been undone" in page.text
    assert "Too late</textarea>" in page.text


def test_a_write_up_does_not_land_on_the_night_that_took_its_number(night, ana):
    night.end()
    night.usual_night().end()
    shown = night.campaign.revision
    earlier, later = Session.live.order_by("number")
    swap_nights(night.stamp(), earlier=earlier, later=later)
    assert post(ana, night.url("night-notes", 1), write_up="Ours", based_on=shown).status_code == 422
    assert not Session.live.exclude(write_up="").exists()


@pytest.fixture
def told(night):
    """Every kind of words, each in markup that names it."""
    on_challenge(night, night.challenge("Ana", "Bo", 0, accepted=False), "=<i>promo</i>")
    on_match(night, night.match("Rex", "Ox"), note="=<i>note</i>", stars=5)
    on_night(night, 1, show_name="=<i>show</i>", write_up="=<i>write-up</i>")
    on_wrestler(night, "Rex", "=<i>biography</i>")
    night.end()
    return night


def test_words_appear_on_each_page_as_text(told, ana, spectator_client):
    pages = {
        told.url("session", 1): "promo note show write-up",
        told.url("session-print", 1): "promo note show write-up",
        told.url("almanac"): "promo note show write-up biography",
        told.url("search") + "?q=<i>": "promo note show write-up biography",
        told.url("home"): "promo note show write-up",
        told.url("records"): "show",
        told.url("title", told.belt("World").id): "note",
        told.url("card", told.card("Rex").id): "note biography",
    }
    for client in (ana, spectator_client(told)):
        for address, kinds in pages.items():
            page = client.get(address).text
            assert "=<i>" not in page
            assert [kind for kind in kinds.split() if f"=&lt;i&gt;{kind}&lt;" not in page] == [], address


@pytest.mark.parametrize(
    ("slug", "cells"),
    [
        ("matches", {"stars": "5", "note": "'=<i>note</i>"}),
        ("challenges", {"promo": "'=<i>promo</i>"}),
        (
            "shows",
            {"show": "'=<i>show</i>", "write_up": "'=<i>write-up</i>", "match_of_the_night": "Rex v Ox"},
        ),
        ("wrestlers", {"wrestler": "Rex", "biography": "'=<i>biography</i>"}),
    ],
)
def test_the_tables_hold_words_that_no_spreadsheet_will_run(told, owner_client, slug, cells):
    rows = csv.DictReader(
        io.StringIO(owner_client.get(told.url("book-table", slug)).content.decode("utf-8-sig"))
    )
    assert any(cells.items() <= row.items() for row in rows)


def test_a_search_shows_the_part_of_a_long_write_up_that_it_found(night, owner_client):
    on_night(night, 1, write_up=f"Opening {'blah ' * 50}a Piñata burst {'blah ' * 50}closing")
    page = owner_client.get(night.url("search"), {"q": "pinata"}).text
    assert "blah a Piñata burst blah" in page
    assert "Opening" not in page


def test_the_poster_has_room_for_the_longest_words(told, owner_client):
    def poster():
        return Image.open(io.BytesIO(owner_client.get(told.url("poster-image", 1)).content))

    short = poster()
    on_night(told, 1, show_name="W" * 80, write_up="力士 שלום 🫶 roar " * 250)
    long = poster()
    assert short.height < long.height < short.height + 800
    assert long.getpixel((5, long.height - 5)) == short.getpixel((5, short.height - 5))


def test_text_without_spaces_is_broken_into_lines_on_the_poster():
    lines = wrapped("ab" * 60, 40, 500, most=9)
    assert "".join(text for line in lines for text, _ in line.runs) == "ab" * 60
    assert all(line.width <= 500 for line in lines)


def test_a_backup_brings_back_every_word_and_its_undo(told):
    data = backed_up(told.campaign)
    told.campaign.delete()
    [campaign] = restored(data)
    book = Book(campaign)
    assert (book.nights[0].show_name, book.write_ups[1]) == ("=<i>show</i>", "=<i>write-up</i>")
    assert (book.results[0].note, book.results[0].stars) == ("=<i>note</i>", 5)
    assert (book.challenges[0].promo, *book.biographies.values()) == ("=<i>promo</i>", "=<i>biography</i>")
    undo(campaign, campaign.entries.filter(kind=Entry.NOTES).latest("revision").pk)
    assert Book(campaign).biographies == {}
