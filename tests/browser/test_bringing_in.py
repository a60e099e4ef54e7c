import io
import os
from pathlib import Path

import pytest
from PIL import Image
from pypdf import PdfReader

from league.campaigns.actions import create_campaign
from league.cards.starter import add_starter_set
from tests.browser.axe import violations
from tests.cast import Group

POINTS_A_MM = 72 / 25.4


@pytest.fixture
def starter(transactional_db):
    group = Group(create_campaign(name="Friday"))
    add_starter_set(group.stamp())
    return group


def looks_right(phone, name):
    phone.snap(name)
    assert violations(phone) == []
    phone.page.set_viewport_size({"width": 320, "height": 740})
    assert not phone.scrolls_sideways()


def test_a_paper_campaign_plays_night_eleven(phone, starter):
    phone.open(starter.url("settings"))
    phone.tap("Import")
    phone.tap("Catch up")
    phone.type("Who plays?", "Ana, Bo")
    phone.type("The next session is number", "11")
    phone.type("World champion", "Rex Granite")
    phone.page.fill("[name=sticker_0]", "Leaky Roof")
    phone.page.fill("[name=card_0]", "Riverboat Rumble")
    phone.tap("Another sticker")
    phone.page.fill("[name=sticker_1]", "Lucky Sock")
    phone.page.fill("[name=card_1]", "Ox Bellamy")
    phone.tap("Save")
    phone.sees("What kind of sticker is Lucky Sock?")
    looks_right(phone, "catch-up")
    phone.page.select_option("[name=kind_1]", "item")
    phone.tap("Save")
    phone.sees("Caught up: 2 players, 1 belt, 2 stickers and session 11 next")

    phone.open(starter.url("spreadsheet", "wrestlers"))
    looks_right(phone, "spreadsheet")
    csv = "Name;Hometown;Odds\nRex Granit;Köln;3\nOx Bellamy;Tulsa;\n".encode("cp1252")
    phone.page.set_input_files("[name=file]", {"name": "a.csv", "mimeType": "text/csv", "buffer": csv})
    phone.tap("Preview")
    phone.sees("very like Rex Granite")
    looks_right(phone, "question")
    phone.tap("Rex Granit is new")
    phone.sees("Köln")
    looks_right(phone, "preview")
    phone.tap("Import")
    phone.sees("Imported 2 wrestlers: 1 new and 1 changed")
    looks_right(phone, "roster")

    phone.open(starter.url("card-options", "wrestlers", starter.card("Rex Granit").id))
    looks_right(phone, "card-options")
    phone.tap("Merge")
    phone.choose("other", "Rex Granite")
    looks_right(phone, "merge")
    phone.tap("Merge", within=".dock")
    phone.sees("Merged Rex Granit into Rex Granite")

    phone.open(starter.url("photo", "wrestlers", starter.card("Rex Granite").id))
    looks_right(phone, "photo")
    png = io.BytesIO()
    Image.new("RGB", (60, 90), "teal").save(png, "PNG")
    phone.page.set_input_files(
        "[name=photo]", {"name": "a.png", "mimeType": "image/png", "buffer": png.getvalue()}
    )
    phone.tap("Save photo")
    phone.sees("Added a photo of Rex Granite")
    assert starter.start("Ana", "Bo").number == 11
    assert starter.champion("World") == "Rex Granite"


WEB_TABLE = """<table>
<tr><th>No.<th>Champion<th>Crowned upon<th>Event<th>Days
<tr><td>1<td><span style="display:none">Quarry</span>The Quarrymen<br>(Al and Bo)<td>May 2, 1991<td rowspan=2>Gala<td>40
<tr><td>2<td>Dex Marlin<sup class=reference>[1]</sup><td>June 11, 1991<td>20+
</table>"""


def test_a_table_copied_from_a_page_is_pasted_and_a_column_asked_about(phone, starter):
    def paste():
        phone.page.focus("[name=rows]")
        phone.page.keyboard.press("Control+A")
        phone.page.keyboard.press("Control+V")

    phone.page.set_content(WEB_TABLE)
    phone.page.keyboard.press("Control+A")
    phone.page.keyboard.press("Control+C")
    phone.open(starter.url("spreadsheet", "titles"))
    phone.type("Belt", "Tag")
    paste()
    phone.page.keyboard.type("0")
    phone.tap("Preview")
    phone.sees("the rows do not line up")
    phone.snap("paste-refused")

    phone.tap("Back")
    paste()
    phone.tap("Preview")
    phone.page.reload()
    phone.sees("it holds dates")
    phone.tap("Date", within=".question")
    phone.page.reload()
    phone.sees("Tag: Dex Marlin, 11 June 1991")
    looks_right(phone, "paste-preview")
    phone.tap("Import")
    phone.sees("Imported the history of the Tag title")
    reigns = starter.lineage("Tag").reigns
    assert [(r.ring_name, r.date.month, r.event_name) for r in reigns] == [
        ("The Quarrymen", 5, "Gala"),
        ("Dex Marlin", 6, "Gala"),
    ]


def cut_lines(page):
    """Where the long straight lines of a PDF page start, in millimetres across and up."""
    across, up, start = set(), set(), None

    def note(operator, operands, matrix, _text_matrix):
        nonlocal start
        if operator in (b"m", b"l"):
            x, y = (float(operands[axis]) * matrix[axis * 3] + matrix[4 + axis] for axis in (0, 1))
            x, y = x / POINTS_A_MM, y / POINTS_A_MM
            if operator == b"l" and abs(y - start[1]) > 200:
                across.add(x)
            elif operator == b"l" and abs(x - start[0]) > 150:
                up.add(y)
            start = x, y

    page.extract_text(visitor_operand_before=note)
    return sorted(across), sorted(up)


def test_printed_cards_measure_63_by_88_on_a4_and_letter(phone, starter):
    starter.stick("Leaky Roof", "Riverboat Rumble")
    starter.stick("Steel Chair", "Doc Midnight")
    phone.open(starter.url("print-and-play"))
    looks_right(phone, "print-and-play")
    phone.tap("Print the campaign game")
    phone.page.wait_for_selector("[data-fitted]")
    phone.does_not_see("Too long to print")
    phone.snap("cards")
    assert not phone.scrolls_sideways()

    for paper in ("A4", "Letter"):
        pdf = phone.page.pdf(format=paper)
        if folder := os.environ.get("RINGSIDE_SHOTS"):
            (Path(folder) / f"cards-{paper}.pdf").write_bytes(pdf)
        pages = PdfReader(io.BytesIO(pdf)).pages
        assert len(pages) == phone.page.locator(".page").count()
        for page in (pages[1], pages[-3]):
            across, up = cut_lines(page)
            assert [x - across[0] for x in across] == pytest.approx([0, 63, 126, 189], abs=0.15)
            assert [y - up[0] for y in up] == pytest.approx([0, 88, 176, 264], abs=0.15)
            assert min(across[0], up[0]) > 6

    phone.page.emulate_media(media="print")
    for piece, size in [(".card", (63, 88)), (".card .label", (57, 13)), (".stickers .label", (56, 12))]:
        box = phone.page.locator(piece).first.bounding_box()
        assert (box["width"] * 25.4 / 96, box["height"] * 25.4 / 96) == pytest.approx(size, abs=0.05)


def test_long_text_shrinks_to_fit_and_what_cannot_is_named(phone):
    group = Group(create_campaign(name="Friday"))
    group.add("plots", "Wordy", text="Lorem ipsum dolor. " * 25)
    group.add("plots", "Endless", text="Lorem ipsum dolor. " * 100)
    phone.open(group.url("print-cards", "plots"))
    phone.sees("Too long to print in full: Endless.")
    # In the other order, the notice shows only if the shared script happens to arrive before the font.
    scripts = phone.page.evaluate("[...document.scripts].map(({ src }) => src.split('/').pop())")
    assert scripts == ["page.js", "printing.js"]
