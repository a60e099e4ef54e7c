"""What sending a night asks, and what comes of the answers."""

import json
from html import unescape

import pytest

from league.goals.queries.judging import goal_verdicts
from league.models import Session
from tests.matches.scorebook import buttons, words
from tests.score_sheets.sheets import bring_in

PURSES = {"winner": "Rex", "loser": "Ox", "winner_purse": "9", "loser_purse": "4"}


class NightSheet:
    """Does what the page's script does with an answer."""

    def __init__(self, client, group, rows, goals):
        self.client, self.group = client, group
        players = [{"name": "Ana", "picks": ["Rex"]}, {"name": "Bo", "picks": ["Ox", "Delta"]}]
        for line in players:
            line["goal"] = goals.get(line["name"], "")
        self.lines = {str(at): line | {"id": str(at)} for at, line in enumerate([*players, *rows])}
        self.send()

    @property
    def text(self):
        lines = list(self.lines.values())
        night = {"night_sheet": "0123456789abcdef", "date": "2026-03-14"}
        return json.dumps(night | {"players": lines[:2], "rounds": [lines[2:]]})

    def send(self, **more):
        self.answer = self.client.post(
            self.group.url("night-sheet-send"), {"night": self.text, **more}
        ).json()
        self.words = words(self.answer.get("html", ""))
        return self

    def tap(self, start):
        tag = next(tag for text, tag in buttons(self.answer["html"]) if text.startswith(start))
        for row_id, fields in json.loads(unescape(tag["data-sets"])).items():
            self.lines[row_id] |= fields
        return self.send()

    def save(self):
        assert self.send(save="yes").answer["saved"], self.words
        return self.group.cash()


@pytest.fixture
def sheet(group, owner_client):
    return lambda *rows, **goals: NightSheet(owner_client, group, rows, goals)


@pytest.mark.parametrize(("answer", "cash"), [("Yes", {"Ana": 12, "Bo": 7}), ("No", {"Ana": 9, "Bo": 4})])
def test_a_payment_that_depends_on_the_dice_is_asked_about_before_the_save(group, sheet, answer, cash):
    group.edit("events", "Fair", effects=["both collect $3 if both total 8 or more"])
    night = sheet(PURSES | {"event": "Fair"})
    assert "Did both reach 8? Round 1, row 1: Rex beat Ox at Fair" in night.words
    assert not night.send(save="yes").answer["saved"] and not Session.live.exists()
    assert night.tap(answer).save() == cash


def test_an_answer_can_be_taken_back(group, sheet):
    group.edit("events", "Fair", effects=["both collect $3 if tie-break"])
    night = sheet(PURSES | {"event": "Fair"}).tap("Yes").tap("Fair: yes")
    assert "Was there a tie-break?" in night.words


def test_optional_effects_are_offered_and_keep_to_their_limits(group, sheet):
    group.edit("territories", "Delta", effects=["may, once a session: you collect a die"])
    row = PURSES | {"event": "Rumble", "dice": "2"}
    night = sheet(row, row)
    assert night.words.count("Bo collects what a die shows") == 2
    assert "what a die shows" not in night.tap("5").words
    assert night.save() == {"Ana": 18, "Bo": 8 + 4 + 5}


def test_a_missing_event_and_dice_count_are_asked_for_while_a_territory_is_held(sheet):
    night = sheet(PURSES)
    assert night.words.startswith("Which event was it?")
    assert night.tap("Rumble").words.startswith("How many dice were rolled?")
    assert night.tap("5").save() == {"Ana": 9, "Bo": 9}


def test_one_tap_says_no_to_every_question(group, sheet):
    group.edit("events", "Rumble", effects=["both collect $3 if tie-break", "you collect $1 if you show a 6"])
    night = sheet(PURSES, PURSES | {"event": "Rumble"})
    assert night.tap("No to all 5").save() == {"Ana": 18, "Bo": 8}


def test_a_plot_card_is_carried_out_once_it_is_known_what_it_chose(group, sheet):
    group.edit("plots", "Swerve", effects=["you vacate a belt then chosen collects $5"])
    group.award("World", "Ox")
    night = sheet(PURSES | {"event": "Fair"}, {"kind": "plot", "player": "Bo", "plot": "Swerve"})
    assert night.words.startswith("Which belt?")
    assert (night.tap("World").save(), group.champion("World")) == ({"Ana": 14, "Bo": 4}, None)


def test_goals_are_judged_as_at_the_table_and_any_other_is_asked_about(group, sheet):
    night = sheet(PURSES | {"event": "Fair"}, Ana="Go unbeaten", Bo="Be loved")
    assert night.words.startswith("Did Bo meet their goal? Be loved")
    assert "Go unbeaten: met" in night.tap("No").words
    night.save()
    assert list(goal_verdicts(group.table).values()) == [True, False]
    assert group.player("Ana").seat.goal_kind == "unbeaten"


def test_a_night_that_is_pasted_as_a_score_sheet_keeps_its_answers(group, sheet):
    group.edit("events", "Fair", effects=["both collect $3 if tie-break"])
    night = sheet(PURSES | {"event": "Fair"}).tap("Yes")
    bring_in(group, night.text)
    assert group.cash() == {"Ana": 12, "Bo": 7}
    assert "Already saved" in night.send().words


def test_a_priced_plot_card_is_paid_with_the_match_that_it_was_played_in(group, sheet):
    group.edit("plots", "Swerve", effects=["for $3: you win instead if you lose"])
    played, fair = {"kind": "plot", "player": "Bo", "plot": "Swerve"}, PURSES | {"event": "Fair"}
    night = sheet(played, fair, fair | {"winner": "Ox", "loser": "Rex"})
    assert night.words.startswith("In which match did Bo play Swerve?") and "Rex beat Ox" not in night.words
    assert "not carried out" in night.tap("In none").words
    assert "not carried out" not in night.tap("In no match").tap("Ox beat Rex").words
    assert night.save() == {"Ana": 13, "Bo": 10}
