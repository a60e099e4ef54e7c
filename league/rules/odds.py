"""Exact chances."""

from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache


@dataclass(frozen=True)
class Chances:
    win: Fraction
    # The average number of tie-break dice that both corners roll between them.
    tiebreak_dice: Fraction


@lru_cache(maxsize=1024)
def chances(ours: int, theirs: int, *, sides: int) -> Chances:
    import icepool

    die = icepool.d(sides)
    margin = ours @ die - theirs @ die
    tie = margin.probability(0)
    # A tie-break is even money, and takes sides / (sides - 1) throws on average.
    return Chances(
        win=margin.probability(">", 0) + tie / 2, tiebreak_dice=tie * 2 * Fraction(sides, sides - 1)
    )


@lru_cache(maxsize=1024)
def average_purse(dice: int, *, bonus: int, sides: int) -> Fraction:
    import icepool

    purse = (dice @ icepool.d(sides) + bonus).clip(0, None)
    return Fraction(purse.mean())
