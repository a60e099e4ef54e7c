import re

import pytest
import yaml
from playwright.sync_api import expect

from league.campaigns.actions import create_campaign
from league.cards.skills import load_skills
from league.cards.starter import add_starter_set
from tests.cast import Group
from tests.real_server import ROOT

_CENTRE_OF = """(selector) => {
  const target = document.querySelector(selector);
  target.scrollIntoView({ block: "nearest" });
  const { x, y, width, height } = target.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}"""


def tap_at(phone, selector):
    """Quicker than `phone.press`, which waits for the page to hold still. There are hundreds."""
    phone.page.mouse.click(*phone.page.evaluate(_CENTRE_OF, selector))
    phone.taps += 1


def tap_tile(phone, field, words):
    tap_at(phone, f'input[name="{field}"][value="{words}"]')


def type_in(phone, box, words):
    phone.page.fill(f'input[name="{box}"]', words)
    phone.taps += 1


def copy_card(phone, card, known_cities):
    """As from a real card: its name, its icons, its payout and its cities. Returns the taps."""
    before = phone.taps
    # The box has the focus already, so the name costs no tap.
    phone.page.keyboard.insert_text(card["name"])
    for skill in card.get("skills", ()):
        tap_tile(phone, "skills", skill)
    if "payout" in card:
        tap_tile(phone, "payout", card["payout"])
    field = next(field for field in ("hometown", "city", "cities") if field in card)
    cities = card.get("cities") or [card[field]]
    for city in known_cities.intersection(cities):
        tap_tile(phone, field, city)
    if new := [city for city in cities if city not in known_cities]:
        type_in(phone, f"{field}_other", "; ".join(new))
    known_cities.update(cities)
    tap_at(phone, ".dock .main")
    phone.page.wait_for_selector(f'.last-card bdi:text-is("{card["name"]}")')
    return phone.taps - before


def as_printed(cards):
    keys = ("name", "hometown", "city", "payout")
    lists = ("skills", "cities")
    return [([card.get(key) for key in keys], [set(card.get(key, ())) for key in lists]) for card in cards]


def test_from_an_empty_data_folder_through_a_whole_box_to_the_first_match(real_server, new_phone):
    box = yaml.safe_load((ROOT / "fixtures/first_starter.yaml").read_bytes())
    real_server.start()
    phone = new_phone(real_server.url)
    phone.open(real_server.owner_link)
    phone.tap("Next")
    type_in(phone, "name", "Friday")
    phone.tap("Create campaign")

    known_cities, taps_a_card = set(), []
    for deck in ("wrestlers", "events", "territories"):
        if deck != "wrestlers":
            phone.tap(deck)
        taps_a_card += [copy_card(phone, card, known_cities) for card in box[deck]]
    phone.sees("Wrestlers 30 Events 20 Territories 12", within="#decks")
    assert max(taps_a_card) <= 6

    phone.tap("Tonight")
    for seat, name in enumerate(("Ana", "Bo"), start=1):
        type_in(phone, f"player_{seat}", name)
    for step in ("Start session", "Rex Granite", "Ox Bellamy", "Delta Circuit", "End the draft early"):
        phone.tap(step)
    phone.log_match("Rex Granite", "Ox Bellamy", event="Riverboat Rumble", dice=4)
    phone.sees("Rex Granite beat Ox Bellamy", within="#undo-line")

    entered = yaml.safe_load(phone.page.request.get("/c/1/card-set/download/").text())
    for event in entered["events"]:
        event["payout"] = f"{event['winner_dice']}/{event['loser_dice']}"
    for deck in ("wrestlers", "events", "territories"):
        assert as_printed(entered[deck]) == as_printed(box[deck])
    assert phone.page_loads == 1
    manual = (ROOT / "docs/your-cards.md").read_text(encoding="utf-8")
    assert re.findall(r"\*\*(\d+) taps\*\*", manual) == [str(phone.taps)]


@pytest.mark.sweep
def test_cards_are_entered_through_a_reload_a_refusal_and_a_dropped_connection(phone, group):
    phone.open(group.url("card-new", "wrestlers"))
    phone.type("Name", "Rex")
    for tile in ("Power", "Tulsa", "Tulsa", "Osaka"):
        phone.tap(tile)
    phone.page.reload()
    phone.tap("Save and next")
    phone.sees("already a wrestler called Rex")

    phone.go_offline()
    phone.type("Name", "Ace")
    phone.type("Another skill", "Grit")
    phone.tap("skull")
    phone.type("Another city", "Reno")
    phone.tap("Save and next")
    phone.page.keyboard.insert_text("Bix")
    for tile in ("Grit", "Reno", "Save and next"):
        phone.tap(tile)
    phone.sees("Last: Bix", within="#waiting-line")
    phone.page.keyboard.insert_text("Cal")
    for tile in ("Flying", "Tulsa", "Tulsa"):
        phone.tap(tile)
    phone.reconnect()
    phone.sees("Last: Bix", within=".last-card")
    phone.tap("Save and next")
    phone.tap("Edit")
    phone.does_not_see("A spelling fix")
    phone.tap("Speed")
    phone.tap("Save")
    phone.sees("Last: Cal", within=".last-card")
    cards = [(group.card(name).skills, group.card(name).hometown) for name in ("Ace", "Bix", "Cal")]
    assert cards == [(["Power", "Grit"], "Reno"), (["Grit"], "Reno"), (["Speed", "Flying"], "")]
    assert load_skills(group.campaign).icons["Grit"] == "skull"


@pytest.mark.sweep
def test_a_card_known_only_by_name_is_completed_in_the_middle_of_its_match(phone, night):
    night.add("wrestlers", "Sal")
    night.trade("Sal", "Ana")
    phone.open(night.url("table"))
    phone.log_match("Sal", "Ox", event="Fair", save=False)
    for step in ("Complete Sal", "Technical", "Tulsa", "Save"):
        phone.tap(step)
    phone.sees("Sal beats Ox", within="#preview")
    phone.does_not_see("Known only by name")
    phone.tap("Save result")
    assert (night.card("Sal").skills, night.card("Sal").hometown) == (["Technical"], "Tulsa")
    assert night.cash() == {"Ana": 9, "Bo": 4, "Cy": 0}


@pytest.mark.sweep
def test_a_search_outlasts_a_reload(phone, night):
    phone.open(night.url("deck", "wrestlers"))
    phone.type("Search the cards", "tulsa")
    for look in (phone.settle, phone.page.reload):
        look()
        expect(phone.page.locator("#cards b")).to_have_text(["Ox", "Fair"])


@pytest.mark.sweep
def test_a_whole_box_is_drafted_on_the_smallest_phone_without_scrolling(phone):
    group = Group(create_campaign(name="Friday"))
    add_starter_set(group.stamp())
    group.start("Ana", "Bo")
    for belt, champion in {"World": "Doc Midnight", "Television": "Rex Granite"}.items():
        group.award(belt, champion)
    group.draft(Ana=["Kid Comet"])
    phone.page.set_viewport_size({"width": 320, "height": 568})
    phone.open(group.url("table"))
    phone.page.evaluate("document.fonts.ready")
    tiles = phone.page.locator(".draft .tile[name=pick]")
    boxes = tiles.evaluate_all("tiles => tiles.map((tile) => tile.getBoundingClientRect().toJSON())")
    assert len(boxes) == 30 + 12 + 5
    assert max(box["bottom"] for box in boxes) <= phone.page.locator(".bottom").bounding_box()["y"]
    assert min(min(box["width"], box["height"]) for box in boxes) >= 44
    assert not phone.scrolls_sideways()
    expect(tiles.filter(has_text="Ox Bellamy").get_by_role("img", name="Power")).to_be_visible()
