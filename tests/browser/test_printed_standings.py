import io
import os
from pathlib import Path

import pytest
from pypdf import PdfReader

from league.campaigns import actions as campaigns
from tests.cast import Group

PLAYERS = [
    "Alexandria Featherstonehaugh-Cholmondeley",
    "Bartholomew Maximilian Oyelaran-Whitcombe",
    "Cassiopeia Wojciechowska de la Fuente",
    "Demetrios Papadimitriou-Vandersloot III",
    "Evangeline Ramachandran-MacGillicuddy",
]


@pytest.fixture
def crowded_night(transactional_db):
    """Five players, fifteen matches, three belts and nine stickers, all with long names."""
    group = Group(
        campaigns.create_campaign(name="The Friday Night Territories of the Greater Mississippi Delta")
    )
    wrestlers = [f"“The Magnificent” {name.split()[1]} the Unready" for name in PLAYERS]
    for name in wrestlers:
        group.add("wrestlers", name)
    event = group.add("events", "The Thirty-Third Annual Riverboat Rumble Spectacular").name
    belts = [
        group.add("belts", f"Undisputed {weight}weight of the World").name
        for weight in ("Heavy", "Light", "Fly")
    ]
    sticker = group.add("stickers", "Regulation Folding Steel Chair", kind="item").name
    group.start(
        *PLAYERS,
        goals=dict.fromkeys(PLAYERS, "Win the World title and hold it until the last bell of the night"),
    )
    group.draft(**{player: [wrestler] for player, wrestler in zip(PLAYERS, wrestlers, strict=True)})
    for belt, wrestler in zip(belts, wrestlers, strict=False):
        group.award(belt, wrestler)
    for _ in range(3):
        group.next_round()
        for seat, wrestler in enumerate(wrestlers):
            group.match(wrestler, wrestlers[seat - 2], event=event, purses=(10 + seat, 3))
        for wrestler in wrestlers[:3]:
            group.stick(sticker, wrestler)
    group.end(**{PLAYERS[0]: True, PLAYERS[1]: False})
    return group


def test_five_players_with_long_names_fit_one_page_of_a4_and_of_letter(phone, crowded_night):
    phone.open(crowded_night.url("session-print", 1))
    phone.page.evaluate("document.fonts.ready")
    for paper in ("A4", "Letter"):
        pdf = phone.page.pdf(format=paper)
        if folder := os.environ.get("RINGSIDE_SHOTS"):
            (Path(folder) / f"standings-{paper}.pdf").write_bytes(pdf)
        [page] = PdfReader(io.BytesIO(pdf)).pages
        text = "".join(page.extract_text().split())
        assert all("".join(name.split()) in text for name in PLAYERS)
        assert text.count("RegulationFolding") == 9
