"""Exact chances."""

from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from league.rules.money import purse
from league.rules.totals import plain_totals


@dataclass(frozen=True)
class Chances:
    win: Fraction
    # That the match dice are level, and it goes to a tie-break.
    tie: Fraction


@lru_cache(maxsize=1024)
def chances(ours: int, theirs: int, *, sides: int) -> Chances:
    faces = tuple(range(1, sides + 1))
    own, other = plain_totals(ours, faces), plain_totals(theirs, faces)
    ahead = level = lower = 0
    for total in range(ours * sides + 1):
        ahead += own[total] * lower
        level += own[total] * other[total]
        lower += other[total]
    tie = Fraction(level, sides ** (ours + theirs))
    # A tie-break is even money.
    return Chances(win=Fraction(ahead, sides ** (ours + theirs)) + tie / 2, tie=tie)


def average_take(dice: int, *, tie: Fraction, bonus: int, sides: int) -> Fraction:
    """What a territory collects on `dice`, and two more for each throw of a tie-break."""
    # Each throw settles it unless both dice match, so a tie-break takes sides / (sides - 1) throws on average.
    average = dice + bonus + tie * 2 * Fraction(sides, sides - 1)
    # Add back the shortfall in each case where the take stops at $0.
    take, chance, longer = dice + bonus, 1 - tie, tie
    while take < 0:
        average -= take * chance
        take, chance, longer = take + 2, longer * Fraction(sides - 1, sides), longer / sides
    return average


@lru_cache(maxsize=1024)
def average_purse(dice: int, *, bonus: int, sides: int) -> Fraction:
    totals = plain_totals(dice, tuple(range(1, sides + 1)))
    return Fraction(sum(purse(total, bonus=bonus) * ways for total, ways in totals.items()), sides**dice)
