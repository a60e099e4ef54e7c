"""Reversed decisions, in a chain and without the dice."""

import pytest

from league.rules.effects.reading import read_effect
from league.rules.match.engine import work_out
from league.rules.match.known import Choices, Event, Known, Overrides, Pick, Setting, Source, Wrestler
from league.rules.match.payments import gains
from league.rules.match.warnings import WarningKind
from league.throws import Roll, Throws

RED, BLUE, BYSTANDER = 1, 2, 3
RED_BY_TWO = Throws(Roll.of([5]), Roll.of([3]))
REFEREE = "you win instead if you lose by 3 or less"
EVIDENCE = "loser wins instead if winner has an item"


def outcome(*played, event=(), items="red blue", throws=RED_BY_TWO, can_ask=True, **said):
    """`played` are plot cards, each a player and a sentence, in the order that they were used."""
    plots = [Source(f"p{at}", text, (read_effect(text),), player=by) for at, (by, text) in enumerate(played)]
    red, blue = (
        Wrestler(side, player, sources=(Source(side, "A bat", space="item"),) * (side in items))
        for side, player in (("red", RED), ("blue", BLUE))
    )
    venue = Event("Fair", sources=(Source("e", "Fair", tuple(map(read_effect, event))),))
    cash = dict.fromkeys((RED, BLUE, BYSTANDER), 10)
    choices = Choices({plot.key: Pick() for plot in plots}, can_ask=can_ask)
    setting = Setting(red, blue, venue, plots=tuple(plots[::-1]), cash=cash)
    return work_out(Known(setting, throws, choices, Overrides(**said)))


@pytest.mark.parametrize(
    ("played", "items", "winner"),
    [
        ([(BLUE, REFEREE), (RED, EVIDENCE)], "blue", "red"),
        ([(BLUE, REFEREE), (BYSTANDER, EVIDENCE)], "red", "blue"),
        ([(BYSTANDER, EVIDENCE), (RED, REFEREE)], "red", "red"),
        ([(BLUE, REFEREE), (RED, REFEREE), (BYSTANDER, EVIDENCE)], "red", "blue"),
        ([(BLUE, REFEREE), (RED, "the match is a no contest if you lose")], "", ""),
    ],
)
def test_each_reversal_is_tested_against_the_result_before_it(played, items, winner):
    assert outcome(*played, items=items).winner == winner


def test_a_tie_break_that_is_then_reversed_was_not_rolled_in_vain():
    throws = Throws(Roll.of([4]), Roll.of([4]), ((5, 2),))
    reversed_later = outcome((BLUE, REFEREE), throws=throws)
    assert (reversed_later.winner, list(reversed_later.warnings)) == ("blue", [])
    [warning] = outcome(event=["ties are no contests"], throws=throws).warnings
    assert warning.kind is WarningKind.TIEBREAK_AFTER_EFFECT


def test_a_sheet_may_list_a_chain_in_any_order():
    assert outcome((RED, EVIDENCE), (BLUE, REFEREE), can_ask=False).winner == "red"


def test_an_event_reverses_a_match_once_and_can_be_answered():
    assert outcome(event=["you win instead if you lose"]).winner == "blue"
    assert outcome((RED, REFEREE), event=["you win instead if you lose"]).winner == "red"
    assert outcome((BLUE, REFEREE), event=[EVIDENCE], items="blue").winner == "red"


@pytest.mark.parametrize(("buyers", "paid"), [([RED], [-3, 0]), ([BLUE], [0, 0]), ([BLUE, RED], [-3, -3])])
def test_without_dice_a_price_is_paid_for_each_reversal_that_led_to_the_result(buyers, paid):
    played = [(player, "for $3: you win instead if you lose") for player in buyers]
    found = outcome(*played, throws=Throws(), winner="red")
    assert found.winner == "red"
    assert [gains(found.payments.effects)[player] for player in (RED, BLUE)] == paid
