"""From an empty data folder to a campaign, and the one question of how much to keep."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from lxml import html

from league.cards.queries.decks import WRESTLERS
from league.models import Campaign, Session
from tests.cast import Group

CARD_SET = b"wrestlers:\n  - {name: Rex, hometown: Tulsa, skills: [Power]}\n"
SEATS = {"player_1": "Ana", "player_2": "Bo", "date": "2026-03-14"}


def begin(client, way, keep="money", **answers):
    """Answers the first page, and then the page that it leads to."""
    second = client.post(reverse("welcome"), {"way": way, "keep": keep}, follow=True)
    (form,) = html.fromstring(second.text).forms
    return client.post(form.action, dict(form.form_values()) | {"name": "Friday"} | answers, follow=True)


def chosen(page):
    control = html.fromstring(page.text).find_class("keep")[0]
    return control.xpath(".//*[@checked or @aria-pressed='true']/@value")


def switches(campaign):
    campaign.refresh_from_db()
    return campaign.results_only, campaign.assistant


def test_an_empty_data_folder_opens_on_the_ways_in(owner_client):
    page = owner_client.get("/", follow=True)
    for words in ("I own the game", "Print a game", "Try it now", "Restore a backup", "Sign out"):
        assert words in page.text
    assert chosen(page) == ["money"]


def test_with_a_campaign_the_ways_in_are_one_tap_from_the_list(owner_client, group):
    page = owner_client.get("/", follow=True).text
    assert "I own the game" not in page
    assert reverse("welcome") in page


@pytest.mark.parametrize(
    ("keep", "results_only", "assistant"),
    [("winners", True, False), ("money", False, False), ("dice", False, True)],
)
def test_an_owner_goes_on_to_their_cards_keeping_what_they_chose(owner_client, keep, results_only, assistant):
    page = begin(owner_client, "own", keep)
    group = Group(Campaign.objects.get())
    assert page.redirect_chain[-1][0] == group.url("card-new", "wrestlers")
    assert switches(group.campaign) == (results_only, assistant)
    assert not WRESTLERS.rows(group.campaign)
    assert chosen(owner_client.get(group.url("table"))) == [keep]


def test_with_a_card_set_they_go_straight_to_tonight(owner_client):
    page = begin(owner_client, "own", card_set=SimpleUploadedFile("box.yaml", CARD_SET))
    assert "Who is playing?" in page.text
    assert Group(Campaign.objects.get()).card("Rex").hometown == "Tulsa"


def test_a_bad_card_set_makes_no_campaign_and_keeps_the_answers(owner_client):
    bad = SimpleUploadedFile("box.yaml", b"events:\n  - {name: Rumble, winner_dice: lots}\n")
    page = begin(owner_client, "own", "dice", card_set=bad)
    assert page.status_code == 422
    assert "Rumble" in page.text
    assert not Campaign.objects.exists()
    kept = dict(html.fromstring(page.text).forms[0].form_values())
    assert (kept["name"], kept["keep"]) == ("Friday", "dice")


def test_print_a_game_ends_at_the_cards_to_print(owner_client):
    page = begin(owner_client, "print")
    assert "Print the campaign game" in page.text
    assert WRESTLERS.rows(Campaign.objects.get()).count() == 30


def test_going_back_keeps_both_answers(owner_client):
    second = owner_client.post(reverse("welcome"), {"way": "print", "keep": "dice"}, follow=True)
    first = owner_client.get(second.context["cancel"])
    answers = dict(html.fromstring(first.text).forms[0].form_values())
    assert (answers["way"], answers["keep"]) == ("print", "dice")


def test_a_name_that_is_taken_is_refused(owner_client, group):
    assert "already a campaign called Friday" in begin(owner_client, "print").text
    assert Campaign.objects.count() == 1


@pytest.mark.sweep
def test_a_night_starts_with_the_answer_on_its_form(owner_client, group):
    owner_client.post(group.url("start"), SEATS | {"keep": "winners"})
    assert Session.live.get().results_only
    assert switches(group.campaign) == (True, False)


def test_a_start_that_is_refused_changes_nothing(owner_client, night):
    owner_client.post(night.url("start"), SEATS | {"keep": "dice"})
    assert switches(night.campaign) == (False, False)


def test_a_player_changes_it_until_the_first_result_at_once(night, player_client):
    ana = player_client(night, "Ana")
    for keep in ("winners", "dice", "money"):
        page = ana.post(night.url("switch"), {"keep": keep}, follow=True)
        assert chosen(page) == [keep]
        assert night.table.session.results_only == (keep == "winners")
        assert "next night" not in page.text


def test_after_a_result_the_dice_change_at_once_and_the_money_waits(owner_client, results_night):
    results_night.match("Rex", "Ox")
    page = owner_client.post(results_night.url("switch"), {"keep": "dice"}, follow=True)
    assert "so count the piles at the end. Ringside keeps the money from the next night." in page.text
    assert switches(results_night.campaign) == (False, True)
    assert results_night.table.session.results_only


def test_every_phone_is_told_for_as_long_as_the_money_waits(night, owner_client, player_client):
    night.match("Rex", "Ox")
    settings, waits = night.url("campaign-settings"), "only who won from the next night"
    page = owner_client.post(night.url("switch"), {"keep": "winners", "next": settings}, follow=True)
    assert page.text.count(waits) == 1
    assert waits in player_client(night, "Ana").get(night.url("table")).text
    night.end()
    assert waits not in owner_client.get(settings).text


def test_a_campaign_that_rolls_but_counts_piles_goes_on_doing_so(owner_client, group):
    group.switch(results_only=True, assistant=True)
    owner_client.post(group.url("start"), SEATS | {"keep": "dice"})
    assert switches(group.campaign) == (True, True)
    assert "You count the piles: tap again" in owner_client.get(group.url("table")).text


def test_an_answer_that_is_not_offered_changes_nothing(owner_client, night):
    owner_client.post(night.url("switch"), {"keep": "everything"})
    assert switches(night.campaign) == (False, False)
