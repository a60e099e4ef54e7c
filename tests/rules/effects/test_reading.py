"""Sentences in and out."""

import re
from random import Random

import pytest

from league.refusal import Refusal
from league.rules.effects.reading import Unreadable, read_effect, read_effects, stored_effects
from league.rules.effects.sentences import Clause, Effect
from league.rules.match.known import pounds
from tests.rules.effects.random_effects import random_sentence


def test_a_sentence_is_read_into_its_parts():
    assert read_effect(
        "may, once a session, for $2: opponent rerolls highest if round 3 unless you are heavier"
    ) == Effect(
        actions=(Clause("reroll", "opponent", word="highest"),),
        tests=(Clause("round", number=3),),
        unless=Clause("heavier", "you"),
        may=True,
        cost=2,
        limit="session",
    )


@pytest.mark.parametrize(
    ("written", "stored"),
    [
        ("YOU COLLECTS $1.", "you collect $1"),
        ("the winner  collect $ 2 if the loser are champion", "winner collects $2 if loser is champion"),
        ("you roll −1 if opponent have an item", "you roll -1 if opponent has an item"),
        ("For $2 , Once a Round:you re-roll a 1 purse", "once a round, for $2: you reroll a 1 purse"),
        ("both collects $2 if tie break", "both collect $2 if tie-break"),
        ("you has High Flying then you is at home", "you have High Flying then you are at home"),
        ("you add 1 if you have “Rock and Roll”", 'you add 1 if you have "Rock and Roll"'),
        ("loser pays the winner $1", "loser pays winner $1"),
        ("you pays richest $4 unless title change", "you pay richest $4 unless title change"),
    ],
)
def test_case_spacing_and_the_form_of_a_verb_do_not_matter(written, stored):
    assert read_effects(written) == [stored]


@pytest.mark.parametrize(
    ("written", "word", "nearest"),
    [
        ("you colect $2", "colect", "you collect $2"),
        ("oponent pays you $3 if you win", "oponent", "opponent pays you $3 if you win"),
        ("you collect 2", "2", "you collect $2"),
        ("you roll 2", "2", "you roll +2"),
        ("you add 1 if you are heavyer", "heavyer", "you add 1 if you are heavier"),
        ("you roll +1 if you have lost tonigt", "tonigt", "you roll +1 if you have lost tonight"),
        ("you add 1 if you have an itme", "itme", "you add 1 if you have an item"),
        ("once a sesion: you add 2", "sesion", "once a session: you add 2"),
        ("you add 1 and you collect $2", "and", "you add 1 then you collect $2"),
        ("you collect $1 when you win", "when", "you collect $1"),
        ("you collect $5000", "$5000", "you collect $999"),
        ("either collects $1", "either", "winner collects $1"),
        ("you roll +1 if you win", "you win", "you roll +1"),
        ("you add 1 if you total 8 or more", "you total 8 or more", "you add 1"),
        ("you win ties unless tie-break", "tie-break", "you win ties"),
        ("winner adds 2", "winner adds 2", "you add 2"),
        (
            "you roll +1 then you pay $1 if loser is champion",
            "loser is champion",
            "you roll +1 then you pay $1",
        ),
    ],
)
def test_a_refusal_names_the_word_at_fault_and_the_nearest_wording(written, word, nearest):
    with pytest.raises(Unreadable) as refusal:
        read_effect(written)
    assert (refusal.value.word, refusal.value.nearest) == (word, nearest)
    assert f"“{word}”" in str(refusal.value) and f"“{nearest}”" in str(refusal.value)


def test_whatever_is_typed_the_nearest_wording_works():
    luck = Random(4)
    strays = ["if", "then", "unless", ":", ",", "$", "the", '"', "a", "-", "99999999", "<b>", "٣", "winner"]
    for _ in range(300):
        words = random_sentence(luck).split()
        words[luck.randrange(len(words))] = luck.choice([*strays, "", *words])
        try:
            effect = read_effect(" ".join(words))
        except Unreadable as refusal:
            assert str(read_effect(refusal.nearest)) == refusal.nearest
        else:
            assert read_effect(str(effect)) == effect


def test_a_cell_holds_up_to_twenty_effects():
    assert read_effects("you add 1;\r\n\nyou win ties; ") == ["you add 1", "you win ties"]
    assert len(read_effects(["you add 1"] * 20)) == 20
    with pytest.raises(Refusal, match=re.escape("20 effects at most, and this has 21.")):
        read_effects(["you add 1"] * 21)


def test_a_stored_sentence_that_cannot_be_read_is_passed_over():
    assert [str(effect) for effect in stored_effects(["you levitate", "you add 1"])] == ["you add 1"]


@pytest.mark.parametrize(
    ("weight", "expected"),
    [
        ("275 lb", 275),
        ("275", 275),
        ("100kg", 220.462),
        ("102,5 kg", 225.974),
        ("19 st 4", 270),
        ("1,200 lbs", 1200),
        ("220 lb (100 kg)", 220),
        ("", None),
        ("a secret", None),
    ],
)
def test_weights_are_compared_in_pounds(weight, expected):
    assert pounds(weight) == pytest.approx(expected, abs=0.001)
