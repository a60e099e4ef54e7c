"""Takes the manual's pictures. Only scripts/pictures runs it, as its name is not a test file's."""

import random
from io import BytesIO

import pytest
from PIL import Image

from league import chance
from league.models import Campaign
from league.table.queries.table import open_table
from tests.browser.table.test_practice import next_tap
from tests.real_server import ROOT

SCREEN = {"width": 390, "height": 780}
COLOURS = 96


@pytest.fixture
def camera(phone, new_phone, live_server):
    """The owner's phone, with a sharper screen."""
    signed_in = phone.context.storage_state()
    sharp = new_phone(live_server.url, viewport=SCREEN, device_scale_factor=1.5, storage_state=signed_in)
    sharp.open("/")
    return sharp


def take(camera, name):
    camera.page.mouse.move(0, 0)
    camera.page.wait_for_function(
        "() => [...document.images].every((i) => i.complete || i.loading == 'lazy')"
    )
    picture = Image.open(BytesIO(camera.page.screenshot())).convert("RGB")
    small = picture.quantize(COLOURS, Image.Quantize.FASTOCTREE)
    small.save(ROOT / "docs/pictures" / f"{name}.png", optimize=True)


def test_the_practice_round(camera, monkeypatch):
    luck = random.Random(3)
    monkeypatch.setattr(chance, "source", lambda: luck)
    take(camera, "welcome")
    camera.tap("Try it now")
    camera.sees("Baron challenges you")
    take(camera, "practice")
    while not camera.page.get_by_role("button", name="Save result").is_visible():
        camera.press(next_tap(camera.page))
    camera.sees("New World champion")
    take(camera, "roll")


def test_the_demo(camera):
    camera.page.get_by_role("button", name="Look around a demo").click()
    camera.page.wait_for_selector(".tabs", timeout=120_000)
    camera.settle()
    take(camera, "front-page")
    camera.tap("Titles", within=".tabs")
    camera.press(camera.page.locator("main a[href*='/titles/']").first)
    take(camera, "title")
    camera.tap("Cards", within=".tabs")
    camera.tap("Add cards")
    camera.type("Name", "Mighty Mabel")
    for tile in ("Power", "Charisma", "Detroit"):
        camera.tap(tile)
    take(camera, "cards")
    camera.tap("Tonight", within=".tabs")
    table = open_table(Campaign.real.get())
    champion = next(belt.holder for belt in table.belts if belt.name == "World")
    rival = next(player for player in table.players if player is not table.holder(champion))
    challenger = next(card for card in table.roster(rival) if not table.belts_of(card))
    camera.log_match(challenger.name, champion.name, event="Feedlot Fracas", save=False)
    camera.sees("New World champion")
    camera.page.evaluate("scrollTo(0, 0)")
    take(camera, "match")
