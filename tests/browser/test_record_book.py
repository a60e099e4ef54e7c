import datetime
import io

import pytest
from pypdf import PdfReader

from tests.browser.axe import violations
from tests.cast import FIRST_NIGHT


def two_nights(group):
    for week, (winner, loser) in enumerate((("Rex", "Ox"), ("Ox", "Rex"))):
        group.usual_night(FIRST_NIGHT + datetime.timedelta(weeks=week))
        group.challenge("Ana", "Cy", 2, accepted=False)
        group.match(winner, loser, event="Rumble", dice=4)
        group.match("Kid", "Doc")
        group.stick(("Chair", "Boots")[week], "Rex")
        group.end()


def printed(phone):
    pages = PdfReader(io.BytesIO(phone.page.pdf(format="A4"))).pages
    return " ".join(" ".join(page.extract_text() for page in pages).split())


def test_a_reader_follows_the_names_from_the_front_page_through_the_book(phone, group):
    two_nights(group)
    phone.open(group.url("home"))
    loads = phone.page_loads
    phone.sees("Ox regains the World title")
    phone.tap("Rex", within=".recap")
    phone.sees("Covered by Boots")
    phone.page.get_by_label("Show the card as it stood in").select_option("1")
    phone.tap("Look back")
    phone.sees("World", within=".bill")
    phone.does_not_see("Boots")
    phone.tap("Ana")
    phone.sees("Bo, who has won 1 of their 2 meetings")
    phone.tap("Records")
    phone.type("Search the records", "rex v ox")
    phone.tap("Search")
    phone.tap("1–1")
    phone.tap("S2 R1")
    phone.sees("Cash through the night")
    phone.tap("Poster")
    with phone.page.expect_download() as saved:
        phone.tap("Save the poster")
    assert (saved.value.suggested_filename, phone.page_loads) == ("session-2.png", loads)

    phone.open(group.url("set-up-sheet"))
    assert "World goes on Ox" in printed(phone)
    phone.open(group.url("almanac"))
    assert "Ox beat Rex to win the World title for the second time." in printed(phone)


@pytest.mark.sweep
def test_every_page_fits_a_small_phone_and_reads_in_the_dark_whatever_the_names(phone, group):
    two_nights(group)
    rex, ana, world = group.card("Rex").id, group.player("Ana").id, group.belt("World").id
    for slug, name in (("wrestlers", "Ox"), ("players", "Ana"), ("belts", "World")):
        group.edit(slug, name, name=name * (198 // len(name)))
    pages = {
        **{
            name: group.url(name)
            for name in ("home", "records", "standings", "rankings", "all-time", "belt-timeline")
        },
        **{name: group.url("card", group.card(name).id) for name in ("Rex", "Delta", "Rumble")},
        "head-to-head": group.url("head-to-head", rex, group.card("Kid").id),
        "player": group.url("player", ana),
        "session": group.url("session", 2),
        "title": group.url("title", world),
    }
    phone.page.emulate_media(color_scheme="dark")
    faults = {}
    for name, url in pages.items():
        phone.open(url)
        phone.snap(f"book-{name}")
        phone.page.set_viewport_size({"width": 320, "height": 640})
        faults[name] = ["scrolls sideways"] * phone.scrolls_sideways()
        if name in ("home", "Rex", "session", "belt-timeline", "rankings"):
            faults[name] += violations(phone, runOnly=["wcag2a", "wcag2aa"])
    assert {name: found for name, found in faults.items() if found} == {}
