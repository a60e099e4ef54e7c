"""Exact chances and average cash for a match, with the effects that happen by themselves."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import accumulate, pairwise, product
from math import prod

from league.rules import money, odds
from league.rules.match.dice import cash_bonuses, total_of
from league.rules.match.known import Known
from league.rules.match.lines import lines_of
from league.rules.match.payments import RICHEST, Due, dues_of, gains, settle
from league.rules.match.stages import play_stages
from league.rules.match.state import MatchState
from league.rules.odds import Ways
from league.sides import SIDES, other_side, winner_first
from league.throws import Roll, Throws

_Faces = frozenset[int]
# Each player with their cash.
_Piles = tuple[tuple[int, int], ...]
# A longer one is too rare to move what the effects pay on average by a cent.
_LONGEST_TIEBREAK = 8
# Once the number of dice is known, only these change who wins.
_SWAY_THE_RESULT = {"reroll", "add", "win_ties", "void_ties", "win_instead", "no_contest"}


@dataclass(frozen=True)
class AverageCash:
    """Purses are by side, and the rest by player."""

    purses: dict[str, Fraction] = field(default_factory=lambda: defaultdict(Fraction))
    takes: dict[int, Fraction] = field(default_factory=lambda: defaultdict(Fraction))
    effects: dict[int, Fraction] = field(default_factory=lambda: defaultdict(Fraction))
    # The part of `effects` that territories' own effects bring their holders.
    by_territories: dict[int, Fraction] = field(default_factory=lambda: defaultdict(Fraction))


class Forecast:
    """The match as it stood before the roll, for any number of dice in each corner.

    Throws that no effect can tell apart go through the engine's stages once.
    """

    def __init__(self, known: Known) -> None:
        self._known = replace(
            known,
            choices=replace(known.choices, only_before_the_roll=True),
            overrides=replace(known.overrides, winner=None, no_contest=False),
        )
        self._setting, self._sides = known.setting, known.setting.rules.die_sides
        numbers, actions = defaultdict[str, set[int]](set), set()
        # By corner, the faces that some test looks for.
        self._watched = dict.fromkeys(SIDES, frozenset[int]())
        for line in lines_of(known.setting):
            if line.optional and line.key not in known.choices.on:
                continue
            actions |= {action.kind for action in line.effect.actions}
            for test in line.effect.every_test:
                numbers[test.kind].add(test.number)
                for side in _corners_meant(test.who, line.side) if test.kind == "shows" else ():
                    self._watched[side] |= {test.number}
        self._is_swayed = not actions.isdisjoint(_SWAY_THE_RESULT)
        self._marks = sorted(numbers["totals"])
        # Blue's leads at which some test changes its answer.
        margins = {0, *numbers["loses_by"]}
        self._leads = sorted({-margin for margin in margins} | {margin + 1 for margin in margins})
        # Each collecting territory's holder, and the cash that its stickers add.
        self._takes = [
            (territory.player, total_of(cash_bonuses(territory.sources)))
            for territory in known.setting.territories
            if territory.collects and territory.id not in known.overrides.no_take
        ]
        self._states: dict[object, MatchState] = {}
        self._endings: dict[tuple[int, int], list[tuple[Fraction, MatchState]]] = {}
        self._averages: dict[tuple[int, int], AverageCash] = {}

    def chances(self, red: int, blue: int) -> dict[str, Fraction]:
        """Of each winner, where blank is a no contest."""
        if not self._is_swayed:
            win = odds.red_wins(red, blue, sides=self._sides)
            return {"red": win, "blue": 1 - win, "": Fraction(0)}
        found = dict.fromkeys((*SIDES, ""), Fraction(0))
        for chance, state in self._ways_to_end(red, blue):
            found[state.winner or ""] += chance
        return found

    def average_cash(self, red: int, blue: int) -> AverageCash:
        if (red, blue) not in self._averages:
            average = self._averages[red, blue] = AverageCash()
            alike: dict[object, tuple[Fraction, MatchState]] = {}
            for chance, state in self._ways_to_end(red, blue):
                so_far, _ = alike.get(likeness := _cash_likeness(state), (0, state))
                alike[likeness] = so_far + chance, state
            for chance, state in alike.values():
                self._add_cash(average, chance, state, red + blue)
        return self._averages[red, blue]

    def _ways_to_end(self, red: int, blue: int) -> list[tuple[Fraction, MatchState]]:
        if (red, blue) not in self._endings:
            unrolled = self._state(Throws())
            called_off = unrolled.winner is not None
            endings = [(Fraction(1), unrolled)] if called_off else self._by_faces(red, blue)
            self._endings[red, blue] = list(endings)
        return self._endings[red, blue]

    def _by_faces(self, red: int, blue: int) -> Iterator[tuple[Fraction, MatchState]]:
        """By the watched faces that show at first, and then after the forced rerolls."""
        sides, (in_red, in_blue) = self._sides, self._watched.values()
        red_openings = odds.first_faces(red, sides, in_red).items()
        blue_openings = odds.first_faces(blue, sides, in_blue).items()
        for (red_first, red_chance), (blue_first, blue_chance) in product(red_openings, blue_openings):
            opening = Throws(red_first=_showing(red_first), blue_first=_showing(blue_first))
            corners = self._state(opening).corners
            reds = odds.totals_after(red, sides, in_red, red_first, tuple(corners["red"].rerolls))
            blues = odds.totals_after(blue, sides, in_blue, blue_first, tuple(corners["blue"].rerolls))
            each_way = red_chance * blue_chance / (_count(reds) * _count(blues))
            for red_faces, blue_faces in product(reds, blues):
                # The counts and totals stand in for any, since they decide nothing up to the additions.
                lying = replace(
                    opening, red=Roll(1, 1, _showing(red_faces)), blue=Roll(1, 0, _showing(blue_faces))
                )
                for ways, state in self._by_totals(lying, reds[red_faces], blues[blue_faces]):
                    yield each_way * ways, state

    def _by_totals(self, lying: Throws, reds: Ways, blues: Ways) -> Iterator[tuple[Fraction, MatchState]]:
        assert lying.red and lying.blue
        corners = self._state(lying).corners
        red_adds, blue_adds = corners["red"].added, corners["blue"].added
        totals = sorted(total + blue_adds for total in blues)
        below = [0, *accumulate(blues[total - blue_adds] for total in totals)]
        ways: Counter[object] = Counter()
        examples = {}
        for rolled, red_ways in reds.items():
            red = rolled + red_adds
            turning_points = [*self._marks, *(red + lead for lead in self._leads)]
            edges = {0, len(totals), *(bisect_left(totals, point) for point in turning_points)}
            for start, end in pairwise(sorted(edges)):
                likeness = self._likeness(red, totals[start])
                ways[likeness] += red_ways * (below[end] - below[start])
                examples[likeness] = (rolled, totals[start] - blue_adds)
        for alike, (red, blue) in examples.items():
            throws = replace(lying, red=Roll(1, red, lying.red.faces), blue=Roll(1, blue, lying.blue.faces))
            state = self._state(throws, key=(lying, alike))
            if not state.needs_tiebreak:
                yield Fraction(ways[alike]), state
                continue
            # A tie-break is even money.
            for pair in ((2, 1), (1, 2)):
                yield (
                    Fraction(ways[alike], 2),
                    self._state(throws.with_tiebreak(*pair), key=(lying, alike, pair)),
                )

    def _likeness(self, red: int, blue: int) -> tuple[int, int, int]:
        """Equal for totals that every test answers alike."""
        return (
            bisect_left(self._marks, red + 1),
            bisect_left(self._marks, blue + 1),
            bisect_left(self._leads, blue - red + 1),
        )

    def _state(self, throws: Throws, *, key: object = None) -> MatchState:
        key = key or throws
        if key not in self._states:
            self._states[key] = play_stages(replace(self._known, throws=throws))
        return self._states[key]

    def _add_cash(self, average: AverageCash, chance: Fraction, state: MatchState, dice: int) -> None:
        event, rules = self._setting.event, self._setting.rules
        payout = (event.winner_dice or 0, event.loser_dice or 0) if state.winner else ()
        purses = {}
        for side, count in zip(winner_first(state.winner, *SIDES), payout, strict=False):
            purses[side] = self._purse(state, side, count)
            average.purses[side] += chance * _mean(purses[side])
        counted = money.dice_counted(
            match=0 if state.margin is None else dice,
            tiebreak=0,
            purses=sum(payout),
            territory_dice=rules.territory_dice,
        )
        tied = Fraction(bool(state.known.throws.tiebreak))
        for player, bonus in self._takes if counted else ():
            take = odds.average_take(counted, tie=tied, bonus=bonus, sides=self._sides)
            average.takes[player] += chance * take
        dues = dues_of(state)
        for share, cash in self._piles(dues, purses, counted, tied=bool(tied)) if dues else ():
            payments, weight = settle(dues, cash, debt=rules.debt), chance * share
            for player, change in gains(payments).items():
                average.effects[player] += weight * change
            for paid in payments:
                holder = None if paid.line.is_plot else paid.line.source.player
                if holder and holder in (paid.payer, paid.payee):
                    average.by_territories[holder] += weight * gains([paid])[holder]

    def _purse(self, state: MatchState, side: str, dice: int) -> Ways:
        corner, none = state.corners[side], frozenset[int]()
        [rolls] = odds.totals_after(dice, self._sides, none, none, tuple(corner.purse_rerolls)).values()
        bonus = total_of(corner.purse_bonuses)
        purse: Ways = Counter()
        for total, ways in rolls.items():
            purse[money.purse(total, bonus=bonus)] += ways
        return purse

    def _piles(
        self, dues: list[Due], purses: Mapping[str, Ways], counted: int, *, tied: bool
    ) -> Iterator[tuple[Fraction, Mapping[int, int]]]:
        """Everybody's cash before the effects pay, with its chance. Piles that pay alike are taken as one."""
        cash = self._setting.cash
        owed = sum(due.amount for due in dues if due.payer is not None) - min([0, *cash.values()])
        ranked = any(RICHEST in (due.payer, due.payee) for due in dues)
        players = [self._setting.wrestler(side).player for side in purses]
        spreads = [(purse if ranked else _capped(purse, owed)).items() for purse in purses.values()]
        every_way = prod(purse.total() for purse in purses.values())
        chances: dict[_Piles, Fraction] = defaultdict(Fraction)
        for throws, share in self._tiebreak_lengths(tied=tied).items():
            with_takes = Counter(cash)
            for player, bonus in self._takes:
                with_takes[player] += money.territory_take(counted + 2 * throws, bonus=bonus)
            ways: Counter[_Piles] = Counter()
            for paid in product(*spreads):
                piles, count = dict(with_takes), 1
                for player, (amount, times) in zip(players, paid, strict=True):
                    piles[player] = piles.get(player, 0) + amount
                    count *= times
                ways[_as_they_pay(piles, owed, ranked=ranked)] += count
            for alike, count in ways.items():
                chances[alike] += share * Fraction(count, every_way)
        return ((chance, dict(alike)) for alike, chance in chances.items())

    def _tiebreak_lengths(self, *, tied: bool) -> dict[int, Fraction]:
        """The chance of each number of throws. The last stands for all the longer ones too."""
        if not (tied and self._takes):
            return {0: Fraction(1)}
        again, longest = Fraction(1, self._sides), _LONGEST_TIEBREAK
        lengths = {throws: again ** (throws - 1) * (1 - again) for throws in range(1, longest)}
        return lengths | {longest: again ** (longest - 1)}


def _corners_meant(who: str, you: str) -> tuple[str, ...]:
    """Those that a test may be about, before anybody has won."""
    return {"you": (you,), "opponent": (other_side(you),)}.get(who, SIDES) if you else SIDES


def _as_they_pay(piles: Mapping[int, int], owed: int, *, ranked: bool) -> _Piles:
    """More cash than is `owed` changes no payment. If they are `ranked`, the richest stay ahead."""
    most = max(piles.values(), default=0) if ranked else None
    return tuple((player, min(pile, owed + (pile == most))) for player, pile in piles.items())


def _cash_likeness(state: MatchState) -> object:
    """Equal for endings that pay alike."""
    dues = tuple((due.line.key, due.payer, due.payee, due.amount) for due in dues_of(state))
    purses = tuple((corner.purse_bonuses, *corner.purse_rerolls) for corner in state.corners.values())
    return state.winner, bool(state.known.throws.tiebreak), dues, purses


def _showing(watched: _Faces) -> tuple[int, ...]:
    """The 0 stands for the other dice, since a roll with no faces is one that nobody saw."""
    return (0, *sorted(watched))


def _count(ways_by_faces: Mapping[_Faces, Ways]) -> int:
    return sum(ways.total() for ways in ways_by_faces.values())


def _mean(amounts: Ways) -> Fraction:
    return Fraction(sum(amount * ways for amount, ways in amounts.items()), amounts.total())


def _capped(amounts: Ways, cap: int) -> Ways:
    ways: Ways = Counter()
    for amount, count in amounts.items():
        ways[min(amount, cap)] += count
    return ways
