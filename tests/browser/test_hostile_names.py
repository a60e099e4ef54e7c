"""HTML, quotes, emoji, right-to-left text, formulas and 200 characters, in every name."""

import csv
import io

import pytest
import yaml
from PIL import Image

from league.campaigns import actions as campaigns
from tests.cast import Group
from tests.web.crawling import crawl, is_page


def hostile(word):
    return f"=<x-evil a='1'>\"{word}\" & 🤼 שלום ".ljust(200, "W")


@pytest.fixture
def hostile_campaign(transactional_db):
    group = Group(campaigns.create_campaign(name=hostile("campaign")))
    text = hostile("text")
    wrestlers = [
        group.add("wrestlers", hostile(n), hometown=text, skills=[text], item=text).name for n in "abc"
    ]
    event = group.add(
        "events", hostile("event"), city=text, skills=[text], text=text, winner_dice=2, loser_dice=1
    ).name
    territory = group.add("territories", hostile("territory"), cities=[text], text=text).name
    sticker = group.add("stickers", hostile("sticker"), kind="item", text=text, cash=1).name
    belt = group.add("belts", hostile("belt")).name
    group.add("plots", hostile("plot"), text=text)
    ana, bo = hostile("Ana"), hostile("Bo")
    for last in (False, True):
        group.start(ana, bo, goals={ana: text})
        group.draft(**{ana: [wrestlers[0], territory], bo: wrestlers[1:]})
        group.award(belt, wrestlers[1])
        group.next_round()
        group.match(*wrestlers[:2], event=event, dice=4)
        group.challenge(ana, bo, 1, accepted=False)
        group.pay(bo, 2, text)
        group.stick(sticker, wrestlers[0])
        if not last:
            group.end(**{ana: True})
    return group


@pytest.mark.sweep
def test_names_stay_text_on_every_page_poster_and_export(phone, owner_client, hostile_campaign):
    phone.page.set_viewport_size({"width": 320, "height": 640})
    kinds, too_wide = set(), []
    for url, response in crawl(owner_client, hostile_campaign.url("table")):
        kind, body = response["Content-Type"].partition(";")[0], response.getvalue()
        kinds.add(kind)
        if kind in ("text/html", "image/svg+xml"):
            assert b"<x-evil" not in body, url
        elif kind == "text/csv":
            cells = (cell for row in csv.reader(io.StringIO(body.decode("utf-8-sig"))) for cell in row)
            assert not any(cell.startswith("=") for cell in cells), url
        elif kind == "image/png":
            Image.open(io.BytesIO(body)).verify()
        elif "yaml" in kind and "/sessions/" in url:
            assert yaml.safe_load(body)["players"] == [hostile("Ana"), hostile("Bo")]
        elif "yaml" in kind:
            wrestlers = yaml.safe_load(body)["wrestlers"]
            assert [card["name"] for card in wrestlers] == [hostile(n) for n in "abc"]
        if is_page(response):
            phone.open(url)
            too_wide += [url] * phone.scrolls_sideways()
    assert {"text/html", "text/csv", "image/png"} <= kinds

    campaigns.set_switches(hostile_campaign.campaign, assistant=True, booking_board=False)
    phone.open(hostile_campaign.url("table"))
    for button in (".tile", "form:has(h3) .tile", "form:has(h3.blue) .tile", "[form=roll]"):
        phone.page.locator(f"button{button}" if button[0] in ".[" else button).first.click()
        phone.settle()
        assert not phone.page.locator("x-evil").count()
        too_wide += [button] * phone.scrolls_sideways()
    phone.sees("Save result")
    phone.snap("hostile-review")
    assert too_wide == []
