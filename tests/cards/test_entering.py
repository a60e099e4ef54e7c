from datetime import timedelta

import pytest
from django.utils import timezone
from lxml import html

from league.cards.queries.decks import STICKERS
from league.cards.skills import load_skills
from league.models import Entry
from league.web.responses import REFUSED

OTHERS = "//*[@class='dock']/*[@id='others-entering']"


def words(response, where="//main"):
    found = html.fromstring(response.text).xpath(where)
    return " ".join(" ".join(element.text_content() for element in found).split())


def tiles(response, name, *, only=""):
    return html.fromstring(response.text).xpath(f"//input[@name='{name}'][@value!='']{only}/@value")


@pytest.fixture
def enter(owner_client, group):
    return lambda slug, **fields: owner_client.post(group.url("card-new", slug), fields, follow=True)


def test_saving_leads_straight_to_the_next_card_with_what_was_typed_as_tiles(group, enter):
    typed = {"skills_other": "Grit", "skills_icon": "skull", "hometown_other": "Reno"}
    page = enter("wrestlers", name="Zed", skills=["Speed"], **typed)
    assert page.redirect_chain == [(group.url("card-new", "wrestlers"), 302)]
    assert (group.card("Zed").skills, group.card("Zed").hometown) == (["Speed", "Grit"], "Reno")
    assert load_skills(group.campaign).icons["Grit"] == "skull"
    assert tiles(page, "skills") == ["Power", "Speed", "Flying", "Brawling", "Technical", "Grit"]
    assert "Reno" in tiles(page, "hometown")
    assert words(page, "//*[@class='last-card']") == "Last: Zed Edit"
    group.undo(Entry.objects.latest("revision"))
    assert "Grit" not in load_skills(group.campaign).icons


def test_cities_and_payouts_are_tapped_or_typed(group, enter):
    enter("events", name="Gig", city_other="tulsa", payout="3/2")
    page = enter("events", name="Bash", payout="3/2", winner_dice=7, loser_dice=0)
    enter("territories", name="West", cities=["Tulsa", "Memphis, TN"], cities_other="Reno; Portland, OR")
    enter("stickers", name="Cape", skill="Flying", skill_other="Luck")
    assert (group.card("Gig").city, group.card("Gig").payout, group.card("Bash").payout) == (
        "Tulsa",
        "3/2",
        "7/0",
    )
    assert "7/0" in tiles(page, "payout")
    assert group.card("West").cities == ["Tulsa", "Memphis, TN", "Reno", "Portland, OR"]
    assert STICKERS.find(group.campaign, "Cape").skill == "Luck"


@pytest.mark.parametrize(
    "fields, message",
    [
        ({"name": "rex"}, "already a wrestler called Rex"),
        ({"name": "Zed", "skills_other": 'The "It"'}, "cannot have"),
        ({"name": "Zed", "skills_icon": "moon"}, "Type the name of the skill"),
        ({"name": "Zed", "hometown_other": "x" * 201}, "200 characters at most"),
    ],
)
def test_a_refused_card_keeps_its_taps(enter, fields, message):
    page = enter("wrestlers", skills=["Flying"], hometown="Reno", **fields)
    assert (page.status_code, message in words(page)) == (REFUSED, True)
    assert tiles(page, "skills", only="[@checked]") == ["Flying"]
    assert tiles(page, "hometown", only="[@checked]") == ["Reno"]


def test_two_phones_enter_different_decks_from_pages_opened_together(night, player_client):
    ana, bo = player_client(night, "Ana"), player_client(night, "Bo")
    night.campaign.refresh_from_db()
    opened = {"based_on": night.campaign.revision, "skills_other": "Grit"}
    ana.post(night.url("card-new", "wrestlers"), {"name": "Zed", **opened})
    bo.post(night.url("card-new", "events"), {"name": "Gig", **opened})
    assert night.card("Zed").skills == night.card("Gig").skills == ["Grit"]
    page = ana.get(night.url("card-new", "wrestlers"))
    assert "Bo is entering the events." in words(page, OTHERS)
    assert words(page, "//*[@class='last-card']") == "Last: Zed Edit"


def test_another_phone_is_at_its_latest_deck_until_it_has_stopped(night, player_client):
    ana, bo = player_client(night, "Ana"), player_client(night, "Bo")
    Entry.objects.update(recorded_at=timezone.now() - timedelta(minutes=4))
    address = night.url("card-new", "wrestlers")
    for slug, label in (("plots", "plot cards"), ("events", "events")):
        bo.post(night.url("card-new", slug), {"name": "Gig", "copies": 1})
        assert words(ana.get(address), OTHERS) == f"Bo is entering the {label}."
    assert words(bo.get(address), OTHERS) == ""
    Entry.objects.update(recorded_at=timezone.now() - timedelta(minutes=4))
    assert words(ana.get(address), OTHERS) == ""


def test_entering_a_card_known_only_by_name_completes_it(group, enter):
    group.add("wrestlers", "Zed")
    assert "already a wrestler" in words(enter("wrestlers", name="Zed"))
    assert (
        words(enter("wrestlers", name="zed", skills=["Power"]), "//*[@class='last-card']") == "Last: Zed Edit"
    )
    assert group.card("Zed").skills == ["Power"]


def test_an_edit_that_taps_nothing_changes_nothing(group, owner_client):
    group.edit("events", "Rumble", skills=["brawling", "Power"], winner_dice=9)
    address = group.url("card-edit", "events", group.card("Rumble").id)
    shown = dict(html.fromstring(owner_client.get(address).text).get_element_by_id("form").form_values())
    shown["skills"] = ["Power", "Brawling"]
    assert "Nothing was changed." in words(owner_client.post(address, shown))


def test_a_card_is_saved_on_the_way_to_its_effect(group, enter):
    page = enter("wrestlers", name="Zed", item="Bell: collect $1.", build="item")
    assert "Bell: collect $1." in words(page)
    assert page.context["part"] == "item"
    assert page.context["page"] == group.url("card-new", "wrestlers")


@pytest.mark.parametrize(
    "search, found",
    [
        ("", "Doc Kid Mags Ox Rex"),
        ("MÉMPHIS", "Rex Delta Rumble"),
        ("brawl", "Kid Mags Ox Rumble Chair"),
        ("power tulsa", "Ox"),
        ("<nobody>", ""),
    ],
)
def test_one_search_finds_names_cities_and_skills(night, owner_client, search, found):
    night.stick("Chair", "Kid")
    page = owner_client.get(night.url("deck", "wrestlers"), {"q": search})
    assert words(page, "//*[@id='cards']//b") == found


def test_a_row_has_the_belt_the_record_and_the_stickers(night, owner_client):
    night.match("Rex", "Ox")
    night.match("Doc", "Kid")
    night.match("Kid", "Ox")
    night.edit("stickers", "Boots", kind="ability")
    night.stick("Boots", "Rex")
    page = owner_client.get(night.url("deck", "wrestlers"))
    rex = words(page, "//*[@id='cards']//a[.//b='Rex']")
    assert rex == "Rex World Memphis, TN 1–0 Iron jaw Boots +1 die since session 1"
    assert words(page, "//*[@id='cards']//s") == "Iron jaw"
    assert words(page, "//*[@id='cards']//a[.//b='Kid']") == "Kid Osaka 1–1"
