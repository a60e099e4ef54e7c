"""Exact chances and average cash for a match, with the effects that happen by themselves."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate, pairwise, product

from league.rules import money
from league.rules.effects.lines import lines_of
from league.rules.effects.payments import RICHEST, settle
from league.rules.effects.resolving import Resolution, resolve
from league.rules.effects.setting import Choices, Dice, Setting, Throw
from league.rules.odds import Ways, average_take, first_faces, totals_after
from league.sides import SIDES, winner_first

_Faces = frozenset[int]
_TIEBREAKS = (((2, 1),), ((1, 2),))


@dataclass(frozen=True)
class Stakes:
    """What a match pays, apart from its effects."""

    winner_dice: int
    loser_dice: int
    # Each collecting territory's holder, and the cash that its stickers add.
    takes: Sequence[tuple[int, int]] = ()
    territory_dice: str = "match"
    debt: bool = False


@dataclass(frozen=True)
class AverageCash:
    """Purses are by side, and the rest by player."""

    purses: Mapping[str, Fraction]
    takes: Mapping[int, Fraction]
    effects: Mapping[int, Fraction]
    # The part of `effects` that territories' own effects bring their holders.
    by_territories: Mapping[int, Fraction]


class Forecast:
    """Throws that no effect can tell apart are resolved once, however many dice are asked about."""

    def __init__(self, setting: Setting, choices: Choices, *, sides: int) -> None:
        self.setting, self.choices, self.sides = setting, choices, sides
        tests = [test for line in lines_of(setting) for test in line.effect.every_test]
        self._watched = frozenset(test.number for test in tests if test.kind == "shows")
        self._marks = sorted({test.number for test in tests if test.kind == "totals"})
        margins = {0, *(test.number for test in tests if test.kind == "loses_by")}
        # Blue's lead at which some test changes its answer.
        self._leads = sorted({lead for margin in margins for lead in (-margin, margin + 1)})
        self._resolved: dict[object, Resolution] = {}

    def chances(self, red: int, blue: int) -> dict[str, Fraction]:
        """Of each winner, where blank is a no contest."""
        found = dict.fromkeys((*SIDES, ""), Fraction(0))
        for chance, outcome in self.outcomes(red, blue):
            found[outcome.winner or ""] += chance
        return found

    def outcomes(self, red: int, blue: int) -> Iterator[tuple[Fraction, Resolution]]:
        if (unrolled := self._resolve(Dice())).winner is not None:
            yield Fraction(1), unrolled
            return
        openings = (first_faces(dice, self.sides, self._watched).items() for dice in (red, blue))
        for (red_first, red_chance), (blue_first, blue_chance) in product(*openings):
            opened = self._resolve(Dice(Throw(first_faces=red_first), Throw(first_faces=blue_first)))
            reds, blues = (
                totals_after(
                    dice, self.sides, self._watched, first, tuple(opened.state.corners[side].rerolls)
                )
                for side, dice, first in zip(SIDES, (red, blue), (red_first, blue_first), strict=True)
            )
            each_way = red_chance * blue_chance / (_count(reds) * _count(blues))
            for red_faces, blue_faces in product(reds, blues):
                lying = Dice(Throw(None, red_faces, red_first), Throw(None, blue_faces, blue_first))
                for ways, outcome in self._by_totals(lying, reds[red_faces], blues[blue_faces]):
                    yield each_way * ways, outcome

    def _by_totals(self, lying: Dice, reds: Ways, blues: Ways) -> Iterator[tuple[Fraction, Resolution]]:
        red_adds, blue_adds = (self._resolve(lying).state.corners[side].added for side in SIDES)
        totals = sorted(total + blue_adds for total in blues)
        below = [0, *accumulate(blues[total - blue_adds] for total in totals)]
        ways: Counter[object] = Counter()
        examples = {}
        for rolled, red_ways in reds.items():
            red = rolled + red_adds
            edges = (
                bisect_left(totals, edge) for edge in (*self._marks, *(red + lead for lead in self._leads))
            )
            for start, end in pairwise(sorted({0, len(totals), *edges})):
                likeness = self._likeness(red, totals[start])
                ways[likeness] += red_ways * (below[end] - below[start])
                examples[likeness] = (rolled, totals[start] - blue_adds)
        for alike, (red, blue) in examples.items():
            throws = (
                Throw(red, lying.red.faces, lying.red.first_faces),
                Throw(blue, lying.blue.faces, lying.blue.first_faces),
            )
            outcome = self._resolve(Dice(*throws), key=(lying, alike))
            if not outcome.needs_tiebreak:
                yield Fraction(ways[alike]), outcome
            # A tie-break is even money.
            for tiebreak in _TIEBREAKS * outcome.needs_tiebreak:
                yield (
                    Fraction(ways[alike], 2),
                    self._resolve(Dice(*throws, tiebreak), key=(lying, alike, tiebreak)),
                )

    def _likeness(self, red: int, blue: int) -> tuple[int, int, int]:
        marks, leads = self._marks, self._leads
        return bisect_left(marks, red + 1), bisect_left(marks, blue + 1), bisect_left(leads, blue - red + 1)

    def _resolve(self, dice: Dice, *, key: object = None) -> Resolution:
        if (key := key or dice) not in self._resolved:
            self._resolved[key] = resolve(self.setting, dice, self.choices, as_before_roll=True)
        return self._resolved[key]

    def average_cash(self, red: int, blue: int, stakes: Stakes) -> AverageCash:
        purses: dict[str, Fraction] = defaultdict(Fraction)
        takes: dict[int, Fraction] = defaultdict(Fraction)
        effects: dict[int, Fraction] = defaultdict(Fraction)
        by_territories: dict[int, Fraction] = defaultdict(Fraction)
        for chance, outcome in self.outcomes(red, blue):
            rolled = self._purses(outcome, stakes)
            for side, amounts in rolled.items():
                purses[side] += chance * Fraction(
                    sum(n * ways for n, ways in amounts.items()), amounts.total()
                )
            counted = money.dice_counted(
                match=red + blue if outcome.state.margin is not None else 0,
                tiebreak=0,
                purses=stakes.winner_dice + stakes.loser_dice if outcome.winner else 0,
                territory_dice=stakes.territory_dice,
            )
            tied = Fraction(bool(outcome.state.dice.tiebreak))
            for player, bonus in stakes.takes if counted else ():
                takes[player] += chance * average_take(counted, tie=tied, bonus=bonus, sides=self.sides)
            for share, cash in self._piles(outcome, rolled, counted, stakes) if outcome.dues else ():
                for paid in settle(outcome.dues, cash, debt=stakes.debt):
                    for party, change in ((paid.payer, -paid.amount), (paid.payee, paid.amount)):
                        if party is not None:
                            effects[party] += chance * share * change
                            if party == paid.line.player and paid.line.source in self.setting.territories:
                                by_territories[party] += chance * share * change
        return AverageCash(purses, takes, effects, by_territories)

    def _purses(self, outcome: Resolution, stakes: Stakes) -> dict[str, Ways]:
        purses: dict[str, Ways] = {}
        dice = (stakes.winner_dice, stakes.loser_dice)
        for side, count in (
            zip(winner_first(outcome.winner, *SIDES), dice, strict=True) if outcome.winner else ()
        ):
            rerolls = tuple(outcome.state.corners[side].purse_rerolls)
            [rolls] = totals_after(count, self.sides, frozenset(), frozenset(), rerolls).values()
            bonus = sum(modifier.amount for modifier in outcome.state.purse_bonuses(side))
            purses[side] = Counter()
            for total, ways in rolls.items():
                purses[side][money.purse(total, bonus=bonus)] += ways
        return purses

    def _piles(
        self, outcome: Resolution, purses: Mapping[str, Ways], counted: int, stakes: Stakes
    ) -> Iterator[tuple[Fraction, dict[int, int]]]:
        """Everybody's cash before the effects pay, with its chance. Amounts that pay alike are taken as one."""
        cash = self.setting.cash
        plenty = sum(due.amount for due in outcome.dues if due.payer is not None) - min([0, *cash.values()])
        if any(RICHEST in (due.payer, due.payee) for due in outcome.dues):
            plenty = len(cash) * plenty + max(cash.values()) + sum(max(purse) for purse in purses.values())
            plenty += sum(abs(bonus) + counted for _, bonus in stakes.takes)
        spreads = [_capped(purse, plenty) for purse in purses.values()]
        longest = (plenty - min([0, *(bonus for _, bonus in stakes.takes)])) // 2 + 1
        lengths = (
            self._tiebreak_lengths(longest if stakes.takes else 1)
            if outcome.state.dice.tiebreak
            else {0: Fraction(1)}
        )
        for (throws, share), *paid in product(lengths.items(), *(spread.items() for spread in spreads)):
            piles = dict(cash)
            for side, (amount, chance) in zip(purses, paid, strict=True):
                player = self.setting.wrestler(side).player
                piles[player], share = piles.get(player, 0) + amount, share * chance
            for player, bonus in stakes.takes:
                piles[player] = piles.get(player, 0) + money.territory_take(counted + 2 * throws, bonus=bonus)
            yield share, piles

    def _tiebreak_lengths(self, longest: int) -> dict[int, Fraction]:
        """The last stands for all the longer ones too."""
        again = Fraction(1, self.sides)
        return {n: again ** (n - 1) * (1 if n == longest else 1 - again) for n in range(1, longest + 1)}


def _count(ways_by_faces: Mapping[_Faces, Ways]) -> int:
    return sum(ways.total() for ways in ways_by_faces.values())


def _capped(amounts: Ways, cap: int) -> dict[int, Fraction]:
    ways: Ways = Counter()
    for amount, count in amounts.items():
        ways[min(amount, cap)] += count
    return {amount: Fraction(count, amounts.total()) for amount, count in ways.items()}
