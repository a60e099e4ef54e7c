"""What the pages say about a night that was played for results only."""

import csv
import datetime
import re

import pytest
from django.utils.html import strip_tags

from league.models import Campaign, Entry, Match
from tests.corrections import pages
from tests.corrections.corrector import match_of


def words(client, group, name, *arguments):
    return " ".join(strip_tags(client.get(group.url(name, *arguments)).text.replace("><", "> <")).split())


def rows(client, group, slug):
    lines = client.get(group.url("book-table", slug)).content.decode("utf-8-sig").splitlines()
    return list(csv.DictReader(lines))


def pages_with_money(group):
    ana = group.player("Ana").id
    return [
        *((name,) for name in ("home", "standings", "all-time", "almanac", "set-up-sheet", "big-screen")),
        *((name, 1) for name in ("session", "session-print", "poster")),
        *(("card", group.card(name).id) for name in ("Rex", "Delta", "Rumble")),
        ("player", ana),
        ("ledger", 1, ana),
    ]


@pytest.fixture
def played(results_night):
    results_night.match("Rex", "Ox", event="Rumble", dice=5)
    return results_night


def test_no_page_has_a_dollar_or_a_winner_for_a_night_that_was_never_counted(owner_client, played):
    played.end()
    for page in pages_with_money(played):
        assert not re.findall(r"\$\d|★|None|Winner of|belongs to", words(owner_client, played, *page)), page
    assert "No winner The piles were not counted" in words(owner_client, played, "session", 1)
    assert owner_client.get(played.url("poster-image", 1)).status_code == 200
    nights = rows(owner_client, played, "nights")
    assert {(row["rank"], row["cash"], row["won_night"]) for row in nights} == {("", "", "no")}
    for slug in ("standings", "wrestlers", "managers", "territories"):
        assert {row["earned"] for row in rows(owner_client, played, slug)} == {""}
    assert {row["purses"] for row in rows(owner_client, played, "events")} == {""}


def test_the_pages_have_no_dollars_but_those_that_were_counted(owner_client, played):
    played.count(Ana=11, Bo=4, Cy=7)
    played.next_round()
    played.match("Doc", "Kid")
    played.count(Ana=30, Bo=26, Cy=7)
    played.end()
    for page in pages_with_money(played):
        said = words(owner_client, played, *page)
        assert not re.findall(r"(?i)purses|\bother\b(?! sessions)|\$19", said), page
        # A chart's axis starts at $0.
        assert "$0" not in said or page[0] == "session", page
    story = words(owner_client, played, "session", 1)
    assert "Ana won the night with $30, $4 clear of Bo" in story.replace(" ,", ",")
    assert re.search(r"Round 1 .* Piles counted: Ana \$11, Bo \$4 and Cy \$7 Round 2", story)
    assert "Cash through the night" in story


def test_a_card_keeps_what_it_earned_on_nights_with_purses(owner_client, played):
    played.end()
    played.switch(results_only=False).usual_night(datetime.date(2026, 3, 21)).match("Rex", "Ox")
    page = words(owner_client, played, "card", played.card("Rex").id)
    assert "Earned $9 The dollars leave out nights that were played for results only." in page


def test_a_result_is_amended_and_inserted_without_purses(owner_client, played):
    rex, ox = played.card("Rex").id, played.card("Ox").id
    played.end()
    amend = played.url("match-correct", match_of(Entry.objects.get(kind="match")).pk)
    assert "purse" not in owner_client.get(amend).text
    told = {"winner": ox, "loser": rex, "reason": "Misread"}
    pages.preview(owner_client, amend, told).save()
    pages.preview(owner_client, played.url("match-insert", 1, 1), told).save()
    assert [result.winner_name for result in played.table.results] == ["Ox", "Ox"]
    assert Match.live.count() == 2


def test_the_piles_can_be_entered_after_the_night_and_undone(owner_client, played):
    played.end()
    address = played.url("session-piles", 1)
    assert address in owner_client.get(played.url("session", 1)).text
    piles = {f"pile_{played.player(name).id}": cash for name, cash in (("Ana", 5), ("Bo", 9), ("Cy", 0))}
    assert "Give a reason" in owner_client.post(address, piles).text
    pages.preview(owner_client, address, {**piles, "reason": "Forgot"}).save()
    assert "Winner of the night Bo With $9" in words(owner_client, played, "session", 1)
    assert "Nothing was changed" in owner_client.post(address, {**piles, "reason": "Again"}).text
    played.undo(Entry.objects.get(kind="correction"))
    assert "No winner" in words(owner_client, played, "session", 1)


def test_the_switch_says_when_it_must_wait_for_the_next_night(owner_client, played):
    page = owner_client.post(played.url("switch"), {"keep": "money"}, follow=True)
    assert "Ringside keeps the money from the next night." in page.text


@pytest.mark.parametrize(("sent", "chosen"), [({"keep": "winners"}, True), ({}, False)])
def test_a_new_campaign_may_choose_it(owner_client, sent, chosen):
    owner_client.post("/campaigns/new/own/", {"name": "Friday", **sent})
    assert Campaign.objects.get().results_only == chosen
