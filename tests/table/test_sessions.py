import datetime

import pytest

from league.campaigns import actions as campaigns
from league.models import Campaign, Entry
from league.refusal import Refusal
from league.table.actions import cash, seats, sessions
from league.table.queries.standings import night_winners, standings
from tests.cast import FIRST_NIGHT, Group

NEXT_WEEK = FIRST_NIGHT + datetime.timedelta(days=7)


def order(night):
    return [[player.name for player in group] for group in night.table.turn_groups]


def test_turn_order_is_poorest_first_and_fixed_when_the_round_starts(night):
    night.pay("Ana", 5)
    night.next_round()
    night.pay("Bo", 50)
    assert order(night) == [["Bo", "Cy"], ["Ana"]]
    sessions.settle_roll_off(night.stamp(), table=night.table, winner=night.player("Cy"))
    assert order(night) == [["Cy"], ["Bo"], ["Ana"]]


def test_a_payment_is_cut_to_what_the_payer_holds(night):
    night.pay("Bo", 1)
    night.challenge("Ana", "Bo", 3, accepted=False)
    assert night.cash() == {"Ana": 1, "Bo": 0, "Cy": 0}


def test_by_house_rule_cash_may_go_below_zero(group):
    group.rules(debt="yes")
    group.usual_night().challenge("Ana", "Bo", 3, accepted=True)
    assert group.cash() == {"Ana": -3, "Bo": 3, "Cy": 0}


def test_a_session_keeps_the_house_rules_it_started_with(night):
    night.rules(debt="yes")
    night.pay("Ana", -3)
    assert night.cash()["Ana"] == 0


def test_counting_the_pile_records_the_difference(night):
    night.pay("Ana", 7)
    cash.count_pile(night.stamp(), table=night.table, player=night.player("Ana"), cash=5)
    assert [line.amount for line in night.player("Ana").ledger] == [7, -2]


@pytest.mark.parametrize(("rule", "carried"), [("no", 0), ("yes", 9)])
def test_cash_carries_over_only_by_house_rule(night, rule, carried):
    night.match("Rex", "Ox")
    night.end()
    night.rules(carry_cash=rule, pawns=3)
    night.start("Ana", "Dee", date=NEXT_WEEK)
    assert (night.cash(), night.table.holders) == ({"Ana": carried, "Dee": 0}, {})
    assert night.champion("World") == "Rex"


@pytest.mark.parametrize(("rule", "champion"), [("dormant", "Mags"), ("vacate", None)])
def test_an_undrafted_champion_keeps_the_belt_unless_the_house_says_otherwise(group, rule, champion):
    group.rules(absent_champion=rule, pawns=3)
    group.award("TV", "Mags")
    assert group.usual_night().champion("TV") == champion


def test_equal_cash_shares_a_rank_and_the_win(night):
    night.match("Rex", "Ox", purses=(5, 5))
    assert [row.rank for row in standings(night.table)] == [1, 1, 3]
    assert night.end().summary == "Ended session 1: Ana and Bo won with $5"


def test_by_house_rule_everyone_who_met_their_goal_wins(group):
    group.rules(win_by="goals")
    group.usual_night().pay("Ana", 20)
    group.end(Ana=False, Bo=True, Cy=True)
    assert [player.name for player in night_winners(group.table)] == ["Bo", "Cy"]


def test_a_player_can_join_and_leave_between_rounds(night):
    night.pay("Cy", 3)
    seats.join_session(night.stamp(), table=night.table, name="Dee")
    table = night.table
    seats.leave_session(night.stamp(), table=table, player=table.seats[night.player("Cy").id])
    night.next_round()
    night.match("Rex", "Ox", event="Rumble", dice=4)
    assert order(night) == [["Ana", "Bo", "Dee"]]
    assert night.cash() == {"Ana": 9, "Bo": 4, "Cy": 3, "Dee": 0}


@pytest.mark.parametrize("players", [["Ana"], list("ABCDEF"), ["Ana", " ÁNA "]])
def test_a_session_seats_two_to_five_different_players(group, players):
    with pytest.raises(Refusal):
        group.start(*players)
    assert not Entry.objects.filter(kind="session").exists()


def test_a_backdated_session_lands_before_later_ones_with_the_belts_of_its_time(group):
    group.usual_night(date=NEXT_WEEK).match("Rex", "Ox")
    group.end()
    group.start("Ana", "Bo", date=FIRST_NIGHT)
    assert group.champion("World") is None
    group.award("World", "Kid")
    group.end()
    history = [(reign.ring_name, reign.session_number, reign.days) for reign in group.lineage("World").reigns]
    assert history[:2] == [("Kid", 2, 7), ("Ox", 1, 0)]
    assert group.champion("World") == "Rex"


def test_a_sticker_covers_the_oldest_in_its_space_and_the_printed_one(night):
    night.add("stickers", "Grit", kind="ability")
    night.stick("Chair", "Rex")
    assert night.stick("Boots", "Rex").summary == "Stuck Boots on Rex, covering Chair"
    night.stick("Grit", "Rex")
    rex = night.card("Rex")
    assert ([s.name for s in rex.stickers], [s.name for s in rex.covered]) == (["Boots", "Grit"], ["Chair"])
    assert (rex.all_skills, rex.printed) == (["Power", "Technical"], [])


def test_deleting_a_campaign_needs_its_name_and_leaves_the_others(night):
    other = Group.with_cast("Sunday").usual_night()
    night.match("Rex", "Ox")
    with pytest.raises(Refusal):
        campaigns.delete_campaign(night.campaign, typed_name="Sunday")
    campaigns.delete_campaign(night.campaign, typed_name=" friday ")
    assert (list(Campaign.objects.all()), other.champion("World")) == ([other.campaign], "Ox")
