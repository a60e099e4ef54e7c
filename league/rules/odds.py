"""Exact chances, from the number of ways in which dice come to each total.

In how many ways dice come to each total, with rerolls that nobody chooses. The results are shared: change none.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from math import comb

from league.rules.money import purse

# By total.
Ways = Counter[int]
# The dice that a reroll or a test could single out, in order, and the ways that all the others add up.
_Throws = dict[tuple[int, ...], Ways]


def to_reroll(faces: Sequence[int], which: str) -> list[int]:
    """The places of the dice that `all`, `highest`, `one` or `a 1` means. Left to itself, `one` is the lowest."""
    if which == "all" or not faces:
        return list(range(len(faces)))
    face = max(faces) if which == "highest" else min(faces) if which == "one" else int(which[2:])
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
    highest, lowest = (len(rerolls) * (which in rerolls) for which in ("highest", "one"))
    return _throws(dice, _faces(sides), highest, lowest, named, len(rerolls) + 1)


@lru_cache(maxsize=4096)
def _throws(
    dice: int, faces: tuple[int, ...], highest: int, lowest: int, named: frozenset[int], copies: int
) -> _Throws:
    """Singles out so many of the highest and lowest dice, and the named faces, with at most `copies` of a face."""
    face = next(iter(faces[::-1] if highest else faces if lowest else named.intersection(faces)), None)
    if not dice or face is None:
        rest = plain_totals(dice, faces)
        return {(): rest} if rest else {}
    others = tuple(other for other in faces if other != face)
    throws: _Throws = defaultdict(Counter)
    for count in range(dice + 1):
        wanted = (max(highest - count, 0), lowest) if highest else (0, max(lowest - count, 0))
        kept = min(count, copies)
        for known, ways in _throws(dice - count, others, *wanted, named, copies).items():
            _add(
                throws[_sorted(known, [face] * kept)],
                ways,
                plus=face * (count - kept),
                times=comb(dice, count),
            )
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
