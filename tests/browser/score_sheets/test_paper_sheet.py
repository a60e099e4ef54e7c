import io
import os
from pathlib import Path

import pytest
from pypdf import PdfReader

from tests.cast import Group


@pytest.mark.sweep
@pytest.mark.parametrize("more_belts", [0, 12])
def test_the_paper_sheet_is_one_page_of_a4_and_of_letter(more_belts, phone):
    group = Group.with_cast(
        "The Friday Night Territories of the Greater Mississippi Delta" if more_belts else "Friday Night"
    )
    group.award("World", "Ox")
    for number in range(more_belts):
        belt = group.add("belts", f"Undisputed Heavyweight of the World {number}")
        group.award(
            belt.name,
            group.add("wrestlers", f"“The Magnificent” Featherstonehaugh the Unready {number}").name,
        )
    for players in range(2, 6):
        phone.open(f"{group.url('paper-sheet')}?players={players}")
        phone.page.evaluate("document.fonts.ready")
        phone.snap("paper")
        for paper in ("A4", "Letter"):
            pdf = phone.page.pdf(format=paper)
            if folder := os.environ.get("RINGSIDE_SHOTS"):
                (Path(folder) / f"paper-{more_belts}-{players}-{paper}.pdf").write_bytes(pdf)
            [page] = PdfReader(io.BytesIO(pdf)).pages
            text = "".join(page.extract_text().split())
            assert "WorldOx" in text
            assert text.count("Featherstonehaugh") == more_belts
