import json

import pytest
import yaml

from league.cards.queries.decks import WRESTLERS
from league.corrections.actions.merging import merge
from league.journal.queries.invariants import campaign_problems
from league.matches import actions as matches
from league.matches.proposals.match import propose_match
from league.matches.proposals.report import CornerReport, MatchReport
from league.models import Match, Payment, Session
from league.score_sheets.files import session_sheet
from league.throws import Roll, Throws
from tests.cast import Group
from tests.score_sheets.sheets import bring_in, records
from tests.unruly import Unruly


def as_written(text):
    return text


def through_another_parser(text):
    return json.dumps(yaml.safe_load(text), indent="\t")


def copy_of(group, rewrite=as_written):
    copy = Group.with_cast("Copy")
    for session in Session.live.filter(campaign=group.campaign).order_by("date", "number"):
        assert bring_in(copy, rewrite(session_sheet(session))).session
    return copy


@pytest.mark.parametrize("seed", [1, 2, 5, 6, 8])
def test_whatever_the_table_does_survives_export_and_import(group, seed):
    Unruly(group, seed).play(nights=2)
    copy = copy_of(group, through_another_parser if seed % 2 else as_written)
    assert records(copy.campaign) == records(group.campaign)
    assert list(campaign_problems(copy.campaign)) == []


def roll_a_match(night):
    red = CornerReport(night.card("Rex"), purse=Roll.of([2, 6, 1]))
    blue = CornerReport(night.card("Ox"), purse=Roll.of([4]))
    proposal = propose_match(
        night.table, MatchReport(red, blue, night.card("Rumble"), Throws(Roll.of([4, 5]), Roll(2, 7)))
    )
    matches.record_match(night.stamp(), table=night.table, proposal=proposal)


def test_the_ledger_keeps_its_arithmetic_and_the_match_its_odds(night):
    roll_a_match(night)
    copy = copy_of(night)
    reasons = Payment.live.filter(campaign=copy.campaign).values_list("reason", flat=True)
    assert sorted(reasons) == [
        "Delta at Rumble (4 dice)",
        "Ox lost to Rex (rolled 4)",
        "Rex beat Ox (rolled 2+6+1)",
    ]
    assert Match.live.get(campaign=copy.campaign).red_odds == 0.5


def test_cards_changed_since_the_night_change_nothing_in_it(night):
    roll_a_match(night)
    night.end()
    copy = Group.with_cast("Copy")
    for group in (night, copy):
        group.edit("wrestlers", "Rex", name="King Rex", skills=[])
        group.edit("events", "Rumble", name="Rumble II", city="Omaha")
        group.edit("territories", "Delta", cities=["Leeds"])
    bring_in(copy, session_sheet(night.table.session))
    assert records(copy.campaign) == records(night.campaign)


def test_one_night_pays_the_same_in_a_campaign_without_the_nights_before_it(group):
    group.rules(carry_cash="yes")
    group.usual_night().stick("Merch", "Rex")
    group.pay("Ana", 7)
    group.end()
    roll_a_match(group.usual_night())
    copy = Group.with_cast("Copy")
    bring_in(copy, session_sheet(group.table.session))
    assert copy.cash() == group.cash() == {"Ana": 18, "Bo": 4, "Cy": 4}
    assert copy.champion("World") == "Rex"


def test_a_draft_in_turn_is_written_as_each_players_picks(group):
    group.start("Ana", "Bo")
    for player, pick in [
        ("Ana", "Rex"),
        ("Bo", "Ox"),
        ("Bo", 4),
        ("Ana", "Delta"),
        ("Bo", "Kid"),
        ("Ana", 1),
    ]:
        group.draft(**{player: [pick]})
    sheet = yaml.safe_load(session_sheet(group.table.session))
    assert sheet["draft"] == {"Ana": ["Rex", "Delta"], "Bo": ["Ox", "$4", "Kid"]}
    assert sheet["during_draft"] == [{"pick": {"player": "Ana", "money": 1}}]


def test_a_sheet_is_skipped_by_the_campaign_it_came_from(night):
    night.end()
    imported = bring_in(night, session_sheet(night.table.session))
    assert imported.warnings == ["Skipped: this sheet is already here, as session 1."]


def test_a_merged_wrestler_is_exported_under_the_name_that_survived(night):
    night.match("Kid", "Ox")
    night.end()
    kid, mags = (WRESTLERS.find(night.campaign, name) for name in ("Kid", "Mags"))
    merge(night.stamp(), duplicate=kid, into=mags)
    reign = copy_of(night).lineage("World").current
    assert (reign.wrestler.name, reign.ring_name, reign.player.name) == ("Mags", "Kid", "Ana")
