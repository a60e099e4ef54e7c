"""A corrected sheet takes the place of its night."""

import datetime

import pytest

from league.journal.queries.entries import last_entries, listed_entries
from league.journal.queries.invariants import campaign_problems
from league.models import EffectUse, Match, Placement, Session
from league.notes.actions import set_notes
from league.refusal import Refusal
from league.score_sheets.files import import_sheet, session_sheet
from league.score_sheets.same_night import Replacing
from league.seasons.actions import end_season
from league.spreadsheets.reports import make_report
from tests.backups.archives import backed_up, restored
from tests.cast import Group
from tests.score_sheets.sheets import CASES, bring_in, one_round, records

AWARD = "award: {title: World, to: Ox}"
REX_WINS = "match: {winner: Rex, red: {wrestler: Rex, paid: 9}, blue: {wrestler: Ox, paid: 2}}"
OX_WINS = "match: {winner: Ox, red: {wrestler: Rex, paid: 2}, blue: {wrestler: Ox, paid: 9}}"
NEXT_WEEK = "date: 2026-03-21\nplayers: [Ana, Bo]\ndraft: {Ana: [Rex], Bo: [Doc]}\n"
DOC_WINS = one_round("match: {winner: Doc, red: Rex, blue: Doc}", opening=NEXT_WEEK)


def replace(group, text, *, keeps_later=False, **wish):
    return import_sheet(group.stamp(keeps_later=keeps_later), text.encode(), replacing=Replacing(**wish))


def case(name):
    return (CASES / "corrected" / f"{name}.yaml").read_text()


def numbers():
    return list(Session.live.order_by("date", "number").values_list("number", flat=True))


def reigns(group):
    return [(reign.ring_name, reign.how) for reign in group.lineage("World").reigns]


@pytest.fixture
def club(group):
    for name in ("Flint Harrow", "Dex Marlin", "Ugo Pike"):
        group.add("wrestlers", name)
    return group


def test_a_corrected_sheet_that_repeats_the_show_name_keeps_its_first_pick(group):
    opening = "date: 2026-03-14\nshow: Receipts\nplayers: [Ana, Bo]\ndraft: {Ana: [Rex], Bo: [Ox]}\n"
    bring_in(group, one_round(REX_WINS, opening=opening))
    replace(group, one_round(OX_WINS, opening=opening))
    assert [(match.red_player.name, match.winner) for match in Match.live.all()] == [("Ana", "blue")]


def test_a_sheet_with_the_date_and_players_of_a_night_is_warned_of(club):
    bring_in(club, case("g1-night"))
    imported = bring_in(club, case("g1-night-fixed").replace("[Ana, Bo]", "[bo, ANA]"))
    assert imported.warnings[0].startswith("Session 1 has the same date and players.")
    assert "--replace" not in imported.warnings[0]
    assert numbers() == [1, 2]
    assert not bring_in(club, case("g1-night").replace("[Ana, Bo]", "[Ana, Bo, Cy]")).warnings


def test_the_corrected_sheet_replaces_the_night(club):
    bring_in(club, case("g1-night"))
    imported = replace(club, case("g1-night-fixed"))
    assert imported.summary == "Replaced session 1: Ana won with $8."
    assert (numbers(), club.cash()) == ([1], {"Ana": 8, "Bo": 2})
    assert [section.lines for section in imported.account.sections] == [["Ana ends with $8, not $9."]]
    assert "already here" in replace(club, case("g1-night-fixed")).warnings[0]


def test_of_two_nights_on_one_day_the_person_says_which(club):
    bring_in(club, case("g2-afternoon"))
    bring_in(club, case("g2-evening"))
    fixed = case("g2-afternoon").replace("paid: 9", "paid: 7")
    with pytest.raises(Refusal, match="Sessions 1 and 2 have the same date and players"):
        replace(club, fixed)
    with pytest.raises(Refusal, match="does not have the date and players of session 3"):
        replace(club, fixed, number=3)
    replace(club, fixed, number=1)
    assert reigns(club) == [("Dex Marlin", "won vacant"), ("Flint Harrow", "won")]


def test_with_no_such_night_the_sheet_is_a_new_one(club):
    assert "it is a new one" in replace(club, case("g1-night")).warnings[0]
    assert numbers() == [1]


def test_a_night_being_played_is_not_replaced(night):
    with pytest.raises(Refusal, match="still being played"):
        replace(night, "date: 2026-03-14\nplayers: [Ana, Bo, Cy]\n")


def test_a_refused_sheet_leaves_the_night_as_it_was(group):
    bring_in(group, one_round(AWARD, REX_WINS))
    before = records(group.campaign)
    with pytest.raises(Refusal, match="round 1, step 2"):
        replace(group, one_round(AWARD, REX_WINS.replace("Ox", "Oxx")))
    assert records(group.campaign) == before


@pytest.mark.sweep
def test_one_undo_brings_the_old_night_back_and_a_backup_keeps_that(group):
    bring_in(group, one_round(AWARD, REX_WINS, "sticker: {name: Chair, card: Rex}"))
    bring_in(group, DOC_WINS)
    before, lines = records(group.campaign), listed_entries(group.campaign).count()
    carried = "rules: {carry_cash: yes}\ncarried: {Ana: 3}\n"
    replace(group, carried + one_round(AWARD, OX_WINS, "vacate: Tin"))
    after = records(group.campaign)
    assert listed_entries(group.campaign).count() == lines + 1
    restored(backed_up())
    group = Group(Session.live.first().campaign)
    assert group.undo(last_entries(group.campaign).undo).summary.startswith("Replaced session 1")
    assert records(group.campaign) == before
    assert list(campaign_problems(group.campaign)) == []
    group.redo(last_entries(group.campaign).redo)
    assert records(group.campaign) == after != before
    assert list(campaign_problems(group.campaign)) == []


@pytest.mark.sweep
def test_cash_that_the_sheet_says_was_carried_survives_undo_and_redo(group):
    group.rules(carry_cash="yes")
    bring_in(group, one_round(REX_WINS))
    bring_in(group, DOC_WINS)
    replace(group, "carried: {Ana: 1}\n" + DOC_WINS)
    entry = last_entries(group.campaign).undo
    group.undo(entry)
    assert group.cash() == {"Ana": 11, "Bo": 2}
    group.redo(entry)
    assert group.cash() == {"Ana": 1, "Bo": 2}


@pytest.mark.parametrize(
    ("keep", "lineage"), [(True, [("Ox", "awarded"), ("Doc", "ruling")]), (False, [("Ox", "awarded")])]
)
def test_later_reigns_are_kept_or_follow(group, keep, lineage):
    bring_in(group, one_round(AWARD, REX_WINS))
    bring_in(group, DOC_WINS)
    replace(group, one_round(AWARD, OX_WINS), keeps_later=keep)
    assert (numbers(), reigns(group)) == ([1, 2], lineage)


def test_reigns_that_the_correction_leaves_alone_are_not_listed_as_changed(group):
    bring_in(group, one_round(AWARD, REX_WINS))
    bring_in(group, DOC_WINS)
    account = replace(group, one_round(AWARD, REX_WINS.replace("9", "8"))).account
    assert [section.heading for section in account.sections] == ["Session 1, 14 March 2026"]
    assert not account.reaches_later


def test_what_was_added_since_is_kept_or_named(group):
    kid = "match: {winner: Kid, red: {wrestler: Kid, player: Ana}, blue: Ox}"
    session = bring_in(group, one_round(AWARD, REX_WINS, kid, "sticker: {name: Chair, card: Rex}")).session
    group.award("World", "Mags")
    set_notes(group.stamp(), topic=session, notes={"show_name": "Mayhem", "write_up": "What a night."})
    for match, note in zip(Match.live.order_by("id"), ["A classic", "A squash"], strict=True):
        set_notes(group.stamp(), topic=match, notes={"note": note})
    notes = replace(group, one_round(AWARD, OX_WINS)).account.notes
    assert notes[:2] == ["The match Kid v Ox goes, with its note, “A squash”.", "Chair comes off Rex."]
    assert [match.note for match in Match.live.all()] == ["A classic"]
    assert Session.live.values_list("show_name", "write_up").get() == ("Mayhem", "What a night.")
    assert reigns(group) == [("Ox", "awarded"), ("Mags", "awarded")]


@pytest.mark.sweep
def test_a_sticker_keeps_what_it_did_on_later_nights(group):
    group.add("stickers", "Tips", kind="item", effects=["you collect $2 if you win"])
    stick = "sticker: {name: Tips, card: Rex}"
    bring_in(group, one_round(REX_WINS, stick))
    bring_in(group, "effects: true\n" + DOC_WINS.replace("winner: Doc", "winner: Rex"))
    assert replace(group, one_round(OX_WINS, stick)).account.notes == []
    assert EffectUse.live.get().placement == Placement.live.get()
    lost = replace(group, one_round(OX_WINS)).account.notes
    assert lost == ["Tips comes off Rex. What it did on later nights stays."]


def test_the_night_keeps_its_rules_and_a_belt_retired_since_still_moves(group):
    bring_in(group, one_round(AWARD, OX_WINS))
    group.edit("belts", "World", retired=True)
    group.rules(debt="yes")
    replace(group, one_round(AWARD, REX_WINS, REX_WINS))
    assert Session.live.get().debt == "no"
    assert [(r.ring_name, r.defences) for r in group.lineage("World").reigns] == [("Ox", 0), ("Rex", 1)]


@pytest.mark.sweep
def test_an_exported_sheet_can_be_corrected_and_exported_again(group):
    bring_in(group, one_round(AWARD, "join: Cy", REX_WINS, "leave: Cy"))
    group.award("TV", "Kid")
    fixed = session_sheet(Session.live.get()).replace("paid: 9", "paid: 8")
    replace(group, fixed)
    assert session_sheet(Session.live.get()) == fixed
    assert list(campaign_problems(group.campaign)) == []


@pytest.mark.sweep
def test_a_night_in_progress_goes_on_and_does_not_hold_up_the_undo(group):
    bring_in(group, one_round(REX_WINS))
    group.usual_night(datetime.date(2026, 4, 1))
    replace(group, one_round(OX_WINS))
    entry = last_entries(group.campaign).undo
    group.match("Kid", "Doc")
    group.end()
    group.undo(entry)
    assert Match.live.get(session__number=1).winner == "red"


@pytest.mark.sweep
def test_the_last_night_of_a_season_is_still_that(group):
    session = bring_in(group, one_round(REX_WINS)).session
    bring_in(group, DOC_WINS)
    end_season(group.stamp(), after=session.pk, name="Spring", next_name="Summer")
    replace(group, one_round(OX_WINS))
    spring = [row[2:5] for row in make_report(group.campaign, "seasons").rows if row[0] == "Spring"]
    assert spring == [("Bo", 1, 1), ("Ana", 1, 0)]
