from itertools import product

import pytest

from league.models.galaxy import STAND_IN_DECK
from league.rules.galaxy import Game, Interrupt, Play, fight, pairs, read_card, winners

CARDS = [*STAND_IN_DECK, "V"]


def cards(text):
    return tuple(map(read_card, text.split()))


def game(*face_up, deck=STAND_IN_DECK, **rules):
    return Game(cards(" ".join(deck)), tuple(map(cards, face_up)), (0,) * len(face_up), **rules)


def bout(state, kind, first, second, third=None, against=0):
    interrupt = third and Interrupt(2, read_card(third), against)
    outcome = fight(state, kind, Play(0, read_card(first)), Play(1, read_card(second)), interrupt)
    return outcome.winner, {seat: str(card) for seat, card in outcome.laid.items()}


def strength_of(card, against, kind):
    """The rule told another way: the greater of these wins."""
    if card == "V":
        return (2, 0)
    if card[2] == against[0]:
        return (1, 0)
    return (0, int(card[0]) * (1 if kind == "strength" else -1))


@pytest.mark.parametrize("kind", ["strength", "speed"])
def test_every_pair_of_cards(kind):
    for first, second in product(CARDS, repeat=2):
        ours, theirs = strength_of(first, second, kind), strength_of(second, first, kind)
        winner = None if ours == theirs else int(theirs > ours)
        laid = {seat: card for seat, card in enumerate((first, second)) if seat != winner or card == "V"}
        assert bout(game("", ""), kind, first, second) == (winner, laid), (first, second)


@pytest.mark.parametrize(
    ("kind", "first", "second", "why"),
    [
        ("speed", "4>2", "2>5", "4 overcomes 2"),
        ("speed", "4>2", "2>4", "4 and 2 overcome each other"),
        ("speed", "4>2", "5>3", "4 is faster than 5"),
        ("strength", "4>2", "5>3", "5 is stronger than 4"),
        ("strength", "4>2", "4>1", "both are 4"),
        ("speed", "1>3", "V", "the victory card wins"),
    ],
)
def test_a_result_says_why(kind, first, second, why):
    assert fight(game("", ""), kind, Play(0, read_card(first)), Play(1, read_card(second))).why == why


def test_tied_wrestling_cards_can_return_but_victory_cards_are_always_spent():
    assert bout(game("", "", ties_return=True), "speed", "4>1", "4>2") == (None, {})
    assert bout(game("", "", ties_return=True), "speed", "V", "V") == (None, {0: "V", 1: "V"})


def test_an_interrupt_that_comes_off_leaves_the_other_card_unspent():
    assert bout(game("", "", ""), "speed", "V", "1>3", "3>1", against=1) == (2, {1: "1>3"})


def test_a_failed_interrupt_goes_face_up_and_the_bout_goes_on():
    assert bout(game("", "", ""), "speed", "V", "1>3", "3>1") == (0, {2: "3>1", 0: "V", 1: "1>3"})


def test_a_failed_interrupt_that_makes_a_third_pair_ends_the_game_at_once():
    assert bout(game("", "", "1>3 1>4 2>4 2>5 3>5"), "speed", "V", "1>3", "3>1") == (None, {2: "3>1"})


def test_three_of_a_value_is_one_pair_and_four_is_two():
    assert [pairs(cards("4>1 " * count + "V V")) for count in (1, 2, 3, 4)] == [0, 1, 1, 2]


def test_only_a_sole_leader_among_three_or_more_is_protected():
    tables = [("V", "", ""), ("V", "1>3", ""), ("V", "")]
    assert [game(*table).protected for table in tables] == [0, None, None]


def test_a_player_with_no_cards_is_skipped_and_one_left_holding_cards_ends_it():
    assert game("", "1>2 V", "", deck=["1>2"]).next_after(0) == 2
    assert [game(first, "1>2 V", "", deck=["1>2"]).over for first in ("V", "1>2 V")] == [False, True]


def test_a_value_noted_alone_leaves_either_card_possible_until_both_are_down():
    assert [str(c) for c in game("4", "").hand(0) if c.value == 4] == ["4>1", "4>2"]
    assert [c for c in game("4 4>1", "").hand(0) if c.value == 4] == []


def test_who_wins():
    assert winners([5, 3, 3], [0], loser_can_win=False) == [1, 2]
    assert winners([5, 3, 3], [0], loser_can_win=True) == [0]
    assert winners([1, 3], [0, 1], loser_can_win=False) == [1]
