"""What the cards add in the scorebook."""

import pytest

from league.cards.queries.decks import STICKERS
from league.models import Campaign, Entry
from tests.assisted.pages.screen import Screen
from tests.carded import give, paid_by_cards, used
from tests.matches.scorebook import Sheet


@pytest.fixture
def sheet(owner_client, night):
    return lambda *names, **fields: Sheet(owner_client, night, *names, **fields)


def test_an_automatic_payment_is_shown_and_saved_with_the_match(night, sheet):
    give(night, "Rex", "Old Money", "you collect $1")
    match = sheet()
    assert "What the cards add Ana Old Money +$1" in match.words()
    match.save()
    assert night.cash() == {"Ana": 10, "Bo": 4, "Cy": 0}
    night.undo(Entry.objects.latest("id"))
    assert (night.cash()["Ana"], used()) == (0, [])


def test_a_campaign_with_effects_off_pays_the_purses_alone(night, sheet):
    give(night, "Rex", "Old Money", "you collect $1")
    Campaign.objects.update(effects=False)
    match = sheet()
    assert "A payment" not in match.words()
    match.save()
    assert night.cash()["Ana"] == 9


def test_only_what_would_change_a_payment_is_offered(night, sheet):
    give(night, "Rex", "Iron Jaw", "may, once a session: you reroll one", "you win ties")
    give(night, "Ox", "Dive", "may: you roll +1", "you pay $2 if you lose and this was used")
    night.edit("events", "Fair", effects=["both collect $3 if both total 8 or more"])
    match = sheet(event="Fair")
    assert match.chips() == ["Dive Bo −$2", "Did both reach 8? Fair Ana +$3, Bo +$3"]
    match.tap("Dive").tap("Did both").save()
    assert night.cash() == {"Ana": 12, "Bo": 5, "Cy": 0}


def test_a_spent_chip_says_why_and_cannot_be_paid_twice(night, sheet):
    give(night, "Rex", "Bag", "may, once a session, for $2: opponent rerolls highest")
    first = sheet().tap("Bag")
    first.save()
    again = sheet("Rex", "Doc")
    assert again.chips(disabled=True) == ["Bag used in round 1"]
    again.cards = first.cards
    assert "Bag was used in round 1" in again.save().text
    assert paid_by_cards() == [("Ana", -2, "Bag")]


def test_a_die_and_a_chosen_player_are_tapped(night, sheet):
    give(night, "Rex", "Gusher", "may: you collect a die")
    give(night, "Ox", "Gift", "may: you pay chosen $1")
    match = sheet().tap("5")
    assert "Bo" not in match.chips()
    match.tap("Cy").save()
    assert night.cash() == {"Ana": 14, "Bo": 3, "Cy": 1}


def test_a_line_is_changed_switched_off_and_on_again(night, sheet):
    give(night, "Rex", "Toll", "opponent pays you $1")
    match = sheet().tap("Switch off")
    assert "What the cards add" not in match.words()
    match.tap("Toll is off").tap("$3").save()
    assert night.cash() == {"Ana": 12, "Bo": 1, "Cy": 0}


@pytest.mark.parametrize(
    ("player", "amount", "card", "chip"),
    [
        ("Ana", 2, "Newcomer", "Newcomer’s ability Ana +$2"),
        ("Bo", -3, "Newcomer", "Newcomer’s ability Bo −$3"),
        ("Cy", 1, "Delta", "Delta Cy +$1"),
        ("Bo", 4, "Rumble", "Rumble Bo +$4"),
    ],
)
def test_a_payment_is_remembered_on_a_card_known_only_by_name(night, sheet, player, amount, card, chip):
    night.add("wrestlers", "Newcomer")
    night.trade("Newcomer", "Ana")
    sheet("Newcomer", event="Rumble").pay(player, amount, card).tap("Remember it").save()
    saved = Entry.objects.latest("id")
    assert paid_by_cards() == [(player, amount, card)]
    assert chip in sheet("Newcomer", event="Rumble").chips()
    night.undo(saved)
    assert (sheet("Newcomer", event="Rumble").chips(), paid_by_cards()) == ([], [])


def test_a_payment_for_a_sticker_is_remembered_on_the_sticker(night, sheet):
    night.stick("Chair", "Rex")
    sheet().pay("Ana", 2, "Rex Chair").tap("Remember it").save()
    assert STICKERS.find(night.campaign, "Chair").effects == ["may: you collect $2"]


def test_a_full_card_is_paid_and_remembers_no_more(night, sheet):
    give(night, "Rex", "Lots", *(f"you add {n}" for n in range(1, 21)))
    match = sheet().pay("Ana", 2, "Rex")
    assert "Remember it" not in match.words()
    match.cards["hand0:remember"] = "on"
    assert "Lots has 20 effects" in match.save().text
    assert (night.cash()["Ana"], len(night.card("Rex").ability_effects)) == (11, 20)


@pytest.mark.parametrize(
    ("words", "warning"),
    [({"hand0": "player0,2,c0"}, "A payment was left out"), ({"x:amount": "-1"}, "whole dollars from $0")],
)
def test_what_cannot_be_read_is_named_and_the_result_is_kept(night, sheet, words, warning):
    match = sheet()
    match.cards = words
    assert warning in match.save().text
    assert night.cash()["Ana"] == 9


def test_text_that_is_not_carried_out_is_shown_when_it_matters(night, sheet):
    night.edit("wrestlers", "Ox", ability="Sulk: he sulks.", ability_effects=["remind if you lose"])
    give(night, "Doc", "Fee", "you collect $1")
    assert "Iron jaw" in sheet().words()
    assert "he sulks" in sheet().words()
    assert "Yours to carry out" not in sheet("Ox", "Doc").words()


def test_a_payment_is_remembered_on_a_card_that_is_newer_than_the_form(night, sheet):
    night.campaign.refresh_from_db()
    drawn = night.campaign.revision
    night.add("wrestlers", "Newcomer")
    match = sheet("Newcomer", winner_player=night.player("Ana").id, based_on=drawn)
    night.edit("wrestlers", "Newcomer", ability_effects=["you add 1"])
    match.pay("Ana", 2, "Newcomer").tap("Remember it").save()
    assert night.card("Newcomer").ability_effects == ["you add 1", "may: you collect $2"]


def test_a_remembered_payment_does_not_hide_the_rest_of_the_text(night, sheet):
    night.edit("wrestlers", "Rex", ability="Roll one more die at home, and collect $2 for a win.")
    sheet().pay("Ana", 2, "Rex").tap("Remember it").save()
    assert sheet().chips() == ["Rex’s ability Ana +$2"]
    assert "Roll one more die at home" in sheet().words()


def test_a_priced_reversal_has_a_chip_for_the_corner_that_won_by_it(night, owner_client):
    for wrestler in ("Rex", "Ox"):
        give(night, wrestler, f"{wrestler} appeals", "once a session, for $3: you win instead if you lose")
    sheet = Sheet(owner_client, night)
    assert sheet.chips() == ["Rex appeals Ana −$3"]
    assert sheet.tap("Rex appeals").chips() == ["Ox appeals Bo −$3"]
    sheet.save()
    assert (night.cash(), night.champion("World")) == ({"Ana": 6, "Bo": 4, "Cy": 0}, "Rex")
    assert Sheet(owner_client, night).chips() == []


def test_a_price_that_was_paid_before_a_no_contest_has_its_chip(night, owner_client):
    give(night, "Rex", "Bag", "may, for $2: opponent rerolls highest")
    Sheet(owner_client, night, no_contest="on").tap("Bag").save()
    assert night.cash()["Ana"] == 7


@pytest.mark.parametrize(("answer", "cash"), [("No, pay it once", 11), ("Yes, pay both", 13)])
def test_a_chip_and_the_same_payment_by_hand_are_asked_about(night, owner_client, answer, cash):
    give(night, "Rex", "Tips", "may: you collect $2")
    sheet = Sheet(owner_client, night).tap("Tips").pay("Ana", 2, "Rex")
    assert "Tips already pays Ana $2. Is this a second payment?" in sheet.words()
    assert sheet.send().status_code == 422 and not night.table.results
    sheet.tap(answer).save()
    assert night.cash()["Ana"] == cash


def test_a_result_that_was_entered_with_no_preview_is_asked_about_until_somebody_answers(owner_client, night):
    night.edit("events", "Fair", effects=["both collect $3 if tie-break"])
    Sheet(owner_client, night, "Kid", "Doc", event="Fair", chips_shown="on").save()
    screen = Screen(owner_client, night)
    assert "Did any of this apply?" not in screen.text
    for pair in (("Rex", "Ox"), ("Ox", "Kid")):
        Sheet(owner_client, night, *pair, event="Fair").save()
    assert screen.look().text.count("Was there a tie-break? Fair Ana +$3, Bo +$3") == 2
    screen.press("Yes, fix it")
    assert screen.address == night.url("match-correct", night.table.results[1].id)
    assert screen.look().text.count("Did any of this apply?") == 1
    night.undo(Entry.objects.latest("revision"))
    assert "Did any of this apply?" not in screen.look().text


def test_that_question_outlasts_its_night(owner_client, player_client, night):
    night.edit("events", "Fair", effects=["both collect $3 if tie-break"])
    ana = player_client(night, "Ana")
    for client, pair in ((owner_client, ("Rex", "Ox")), (ana, ("Ox", "Kid"))):
        Sheet(client, night, *pair, event="Fair").save()
    first = night.table.results[0]
    night.end()
    players = Screen(ana, night)
    assert "ask the owner or an organiser" in players.look(night.url("ceremony", 1)).text
    players.press("No, or it is fixed")
    assert "Did any of this apply?" not in players.text
    owners = Screen(owner_client, night)
    assert "Was there a tie-break?" in owners.text
    night.start("Ana", "Bo")
    assert "without asking, in session 1" in owners.look().text
    owners.press("Yes, fix it")
    assert owners.address == night.url("match-correct", first.id)
