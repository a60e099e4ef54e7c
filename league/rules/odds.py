"""Exact chances, from the number of ways in which dice come to each total.

The results are cached and shared, so change none.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import lru_cache
from math import comb

# By total.
Ways = Counter[int]
# The dice that a reroll or a test could single out, in order, and the ways that all the others add up.
_Throws = dict[tuple[int, ...], Ways]


def to_reroll(faces: Sequence[int], which: str) -> list[int]:
    """The places of the dice that `all`, `highest`, `one` or `a 1` means. `one` is the lowest."""
    if which == "all" or not faces:
        return list(range(len(faces)))
    face = {"highest": max(faces), "one": min(faces)}.get(which) or int(which.removeprefix("a "))
    return [faces.index(face)] if face in faces else []


@lru_cache(maxsize=1024)
def plain_totals(dice: int, faces: tuple[int, ...]) -> Ways:
    if not dice:
        return Counter({0: 1})
    ways: Ways = Counter()
    for face in faces:
        _add(ways, plain_totals(dice - 1, faces), plus=face)
    return ways


def first_faces(dice: int, sides: int, watched: frozenset[int]) -> dict[frozenset[int], Fraction]:
    """The chance that just these of the watched faces show."""
    chances: dict[frozenset[int], Fraction] = defaultdict(Fraction)
    for known, ways in _throws(dice, _faces(sides), 0, 0, watched, 1).items():
        chances[watched.intersection(known)] += Fraction(ways.total(), sides**dice)
    return chances


@lru_cache(maxsize=256)
def totals_after(
    dice: int, sides: int, watched: frozenset[int], first: frozenset[int], rerolls: tuple[str, ...]
) -> dict[frozenset[int], Ways]:
    """By the watched faces that show at the end, given those that showed at first."""
    if "all" in rerolls:
        # Whatever came before is thrown away.
        later = rerolls[len(rerolls) - rerolls[::-1].index("all") :]
        throws = _thrown_for(dice, sides, watched, later)
    else:
        later, thrown = rerolls, _thrown_for(dice, sides, watched, rerolls)
        throws = {known: ways for known, ways in thrown.items() if watched.intersection(known) == first}
    for which in later:
        throws = _rerolled(throws, which, sides)
    totals: dict[frozenset[int], Ways] = defaultdict(Counter)
    for known, ways in throws.items():
        _add(totals[watched.intersection(known)], ways, plus=sum(known))
    return totals


def _thrown_for(dice: int, sides: int, watched: frozenset[int], rerolls: Sequence[str]) -> _Throws:
    named = watched | {int(which[2:]) for which in rerolls if which.startswith("a ")}
    highest = len(rerolls) if "highest" in rerolls else 0
    lowest = len(rerolls) if "one" in rerolls else 0
    return _throws(dice, _faces(sides), highest, lowest, named, len(rerolls) + 1)


@lru_cache(maxsize=4096)
def _throws(
    dice: int, faces: tuple[int, ...], highest: int, lowest: int, named: frozenset[int], copies: int
) -> _Throws:
    """Singles out so many of the highest and lowest dice, and the named faces.

    It keeps at most `copies` of a face apart.
    """
    singled_out = faces if highest or lowest else named.intersection(faces)
    face = (max if highest else min)(singled_out, default=None)
    if not dice or face is None:
        rest = plain_totals(dice, faces)
        return {(): rest} if rest else {}
    others = tuple(other for other in faces if other != face)
    throws: _Throws = defaultdict(Counter)
    for count in range(dice + 1):
        wanted = (max(highest - count, 0), lowest) if highest else (0, max(lowest - count, 0))
        kept = min(count, copies)
        for known, ways in _throws(dice - count, others, *wanted, named, copies).items():
            into = throws[_sorted(known, [face] * kept)]
            _add(into, ways, plus=face * (count - kept), times=comb(dice, count))
    return throws


def _rerolled(throws: _Throws, which: str, sides: int) -> _Throws:
    after: _Throws = defaultdict(Counter)
    for known, ways in throws.items():
        places = to_reroll(known, which)
        kept = [face for place, face in enumerate(known) if place not in places]
        for face in _faces(sides):
            _add(after[_sorted(kept, [face] * len(places))], ways)
    return after


def _add(into: Ways, ways: Ways, *, plus: int = 0, times: int = 1) -> None:
    for total, count in ways.items():
        into[total + plus] = into.get(total + plus, 0) + count * times


def _sorted(some: Iterable[int], more: Iterable[int]) -> tuple[int, ...]:
    return tuple(sorted((*some, *more)))


def _faces(sides: int) -> tuple[int, ...]:
    return tuple(range(1, sides + 1))


@lru_cache(maxsize=1024)
def red_wins(red: int, blue: int, *, sides: int) -> Fraction:
    """The chance with that many dice each, and no effects."""
    reds, blues = plain_totals(red, _faces(sides)), plain_totals(blue, _faces(sides))
    ahead = level = lower = 0
    for total in range(red * sides + 1):
        ahead += reds[total] * lower
        level += reds[total] * blues[total]
        lower += blues[total]
    # A tie-break is even money.
    return Fraction(2 * ahead + level, 2 * sides ** (red + blue))


def average_take(dice: int, *, tie: Fraction, bonus: int, sides: int) -> Fraction:
    """What a territory collects on `dice`, and two more for each throw of a tie-break."""
    # A throw settles it unless both dice match, so it takes sides / (sides - 1) on average.
    average = dice + bonus + tie * 2 * Fraction(sides, sides - 1)
    # Add back the shortfall in each case where the take stops at $0.
    take, chance, longer = dice + bonus, 1 - tie, tie
    while take < 0:
        average -= take * chance
        take, chance, longer = take + 2, longer * Fraction(sides - 1, sides), longer / sides
    return average
