import io

from pypdf import PdfReader

LONGEST_WORDINGS = {
    "die_sides": 20,
    "pawns": 4,
    "territory_dice": "all",
    "debt": "yes",
    "carry_cash": "yes",
    "absent_champion": "reveal",
    "win_by": "goals",
    "sticker_rewards": "goals",
}


def test_it_prints_whole_on_one_sheet_of_a4_and_of_letter(phone, group):
    group.rules(**LONGEST_WORDINGS)
    for address in (group.url("rules"), group.url("print-cards", "rules")):
        phone.open(address)
        phone.page.evaluate("document.fonts.ready")
        assert not phone.scrolls_sideways()
        for paper in ("A4", "Letter"):
            [page] = PdfReader(io.BytesIO(phone.page.pdf(format=paper))).pages
            assert "whathappened" in "".join(page.extract_text().split())
