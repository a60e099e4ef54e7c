"""The forecast against a count of every way that the dice can fall."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction
from itertools import product
from random import Random

import pytest

from league.rules.effects.reading import stored_effects
from league.rules.match.engine import work_out
from league.rules.match.forecast import Forecast
from league.rules.match.known import (
    Belt,
    Event,
    HouseRules,
    Known,
    Overrides,
    Setting,
    Source,
    Territory,
    Wrestler,
)
from league.rules.match.payments import dues_of, settle
from league.rules.odds import red_wins
from league.throws import Roll, Throws
from tests.rules.effects.random_effects import random_sentence

SIDES = 4
FACES = range(1, SIDES + 1)
ANA, BO, CY = 1, 2, 3


def random_setting(luck):
    def source(key, **details):
        sentences = [random_sentence(luck, stages=[3, 4, 4, 5, 6, 7, 9, 9]) for _ in range(2)]
        assert len(stored_effects(sentences)) == 2
        return Source(key, key, stored_effects(sentences), **details)

    red = Wrestler("Rex", ANA, "Memphis", ("Power",), "250", (source("red", space="item"),))
    blue = Wrestler("Ox", BO, "Tulsa", ("Flying",), "300", (source("blue", space="persona"),))
    event = Event("Rumble", "Memphis", ("Power",), 1, 0, (source("event"),))
    business = source("territory", player=luck.choice([ANA, CY]))
    return Setting(
        red,
        blue,
        event,
        (Territory(1, business.player, sources=(business,)),),
        belts=(Belt(1, "red"),),
        rules=HouseRules(die_sides=SIDES),
        cash={player: luck.randint(0, 4) for player in (ANA, BO, CY)},
    )


def state_of(setting, throws):
    return work_out(Known(setting, throws)).state


def after_rerolls(faces, rerolls):
    if not rerolls:
        return Counter({tuple(sorted(faces)): Fraction(1)})
    kept, found = sorted(faces), Counter()
    match rerolls[0]:
        case "all":
            kept = []
        case "highest":
            kept = kept[:-1]
        case "one":
            kept = kept[1:]
        case "a 1" if 1 in kept:
            kept.remove(1)
    again = len(faces) - len(kept)
    for new in product(FACES, repeat=again):
        for final, chance in after_rerolls([*kept, *new], rerolls[1:]).items():
            found[final] += chance / SIDES**again
    return found


def every_outcome(setting, counts):
    throws = Counter()
    for first in product(*(product(FACES, repeat=count) for count in counts)):
        throws[tuple(tuple(sorted(faces)) for faces in first)] += Fraction(1, SIDES ** sum(counts))
    finals = Counter()
    for first, chance in throws.items():
        opening = Throws(red_first=first[0], blue_first=first[1])
        corners = state_of(setting, opening).corners.values()
        reds, blues = (
            after_rerolls(faces, corner.rerolls) for faces, corner in zip(first, corners, strict=True)
        )
        for red, blue in product(reds, blues):
            finals[replace(opening, red=Roll.of(red), blue=Roll.of(blue))] += chance * reds[red] * blues[blue]
    for final, chance in finals.items():
        if (outcome := state_of(setting, final)).winner is not None:
            yield chance, outcome
        else:
            for pair in ((4, 3), (3, 4)):
                yield chance / 2, state_of(setting, final.with_tiebreak(*pair))


def effect_cash(setting, outcome):
    """With a purse of one die for the winner, none for the loser, and no territory take."""
    average = Counter()
    for purse in FACES if outcome.winner else [0] * SIDES:
        cash = Counter(setting.cash)
        cash[setting.wrestler(outcome.winner).player] += purse
        for paid in settle(dues_of(outcome), cash, debt=False):
            average[paid.payer] -= Fraction(paid.amount, SIDES)
            average[paid.payee] += Fraction(paid.amount, SIDES)
    return average


@pytest.mark.parametrize("seed", range(30))
def test_odds_and_average_cash_equal_a_count_of_every_throw(seed):
    luck = Random(seed)
    setting, counts = random_setting(luck), luck.choice([(1, 1), (2, 1), (1, 2), (3, 1)])
    wins, cash = Counter(), Counter()
    for chance, outcome in every_outcome(setting, counts):
        wins[outcome.winner] += chance
        for player, amount in effect_cash(setting, outcome).items():
            cash[player] += chance * amount
    forecast = Forecast(Known(setting, overrides=Overrides(no_take={1})))
    assert forecast.chances(*counts) == {winner: wins[winner] for winner in ("red", "blue", "")}
    averages = forecast.average_cash(*counts).effects
    assert [averages.get(player, 0) for player in (ANA, BO, CY)] == [cash[ANA], cash[BO], cash[CY]]


def alone(*sentences, territories=()):
    red = Wrestler("Rex", ANA, sources=(Source("card", "Card", stored_effects(sentences), "ability"),))
    return Forecast(Known(Setting(red, Wrestler("Ox", BO), territories=territories, cash={ANA: 0, BO: 0})))


def test_chances_worked_out_on_paper():
    assert alone("you win ties").chances(1, 1)["red"] == Fraction(21, 36)
    assert alone("ties are no contests").chances(1, 1) == {
        "red": Fraction(15, 36),
        "blue": Fraction(15, 36),
        "": Fraction(6, 36),
    }
    assert alone("you add 1").chances(1, 1)["red"] == Fraction(21, 36) + Fraction(5, 72)
    assert alone("may: you add 5").chances(1, 1)["red"] == Fraction(1, 2)
    assert alone("you add 0").chances(40, 40)["red"] == red_wins(40, 40, sides=6) == Fraction(1, 2)


def test_a_payment_cut_short_by_a_small_take_is_averaged_exactly():
    # Ana takes $2 from two dice, and $2 more for each throw of a tie-break: $2, $4, or the whole $5.
    paid = Fraction(5, 6) * 2 + Fraction(1, 6) * (Fraction(5, 6) * 4 + Fraction(1, 6) * 5)
    assert alone("you pay $5", territories=[Territory(1, ANA)]).average_cash(1, 1).effects == {ANA: -paid}


def test_who_is_richest_turns_on_the_purses_and_on_the_length_of_a_tiebreak():
    # Against the winner's one purse die, Cy has $3, or $5 after a tie-break, or $7 and up after a longer one.
    event = Event("Fair", "Tulsa", (), 1, 0, (Source("fair", "Fair", stored_effects(["richest pays $1"])),))
    rivals, cash = (Wrestler("Rex", ANA), Wrestler("Ox", BO)), {ANA: 0, BO: 0, CY: 1}
    forecast = Forecast(Known(Setting(*rivals, event, (Territory(1, CY),), cash=cash)))
    untied, one_throw = Fraction(5, 6), Fraction(1, 6) * Fraction(5, 6)
    cy_is_richest = untied * Fraction(3, 6) + one_throw * Fraction(5, 6) + (1 - untied - one_throw)
    assert forecast.average_cash(1, 1).effects[CY] == -cy_is_richest
