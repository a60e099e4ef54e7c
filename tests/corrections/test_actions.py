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
    assert [(change.name, change.before, change.after) for change in changes.cash] == [
        ("Ana", 9, 4),
        ("Bo", 4, 9),
    ]
    assert (changes.winners_before, changes.winners_after) == ("Ana", "Bo")
    assert [(c.what, c.reign.ring_name) for c in changes.belts[0].reigns] == [
        ("changed", "Ox"),
        ("gone", "Rex"),
    ]
    entries = Entry.objects.count()
    done = correct(night, correction)
    assert Entry.objects.count() == entries + 1
    assert done.summary == "Corrected “Rex beat Ox for the World title” to “Ox beat Rex”"
    assert (night.cash(), night.lineage("World").current.defences) == ({"Ana": 4, "Bo": 9, "Cy": 0}, 1)
    assert corrections_in(night.table.session) == {match_of(entry).pk: [done]}
    night.undo(done)
    assert (live_rows(night.campaign), corrections_in(night.table.session)) == (before, {})


def test_a_conflict_over_a_belt_is_named_and_must_be_decided(night, mistake):
    correction = amendment(mistake, "Ox", "Rex")
    assert preview(night, correction).conflicts == [
        "Doc won the World title from Rex in session 2, round 1. As corrected, Ox held it then."
    ]
    with pytest.raises(Refusal, match="Choose what happens to the later reigns"):
        correct(night, correction)
    assert match_of(mistake).winner == "red"


def test_keeping_the_later_reigns_marks_the_hand_over_as_a_ruling(night, mistake):
    correct(night, amendment(mistake, "Ox", "Rex"), "keep")
    assert reigns(night) == [("Ox", "awarded"), ("Doc", "ruling"), ("Kid", "won")]


def test_dropping_takes_out_the_whole_chain_and_leaves_the_later_matches_alone(night, mistake):
    before, results, money = live_rows(night.campaign), night.table.results, night.cash()
    done = correct(night, amendment(mistake, "Ox", "Rex"), "drop")
    assert done.summary.endswith("dropped 2 later title changes")
    assert (reigns(night), night.table.results, night.cash()) == ([("Ox", "awarded")], results, money)
    assert set(corrections_in(night.table.session)) == {result.id for result in results}
    after = live_rows(night.campaign)
    night.undo(done)
    assert live_rows(night.campaign) == before
    night.redo(done)
    assert live_rows(night.campaign) == after


def test_dropping_stops_where_the_true_champion_is_beaten(night, mistake):
    night.match("Ox", "Kid")
    night.match("Rex", "Ox")
    correct(night, voiding(mistake), "drop")
    assert reigns(night) == [("Ox", "awarded"), ("Rex", "won")]


def test_a_vacancy_by_the_wrong_champion_is_a_conflict_too(night):
    entry = night.match("Rex", "Ox")
    night.vacate("World")
    night.match("Doc", "Kid", stakes=["World"])
    changes = preview(night, voiding(entry), "drop")
    assert (changes.dropped, changes.belts[0].champion_after) == (2, "Ox")
    correct(night, voiding(entry), "keep")
    assert [reign.note for reign in night.lineage("World").reigns] == ["", "stands by a ruling", ""]


def test_a_belt_won_from_somebody_who_never_had_it_is_marked_even_if_it_is_now_vacant(night):
    entry = night.match("Rex", "Doc", stakes=["TV"])
    night.match("Kid", "Rex")
    correct(night, voiding(entry), "keep")
    assert [(r.ring_name, r.note) for r in night.lineage("TV").reigns] == [("Kid", "stands by a ruling")]


def test_amending_a_purse_leaves_an_earlier_ruling_standing(night, mistake):
    correct(night, voiding(mistake), "keep")
    correct(night, amendment(Entry.objects.get(summary__startswith="Doc beat"), "Doc", "Rex", purses=(12, 4)))
    assert reigns(night) == [("Ox", "awarded"), ("Doc", "ruling"), ("Kid", "won")]


def test_the_preview_points_out_where_the_corrected_champion_lost_with_no_belt_at_stake(night):
    entry = night.match("Ox", "Rex")
    night.match("Doc", "Rex")
    night.match("Doc", "Kid")
    changes = preview(night, amendment(entry, "Rex", "Ox"))
    assert [(loss.belt.name, loss.result.winner_name, loss.result.loser_name) for loss in changes.losses] == [
        ("World", "Doc", "Rex")
    ]
    assert not changes.conflicts


def test_the_preview_says_when_a_later_title_win_becomes_a_defence(night):
    entry = night.match("Rex", "Ox")
    night.match("Ox", "Rex")
    assert preview(night, voiding(entry)).notes == [
        "Ox already holds the World title in session 1, round 1, so that win is a defence."
    ]


def test_the_preview_flags_cash_that_dips_below_zero_and_a_pile_counted_later(night):
    entry = night.match("Rex", "Doc")
    night.challenge("Ana", "Bo", 8, accepted=True)
    cash.count_pile(night.stamp(), table=night.table, player=night.player("Ana"), cash=20)
    changes = preview(night, amendment(entry, "Rex", "Doc", purses=(3, 4)))
    assert [(change.name, change.after, change.overdrawn) for change in changes.cash] == [("Ana", 14, -5)]
    assert "Ana’s pile was counted later" in changes.notes[0]


def test_cash_already_carried_into_the_next_session_stays(group):
    group.rules(carry_cash="yes")
    entry = group.usual_night().match("Rex", "Doc", purses=(9, 0))
    group.end()
    group.usual_night(NEXT_WEEK)
    assert preview(group, voiding(entry)).notes == [
        "The $9 that Ana carried into their next session stays as it is."
    ]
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
            night, amendment(entry, "Rex", "Doc", purses=(0, 0), event="Rumble", dice=5, takes={delta: take})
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
    assert reversal.proposal.warnings == ("The dice say that Rex won. They stay on record as rolled.",)
    correct(night, reversal)
    assert list(CornerDice.live.order_by("id").values_list("faces", "purse")) == [([6, 5], []), ([2], [4])]
    assert (match_of(entry).winner, match_of(entry).red_odds) == ("blue", proposal.red_odds)
    correct(night, amendment(entry, "Doc", "Kid"))
    assert (CornerDice.live.count(), match_of(entry).red_odds) == (0, None)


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
    notes = preview(group, amendment(entry, "Rex", "Ox", purses=(12, 4))).notes
    assert notes == ["The $7 that Ana carried into their next session stays as it is."]
