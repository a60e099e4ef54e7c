"""Cards' effects in a pending match. At the Fair, Rex and Ox roll one die each, and the purses are two dice and one."""

import json
import re

from league.models import Campaign, Entry, PendingMatch
from league.table.queries.pending import load_pending
from tests.assisted.pages.screen import Screen, roll
from tests.assisted.pages.steps import send, throws
from tests.carded import give, paid_by_cards, used
from tests.web.markup import squeezed


def test_an_automatic_effect_adds_no_step_and_is_named(night, screen, dice):
    give(night, "Ox", "Slow to Topple", "you win ties")
    give(night, "Rex", "Heavy", "you add 1", "you collect $2 if you lose")
    assert "Slow to Topple Ox wins ties" in screen.begin().text
    # Rex needs a die that is at least level: 21 of 36.
    assert "Exactly 7/12 for Rex" in screen.text
    dice(3, 4, 5, 5, 1)
    assert "Total 4 Technical +1 for Heavy" in roll(screen).text
    assert "Ox beats Rex on Slow to Topple" in screen.text
    screen.press("Save result")
    assert night.cash() == {"Ana": 3, "Bo": 10, "Cy": 0}


def test_the_tape_counts_what_effects_pay(night, screen):
    give(night, "Rex", "Toll", "opponent pays you $1 if you win")
    night.edit("territories", "Delta", cities=["Tulsa"], effects=["you collect $2"])
    # Half of $7 and half of $3.50, with half of $1. Delta has 2 dice, 2.4 more in a sixth of matches, and $2.
    tape = squeezed(screen.begin().answer.text)
    assert "earning $5.75 on average, and other players’ territories get $4.40" in tape
    assert "earning $4.75 on average" in screen.answer.text


def test_the_tiles_count_automatic_dice(night, screen):
    give(night, "Rex", "Big", "you roll +2", "may: you roll +5", "you roll +7 if you are heavier")
    screen.client.post(night.url("pending-begin"), {"event": night.card("Fair").id})
    assert "Rex Ana · 3 dice" in screen.look().text


def test_the_app_makes_a_forced_reroll_and_keeps_the_first_faces(night, screen, dice):
    give(night, "Rex", "Low Ceiling", "you reroll highest if you show a 6", "you reroll all purse")
    assert "Did Rex roll a 6? Low Ceiling Rex rerolls their highest die" in screen.begin().text
    dice(6, 3, 2, 4, 4, 6, 1)
    assert "At first: 6" in roll(screen).text
    screen.press("Save result")
    assert (night.cash(), used()) == ({"Ana": 1, "Bo": 8, "Cy": 0}, ["Low Ceiling"] * 2)


def test_a_reroll_is_offered_before_the_tie_break_and_undo_gives_it_back(night, screen, dice):
    give(night, "Rex", "Bag", "may, once a session, for $2: opponent rerolls highest")
    assert screen.begin().offers() == []
    dice(4, 4)
    assert "Level at 4" in roll(screen).text
    assert screen.offers() == ["Bag Ox rerolls their highest die, for $2"]
    dice(1, 3, 3, 2)
    assert "Last: Ana used Bag: Ox from 4 to 1" in screen.press("Bag").text
    assert "Rex beats Ox" in screen.text
    assert "Let it stand" in screen.press("Undo").text
    assert (throws(night).blue.total, used()) == (4, [])
    screen.press("Redo").press("Save result")
    assert (night.cash()["Ana"], paid_by_cards()) == (4, [("Ana", -2, "Bag")])

    dice(1, 2, 1, 1, 1)
    assert "Save result" in roll(screen.begin("Rex", "Doc")).text
    assert screen.offers(disabled=True) == ["Bag used in round 1"]
    [key] = re.findall(r'name="key" value="([^"]+)"', screen.answer.text)
    assert "Bag was used in round 1" in screen.press("Bag", key=key).text


def test_a_tie_and_then_its_decision_are_each_let_stand(night, screen, dice):
    give(night, "Rex", "Jaw", "may: you reroll one", "may: you win instead if you lose by 3 or less")
    dice(4, 4)
    roll(screen.begin())
    dice(1, 5)
    assert "Ox would win" in screen.press("Let it stand").text
    dice(6, 6, 1)
    screen.press("Jaw Rex wins instead")
    assert "Rex beats Ox on Jaw" in screen.press("Let it stand").text
    screen.press("Save result")
    assert (night.cash()["Ana"], night.champion("World")) == (12, "Rex")


def test_letting_it_stand_on_dice_that_have_changed_is_refused(night, screen, dice, player_client):
    give(night, "Rex", "Jaw", "may: you reroll one")
    give(night, "Ox", "Lift", "may: you add 2")
    dice(4, 3)
    roll(screen.begin())
    bo = Screen(player_client(night, "Bo"), night)
    assert bo.text.index("Lift") < bo.text.index("Other players’ cards") < bo.text.index("Jaw")
    bo.press("Lift")
    assert "changed on another screen" in screen.press("Let it stand").text
    assert throws(night).stood == ""


def test_real_dice_are_asked_for_again_after_a_reroll(night, screen, dice):
    give(night, "Rex", "Dirt", "may: both reroll all")
    screen.begin().press("Use these dice", red=2, blue=5, winner_purse=9, loser_purse=4).press("Dirt")
    assert "Tap what these dice show now" in screen.press("Use these dice", red=6).text
    screen.press("Use these dice", red=6, blue=1).press("Save result")
    assert (night.cash(), used(match__isnull=False)) == ({"Ana": 9, "Bo": 4, "Cy": 0}, ["Dirt"])


def test_any_dice_are_chosen_by_tapping(night, screen, dice):
    give(night, "Rex", "Shoulder", "you roll +1", "may: you reroll any")
    dice(1, 2, 6)
    roll(screen.begin()).press("Shoulder")
    dice(5, 1, 1, 1)
    screen.press("Reroll in the app", **{"reroll-red": 0})
    assert throws(night).red.faces == (5, 2)


def test_a_reroll_joined_to_an_earlier_action_is_made_with_the_roll(night, screen, dice):
    give(night, "Rex", "Both", "may: you roll +1 then you reroll highest")
    dice(1, 6, 5, 2, 1, 1, 1)
    roll(screen.begin().press("Both"))
    assert throws(night).red.faces == (1, 2)


def test_a_question_is_one_tap(night, screen):
    night.edit("events", "Fair", effects=["you add 1 if you are heavier"])
    screen.begin().press("Did Ox weigh more?")
    assert "Exactly 25/72 for Rex" in screen.text


def test_a_bet_is_agreed_before_the_roll_and_a_die_is_rolled_after(night, screen, dice):
    night.edit("events", "Fair", text="Side Bet: $3.", effects=["agreed: loser pays winner $3"])
    night.edit("territories", "Delta", cities=["Tulsa"], effects=["may: you collect a die"])
    assert screen.begin().offers() == ["Side Bet the loser pays the winner $3"]
    dice(6, 1, 2, 2, 5, 4)
    roll(screen.press("Side Bet")).press("Delta").press("Save result")
    assert night.cash() == {"Ana": 7, "Bo": 2, "Cy": 6}


def test_an_offer_that_rests_on_a_belt_switch_can_be_used(night, screen, dice):
    give(night, "Rex", "Party", "may: you collect $2 if title change")
    dice(6, 1, 2, 2, 5)
    roll(screen.begin("Rex", "Doc"))
    pending, stake = load_pending(night.table), {"stakes": night.belt("TV").id}
    preview = screen.client.get(night.url("pending-preview", pending.row.pk), stake)
    [key] = re.findall(r'name="key" value="([^"]+)"', preview.text)
    screen.client.post(night.url("use"), {"key": key, "match": pending.row.pk})
    screen.look().press("Save result", **stake)
    assert paid_by_cards() == [("Ana", 2, "Party")]


def test_a_tie_that_is_a_no_contest_has_no_purses(night, screen, dice):
    night.edit("events", "Fair", effects=["ties are no contests"])
    assert "and 1/6 for a no contest" in screen.begin().text
    dice(2, 2)
    roll(screen).press("Save result")
    assert (night.table.results[0].winner, night.cash()["Ana"]) == ("", 0)


def test_a_swapped_wrestler_pays_and_spends_the_effect(night, screen, dice):
    night.add(
        "stickers", "Stranger", kind="persona", effects=["may, once a session, for $1: you swap wrestlers"]
    )
    night.stick("Stranger", "Rex")
    assert "Who steps in for Rex?" in screen.begin().press("Stranger").text
    dice(6, 1, 2, 2, 5)
    roll(screen.press("Kid")).press("Save result")
    assert (night.table.results[0].winner_name, night.cash()["Ana"]) == ("Kid", 3)
    assert screen.begin().offers(disabled=True) == ["Stranger used in round 1"]


def test_changed_lines_come_back_with_undo_and_hold_no_ids(night, screen, dice):
    give(night, "Ox", "Topple", "you win ties", "you collect $1", "you collect $5 if you lose")
    dice(3, 3, 2, 2, 5)
    roll(screen.begin()).press("Switch off Topple")
    assert "Level at 3" in screen.text
    dice(6, 1)
    roll(screen).tap("$3").pay("Cy", 2, "Fair")
    delta, world = night.card("Delta").id, night.belt("World").id
    screen.press("Save result", taken=[], **{f"take_{delta}": 7})
    cash = {"Ana": 4, "Bo": 5 + 3 + 5, "Cy": 9}
    assert (night.cash(), night.champion("World")) == (cash, "Ox")
    stored = json.dumps(PendingMatch.objects.get().changes)
    assert not re.search(rf'"{world}"|take_\d|player\d|(?<![\w.])c\d', stored)
    screen.cards = {}
    screen.press("Undo").press("Save result")
    assert (night.cash(), night.champion("World")) == (cash, "Ox")


def test_a_use_cannot_be_undone_from_under_its_match(night, screen, dice):
    give(night, "Rex", "Dive", "may: you roll +1")
    dice(6, 6, 1, 2, 2, 5)
    roll(screen.begin().press("Dive")).press("Save result")
    answer = screen.client.post(night.url("undo", Entry.objects.get(kind="effect").pk), follow=True)
    assert "came later and depends on this" in answer.text


def test_a_campaign_with_effects_off_goes_by_the_dice(night, screen, dice):
    give(night, "Ox", "Topple", "you win ties", "you collect $1", "may: you reroll one")
    Campaign.objects.update(effects=False)
    screen.begin()
    dice(3, 3, 6, 1, 2, 2, 5)
    send(screen.client, night, "roll")
    send(screen.client, night, "save")
    assert (night.cash(), used()) == ({"Ana": 4, "Bo": 5, "Cy": 0}, [])


def test_a_reminder_shows_at_its_moment(night, screen, dice):
    night.edit("wrestlers", "Rex", ability="Takes a bow.", ability_effects=["remind if you win"])
    assert "Yours to carry out" not in screen.begin().text
    dice(6, 1, 2, 2, 5)
    assert "Yours to carry out Rex Takes a bow." in roll(screen).text
