import datetime

import pytest

from league.corrections.actions import results as corrections
from league.journal.queries.entries import corrections_in
from league.matches import actions as matches
from league.matches.proposals.match import propose_match
from league.matches.proposals.report import CornerReport, MatchReport
from league.models import CornerDice, Entry, Payment, Round
from league.refusal import Overtaken, Refusal
from league.score_sheets.actions import set_carried_cash
from league.table.actions import cash
from league.throws import Roll, Throws
from tests.cast import FIRST_NIGHT
from tests.corrections.corrector import amendment, correct, live_rows, match_of, preview, retold, voiding

NEXT_WEEK = FIRST_NIGHT + datetime.timedelta(weeks=1)


def reigns(group, belt="World"):
    return [(reign.ring_name, reign.how) for reign in group.lineage(belt).reigns]


@pytest.fixture
def mistake(night):
    """Rex is recorded as taking the World title from Ox. A week later it goes on to Doc, then to Kid."""
    entry = night.match("Rex", "Ox")
    night.end()
    night.usual_night(NEXT_WEEK)
    night.match("Doc", "Rex")
    night.match("Kid", "Doc")
    return entry


def test_amending_the_winner_moves_the_purses_the_belt_and_the_night(night):
    entry = night.match("Rex", "Ox")
    night.end()
    correction = amendment(entry, "Ox", "Rex")
    before, changes = live_rows(night.campaign), preview(night, correction)
    assert live_rows(night.campaign) == before
    assert [line for line in changes if line.startswith("Session 1")] == [
        "Session 1, 14 March 2026: Ana ends with $4, not $9.",
        "Session 1, 14 March 2026: Bo ends with $9, not $4.",
        "Session 1, 14 March 2026: The night is won by Bo, not Ana.",
    ]
    assert changes[0] == "The World title: Ox is champion today, not Rex."
    assert changes[1].endswith("not 0; 1 defence, not 0.")
    assert changes[2] == "The World title: Gone: Rex’s reign from 14 March 2026 (session 1)."
    entries = Entry.objects.count()
    done = correct(night, correction)
    assert Entry.objects.count() == entries + 1
    assert done.summary == "Corrected “Rex beat Ox for the World title” to “Ox beat Rex”"
    assert (night.cash(), night.lineage("World").current.defences) == ({"Ana": 4, "Bo": 9, "Cy": 0}, 1)
    assert corrections_in(night.table.session) == {match_of(entry).pk: [done]}
    night.undo(done)
    assert (live_rows(night.campaign), corrections_in(night.table.session)) == (before, {})


def test_keeping_the_later_reigns_marks_the_hand_over_as_a_ruling(night, mistake):
    correct(night, amendment(mistake, "Ox", "Rex"), "keep")
    assert reigns(night) == [("Ox", "awarded"), ("Doc", "ruling"), ("Kid", "won")]


def test_following_takes_out_the_whole_chain_and_leaves_the_later_matches_alone(night, mistake):
    before, results, money = live_rows(night.campaign), night.table.results, night.cash()
    done = correct(night, amendment(mistake, "Ox", "Rex"))
    assert done.summary.endswith("the later records followed")
    assert (reigns(night), night.table.results, night.cash()) == ([("Ox", "awarded")], results, money)
    assert set(corrections_in(night.table.session)) == {result.id for result in results}
    after = live_rows(night.campaign)
    night.undo(done)
    assert live_rows(night.campaign) == before
    night.redo(done)
    assert live_rows(night.campaign) == after


def test_the_belt_moves_again_where_the_true_champion_is_beaten(night, mistake):
    night.match("Ox", "Kid")
    night.match("Rex", "Ox")
    correct(night, voiding(mistake))
    assert reigns(night) == [("Ox", "awarded"), ("Rex", "won")]


def test_a_vacancy_was_said_and_stays_whoever_held_the_belt(night):
    entry = night.match("Rex", "Ox")
    night.vacate("World")
    night.match("Doc", "Kid", stakes=["World"])
    correct(night, voiding(entry))
    assert reigns(night) == [("Ox", "awarded"), ("", "vacated"), ("Doc", "won vacant")]


@pytest.mark.parametrize(("later", "lineage"), [("follow", []), ("keep", [("Kid", "won vacant")])])
def test_a_belt_won_from_somebody_who_never_had_it_stays_vacant_unless_it_is_kept(night, later, lineage):
    entry = night.match("Rex", "Doc", stakes=["TV"])
    night.match("Kid", "Rex")
    correct(night, voiding(entry), later)
    assert reigns(night, "TV") == lineage


def test_amending_a_purse_leaves_an_earlier_ruling_standing(night, mistake):
    correct(night, voiding(mistake), "keep")
    correct(night, amendment(Entry.objects.get(summary__startswith="Doc beat"), "Doc", "Rex", purses=(12, 4)))
    assert reigns(night) == [("Ox", "awarded"), ("Doc", "ruling"), ("Kid", "won")]


def test_the_corrected_champion_loses_the_belt_where_they_next_lost(night):
    entry = night.match("Ox", "Rex")
    night.match("Doc", "Rex")
    night.match("Doc", "Kid")
    correct(night, amendment(entry, "Rex", "Ox"))
    assert reigns(night) == [("Ox", "awarded"), ("Rex", "won"), ("Doc", "won")]


def test_a_later_title_win_by_the_true_champion_becomes_a_defence(night):
    entry = night.match("Rex", "Ox")
    night.match("Ox", "Rex")
    correct(night, voiding(entry))
    assert [(reign.ring_name, reign.defences) for reign in night.lineage("World").reigns] == [("Ox", 1)]


def test_the_preview_flags_cash_that_dips_below_zero_and_a_counted_pile_stays(night):
    entry = night.match("Rex", "Doc")
    night.challenge("Ana", "Bo", 8, accepted=True)
    cash.count_pile(night.stamp(), table=night.table, player=night.player("Ana"), cash=20)
    correction = amendment(entry, "Rex", "Doc", purses=(3, 4))
    assert [line.partition(": ")[2] for line in preview(night, correction)] == [
        "Ana’s pile was counted, so it stays at $20.",
        "Ana goes below zero that night, down to −$5.",
    ]
    correct(night, correction)
    assert night.player("Ana").ledger[-1].reason == "Counted the pile: $20, not −$5"
    assert night.cash()["Ana"] == 20


def test_cash_already_carried_into_the_next_session_stays(group):
    group.rules(carry_cash="yes")
    entry = group.usual_night().match("Rex", "Doc", purses=(9, 0))
    group.end()
    group.usual_night(NEXT_WEEK)
    stays = "The $9 that Ana carried into their next session stays as it is."
    assert f"Session 1, 14 March 2026: {stays}" in preview(group, voiding(entry))
    correct(group, voiding(entry))
    assert group.cash()["Ana"] == 9


def test_what_the_owner_left_alone_survives_later_edits_to_the_cards(night):
    night.stick("TV Deal", "Delta")
    entry = night.match("Rex", "Ox", event="Rumble", dice=5, declines=["World"])
    night.edit("stickers", "TV Deal", cash=9)
    night.edit("wrestlers", "Rex", name="King Rex")
    night.edit("events", "Rumble", name="Brawl", city="Omaha")
    done = correct(night, amendment(entry, "Rex", "Ox", purses=(10, 4), event="Rumble", dice=5))
    assert done.summary == "Corrected the payments of “Rex beat Ox”"
    assert (night.cash(), night.champion("World")) == ({"Ana": 10, "Bo": 4, "Cy": 7}, "Ox")
    assert (match_of(entry).red_name, match_of(entry).city) == ("Rex", "Memphis")


def test_a_territorys_take_can_be_set_or_taken_away(night):
    entry, delta = night.match("Rex", "Doc", purses=(0, 0), event="Rumble", dice=5), night.card("Delta").id
    for take in (2, 0):
        correct(
            night,
            amendment(entry, "Rex", "Doc", purses=(0, 0), event="Rumble", dice=5, **{f"take_{delta}": take}),
        )
        assert night.cash()["Cy"] == take
    assert not Payment.live.filter(kind="territory").exists()


def test_an_inserted_result_uses_the_rosters_stickers_and_belts_of_its_moment(night):
    first = night.match("Kid", "Doc", purses=(0, 0))
    night.stick("TV Deal", "Delta")
    night.trade("Rex", "Cy")
    night.edit("belts", "World", retired=True)
    night.next_round()
    blank = corrections.at_gap(match_of(first).round, before=match_of(first))
    correct(night, retold(blank, "Rex", "Ox", event="Rumble", dice=5))
    assert [result.winner_name for result in night.table.results] == ["Rex", "Kid"]
    assert (night.cash(), night.champion("World")) == ({"Ana": 9, "Bo": 4, "Cy": 5}, "Rex")


def test_a_round_that_was_never_logged_can_be_filled_in_and_undone(night):
    night.end()
    before = live_rows(night.campaign)
    blank = corrections.at_gap(Round(session=night.table.session, number=2))
    correction = retold(blank, "Rex", "Doc")
    preview(night, correction)
    done = correct(night, correction)
    assert [result.round_number for result in night.table.results] == [2]
    night.undo(done)
    assert live_rows(night.campaign) == before


def test_a_spot_with_no_room_left_says_so(night):
    match = match_of(night.match("Rex", "Doc"))
    with pytest.raises(Refusal, match="No more results fit"):
        for _ in range(12):
            match = match_of(
                correct(night, retold(corrections.at_gap(match.round, before=match), "Kid", "Doc"))
            )


def test_dice_stay_with_their_wrestlers_unless_the_wrestlers_change(night):
    red = CornerReport(night.card("Rex"), purse=Roll.of([3, 3, 3]))
    blue = CornerReport(night.card("Doc"), purse=Roll.of([4]))
    proposal = propose_match(
        night.table, MatchReport(red, blue, throws=Throws(Roll.of([6, 5]), Roll.of([2])))
    )
    entry = matches.record_match(night.stamp(), table=night.table, proposal=proposal)
    reversal = amendment(entry, "Doc", "Rex", purses=(4, 1), dice=3)
    assert reversal.proposal.warnings == ("The dice say that Rex won.",)
    correct(night, reversal)
    assert list(CornerDice.live.order_by("id").values_list("faces", "purse")) == [([6, 5], []), ([2], [4])]
    assert (match_of(entry).winner, match_of(entry).red_odds) == ("blue", proposal.red_odds)
    correct(night, amendment(entry, "Doc", "Kid"))
    assert (CornerDice.live.count(), match_of(entry).red_odds) == (0, None)


def test_so_do_purse_dice_in_a_match_whose_rolls_were_not_kept(night):
    red = CornerReport(night.card("Rex"), purse=Roll.of([3, 3, 3]))
    blue = CornerReport(night.card("Doc"), purse=Roll.of([4]))
    proposal = propose_match(night.table, MatchReport(red, blue, winner="red"))
    entry = matches.record_match(night.stamp(), table=night.table, proposal=proposal)
    correct(night, amendment(entry, "Rex", "Doc", purses=(8, 4)))
    assert list(CornerDice.live.order_by("id").values_list("purse", flat=True)) == [[], [4]]
    correct(night, amendment(entry, "Kid", "Doc"))
    assert not CornerDice.live.exists()


def test_undo_and_redo_respect_what_depends_on_a_correction(night):
    entry = night.match("Ox", "Rex")
    done = correct(night, amendment(entry, "Rex", "Ox"))
    with pytest.raises(Refusal, match=r"Corrected .* depends on this"):
        night.undo(entry)
    later = night.match("Doc", "Rex")
    with pytest.raises(Refusal, match=r"Doc beat Rex.* depends on this"):
        night.undo(done)
    for step in (later, done):
        night.undo(step)
    night.match("Kid", "Ox")
    with pytest.raises(Refusal, match=r"Kid beat Ox.* has happened since"):
        night.redo(done)


def test_a_correction_needs_a_reason_a_change_and_an_up_to_date_form(night):
    entry = night.match("Rex", "Ox")
    with pytest.raises(Refusal, match="Give a reason"):
        corrections.correct_result(night.stamp(reason=" "), correction=voiding(entry))
    with pytest.raises(Refusal, match="Nothing was changed"):
        correct(night, amendment(entry, "Rex", "Ox"))
    stale = night.stamp(reason="Typo", based_on=entry.revision)
    correct(night, amendment(entry, "Rex", "Ox", purses=(8, 4)))
    with pytest.raises(Overtaken):
        corrections.correct_result(stale, correction=amendment(entry, "Rex", "Ox", purses=(9, 5)))


def test_cash_that_a_sheet_carried_over_is_said_to_stay(group):
    group.rules(carry_cash="yes")
    entry = group.usual_night().match("Rex", "Ox")
    group.end()
    group.start("Ana", "Bo")
    set_carried_cash(group.stamp(), table=group.table, player=group.player("Ana"), amount=7)
    lines = preview(group, amendment(entry, "Rex", "Ox", purses=(12, 4)))
    assert lines[-1].endswith("The $7 that Ana carried into their next session stays as it is.")
