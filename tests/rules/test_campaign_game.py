from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from league.rules import money, odds
from league.rules import turns as turn_order
from league.rules.match.dice import decide
from league.rules.match.engine import work_out
from league.rules.match.forecast import Forecast
from league.rules.match.known import Event, Known, Setting, Source, Wrestler
from league.rules.turns import Layout, next_to_place

MEMPHIS = Event("Rumble", "Memphis", ("Power", "Brawling"))
OX = Wrestler("Ox", 2)


def reasons(hometown="", skills=(), stickers=(), event=MEMPHIS):
    rex = Wrestler("Rex", 1, hometown, skills, sources=stickers)
    earned = work_out(Known(Setting(rex, OX, event))).state.corners["red"].allowance
    return earned.dice, [reason.source for reason in earned.reasons]


def test_each_shared_skill_and_the_hometown_earn_a_die():
    assert reasons("memphis, TN", ("POWER", "Flying")) == (2, ["POWER", "Hometown"])


def test_a_skill_counts_once_even_if_a_sticker_repeats_it():
    assert reasons("", ("Power",), [Source("gym", "Gym", skill="Power")])[0] == 1


def test_two_towns_of_one_name_in_different_states_are_not_the_same():
    assert reasons("Portland, OR", event=Event("Fair", "Portland, ME")) == (1, ["Courtesy die"])


@pytest.mark.parametrize(("sticker", "dice"), [(1, 2), (2, 3), (-3, 1)])
def test_a_sticker_s_dice_come_on_top_of_the_courtesy_die(sticker, dice):
    got, why = reasons(stickers=[Source("boots", "Boots", dice=sticker)])
    assert (got, why) == (dice, ["Courtesy die", "Boots"])


def test_a_tie_goes_to_the_first_tiebreak_that_differs():
    assert [decide([9], [8]), decide([9, 2, 1], [9, 2, 5]), decide([9, 2], [9, 2])] == ["red", "blue", None]


def test_the_odds_are_exact():
    assert odds.red_wins(3, 2, sides=6) == Fraction(527, 648)
    assert odds.red_wins(2, 1, sides=6) == Fraction(377, 432)
    assert odds.red_wins(4, 4, sides=20) == Fraction(1, 2)


def average_purse(dice, *, bonus):
    event = Event("Fair", winner_dice=dice, loser_dice=dice, sources=(Source("tax", "Tax", cash=bonus),))
    return Forecast(Known(Setting(Wrestler("Rex", 1), OX, event))).average_cash(1, 1).purses["red"]


def test_the_average_purse_stops_at_zero():
    by_hand = Fraction(sum(max(a + b - 5, 0) for a, b in product(range(1, 7), repeat=2)), 36)
    assert average_purse(2, bonus=-5) == by_hand
    assert average_purse(0, bonus=2) == 2


@pytest.mark.parametrize("bonus", [2, 0, -3, -9])
def test_the_average_take_counts_tiebreak_dice(bonus):
    tie = Fraction(1, 6)
    throws = sum(
        tie * Fraction(1, 6) ** (n - 1) * Fraction(5, 6) * max(2 + 2 * n + bonus, 0) for n in range(1, 40)
    )
    expected = (1 - tie) * max(2 + bonus, 0) + throws
    assert float(odds.average_take(2, tie=tie, bonus=bonus, sides=6)) == pytest.approx(float(expected))


def test_a_territory_collects_nothing_without_dice_and_never_less():
    assert [money.territory_take(dice, bonus=bonus) for dice, bonus in [(None, 2), (4, 2), (2, -5)]] == [
        0,
        6,
        0,
    ]


def test_the_draft_snakes_and_a_pick_out_of_turn_costs_nobody_theirs():
    assert turn_order.sandwich([1, 2, 3])[:9] == [1, 2, 3, 3, 2, 1, 1, 2, 3]
    assert turn_order.next_to_pick([1, 2, 3], [2]) == 1
    assert turn_order.next_to_pick([1, 2, 3], [2, 1]) == 3
    assert turn_order.next_to_pick([1, 2], [1, 2] * 6) is None


def test_a_placement_that_strands_the_last_player_is_not_safe():
    layout = Layout({2: (1,), 3: ()}, {1: 0, 2: 1, 3: 2})
    assert layout.safe_events(2) == [3]


@settings(max_examples=150)
@given(st.integers(2, 5), st.integers(2, 4), st.randoms(use_true_random=False))
def test_booking_always_finishes_when_its_warnings_are_heeded(players, pawns, rng):
    order, turn = list(range(players)), None
    layout = Layout(dict.fromkeys(range(players), ()), dict.fromkeys(order, pawns))
    while layout.events:
        turn = next_to_place(layout, order, turn)
        event = rng.choice(layout.safe_events(turn))
        layout = layout.after(turn, event)
        challenged = rng.choice(order)
        if event in layout.safe_events(challenged) and rng.random() < 0.5:
            layout = layout.after(challenged, event)
    assert sum(layout.pawns_left.values()) == players * (pawns - 2)
