"""A night in which matches pay nothing on record, and the piles are counted."""

import datetime

import pytest

from league.corrections.actions.nights import void_night
from league.corrections.actions.results import at_gap
from league.journal.queries.invariants import campaign_problems
from league.matches.proposals.report import CardPlay
from league.models import EffectUse, Payment, Session
from league.record_book.queries.finishes import finishes
from league.record_book.queries.opening import open_book
from league.refusal import Overtaken, Refusal
from league.score_sheets.files import session_sheet
from league.table.actions.cash import count_pile
from league.table.actions.seats import leave_session
from league.table.queries.standings import night_winners, standings
from tests.cast import Group
from tests.corrections.corrector import amendment, correct, retold, voiding
from tests.score_sheets.sheets import OPENING, bring_in, one_round, records

NEXT_WEEK = datetime.date(2026, 3, 21)


def places(group):
    return [(row.rank, row.player.name, row.cash) for row in standings(group.table)]


def ending(group):
    """As the table tells it, which the record book must match."""
    winners = [player.name for player in night_winners(group.table)]
    booked = finishes(open_book(group.campaign))[group.table.session.number]
    assert [(finish.rank, finish.player.name, finish.cash) for finish in booked] == places(group)
    assert [finish.player.name for finish in booked if finish.won] == winners
    return winners, places(group)


def test_a_match_moves_the_belt_and_pays_nothing(results_night):
    results_night.edit("wrestlers", "Rex", ability_effects=["you collect $3 if you win"])
    results_night.match("Rex", "Ox", event="Rumble", dice=5, effects=CardPlay())
    assert EffectUse.live.get().sentence == "you collect $3 if you win"
    assert results_night.champion("World") == "Rex"
    assert not Payment.live.exists()


def test_the_table_is_asked_who_is_richer(results_night):
    results_night.edit("wrestlers", "Rex", ability_effects=["you collect $3 if you are richer"])
    (line,) = results_night.proposal("Rex", "Ox", effects=CardPlay()).effects
    assert (line.status, line.question) == ("asked", "Did Rex have more cash?")


def test_the_switch_reaches_tonight_only_until_the_first_result(results_night):
    results_night.match("Rex", "Ox")
    results_night.switch(results_only=False)
    assert results_night.table.session.results_only
    results_night.end()
    results_night.usual_night(NEXT_WEEK).match("Rex", "Ox")
    results_night.switch(results_only=True).end()
    results_night.start("Ana", "Bo", date=NEXT_WEEK)
    assert list(Session.live.order_by("number").values_list("results_only", flat=True)) == [True, False, True]


def test_all_the_piles_are_one_step_and_an_unchanged_one_is_counted(results_night):
    results_night.match("Rex", "Ox")
    entry = results_night.count(Ana=12, Bo=0, Cy=20)
    assert entry.summary == "Counted the piles: Ana $12, Bo $0 and Cy $20"
    assert places(results_night) == [(1, "Cy", 20), (2, "Ana", 12), (3, "Bo", 0)]
    results_night.undo(entry)
    assert places(results_night) == [(None, "Ana", None), (None, "Bo", None), (None, "Cy", None)]
    results_night.redo(entry)
    assert results_night.end().summary == "Ended session 1: Cy won with $20"
    assert ending(results_night)[0] == ["Cy"]


def test_one_pile_can_be_counted_at_what_the_records_say(results_night):
    count_pile(results_night.stamp(), table=results_night.table, player=results_night.player("Bo"), cash=0)
    assert places(results_night)[0] == (None, "Bo", 0)


def test_a_night_with_purses_records_how_far_each_pile_differs(night):
    night.match("Rex", "Ox")
    night.count(Ana=9, Bo=6)
    counts = Payment.live.filter(kind="count").values_list("player__name", "amount")
    assert list(counts) == [("Ana", 0), ("Bo", 2)]


@pytest.mark.parametrize(("piles", "why"), [({}, "at least one pile"), ({"Ana": 3, "Bo": -1}, "Bo’s pile")])
def test_nonsense_counts_nothing(results_night, piles, why):
    with pytest.raises(Refusal, match=why):
        results_night.count(**piles)
    assert not Payment.live.exists()


def test_two_phones_cannot_both_count_unawares(results_night):
    stale = results_night.stamp(based_on=results_night.campaign.revision)
    results_night.count(Ana=5)
    with pytest.raises(Overtaken):
        results_night.count(Ana=7, stamp=stale)


def test_payments_are_never_cut(results_night):
    assert results_night.challenge("Ana", "Bo", 6, accepted=True).summary == "Bo accepted Ana’s $6 challenge"
    assert results_night.pay("Cy", -4, "Fined").summary == "Cy paid $4: Fined"


def test_a_count_that_matches_followed_names_no_winner(results_night):
    results_night.count(Ana=5, Bo=9, Cy=1)
    results_night.match("Rex", "Ox")
    assert places(results_night) == [(1, "Bo", 9), (2, "Ana", 5), (3, "Cy", 1)]
    results_night.count(Cy=30)
    assert results_night.end().summary == "Ended session 1: the piles were not counted"
    assert ending(results_night) == ([], [(None, "Cy", 30), (None, "Ana", None), (None, "Bo", None)])


@pytest.mark.parametrize(("counted", "winner"), [({"Cy": 40}, "Cy"), ({}, "Ana")])
def test_a_player_who_left_keeps_their_count_and_holds_up_nobody(results_night, counted, winner):
    results_night.match("Doc", "Kid")
    results_night.count(Ana=1, **counted)
    leave_session(results_night.stamp(), table=results_night.table, player=results_night.player("Cy"))
    results_night.match("Rex", "Ox")
    results_night.count(Ana=12, Bo=3)
    results_night.end()
    assert ending(results_night)[0] == [winner]


def test_turn_order_comes_from_counted_piles_or_not_at_all(results_night):
    results_night.match("Rex", "Ox")
    results_night.next_round()
    assert results_night.table.round.turn_order == []
    assert results_night.table.matches_left == 3
    results_night.count(Ana=12, Bo=4, Cy=8)
    results_night.next_round()
    assert results_night.table.round.turn_order == [[2], [3], [1]]


def test_only_a_counted_pile_is_carried_over(group):
    group.rules(carry_cash="yes")
    group.switch(results_only=True).usual_night().match("Rex", "Ox")
    group.challenge("Bo", "Cy", 5, accepted=True)
    group.count(Ana=12)
    group.end()
    group.usual_night(NEXT_WEEK)
    assert group.cash() == {"Ana": 12, "Bo": 0, "Cy": 0}
    group.count(Ana=20, Bo=1, Cy=2)
    group.end()
    assert finishes(open_book(group.campaign))[2][0].earned == 8


def test_corrections_leave_the_counted_piles_standing(results_night):
    first, second = results_night.match("Rex", "Ox"), results_night.match("Doc", "Kid")
    results_night.count(Ana=12, Bo=4, Cy=8)
    results_night.end()
    results_night.switch(results_only=False)
    correct(results_night, amendment(first, "Ox", "Rex"))
    correct(results_night, voiding(second))
    correct(results_night, retold(at_gap(results_night.table.round), "Kid", "Doc"))
    assert results_night.champion("World") == "Ox"
    assert ending(results_night) == (["Ana"], [(1, "Ana", 12), (2, "Cy", 8), (3, "Bo", 4)])
    void_night(results_night.stamp(reason="A practice"), session=results_night.table.session)
    assert not Payment.live.exists()
    assert list(campaign_problems(results_night.campaign)) == []


def test_a_correction_that_works_out_the_effects_again_pays_nothing(results_night):
    results_night.edit("wrestlers", "Ox", ability_effects=["you collect $3 if you win"])
    match = results_night.match("Rex", "Ox", effects=CardPlay())
    correct(results_night, amendment(match, "Ox", "Rex", effects=True))
    assert EffectUse.live.get().card.name == "Ox"
    assert not Payment.live.exists()


def test_a_score_sheet_carries_the_night_to_a_campaign_that_keeps_purses(results_night):
    results_night.match("Rex", "Ox", event="Rumble", dice=4)
    results_night.challenge("Ana", "Bo", 6, accepted=True)
    results_night.pay("Cy", -2)
    results_night.next_round()
    results_night.match("Doc", "Kid")
    results_night.count(Ana=12, Bo=6, Cy=8)
    results_night.end()
    copy = Group.with_cast("Copy")
    bring_in(copy, session_sheet(results_night.table.session))
    assert records(copy.campaign) == records(results_night.campaign)
    assert ending(copy)[0] == ["Ana"]


@pytest.mark.parametrize(("red", "results_only"), [("Rex", True), ("{wrestler: Rex, paid: 7}", False)])
def test_a_sheet_that_does_not_say_follows_the_campaign_unless_it_has_purses(group, red, results_only):
    sheet = one_round(f"match: {{red: {red}, blue: Ox, winner: Rex}}")
    assert bring_in(group.switch(results_only=True), sheet).session.results_only == results_only


def test_a_sheet_of_results_only_cannot_have_a_purse(group):
    match = "match: {red: {wrestler: Rex, paid: 7}, blue: Ox, winner: Rex}"
    with pytest.raises(Refusal, match="cannot have purses"):
        bring_in(group, one_round(match, opening=OPENING + "results_only: true\n"))
