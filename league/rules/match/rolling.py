"""Rolling the dice that the engine asks for. Dice that are on the table stay as they are."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from random import Random

from league.rules.match.engine import Need, work_out
from league.rules.match.known import Known
from league.rules.match.state import MatchState
from league.rules.odds import to_reroll
from league.sides import SIDES, winner_first
from league.throws import PURSES, Roll, Throws

# The name of a roll, and which of its dice: "all", "highest", "one", "any" or "a 1".
Reroll = tuple[str, str]


class Roller:
    def __init__(self, rng: Random, *, sides: int) -> None:
        self._rng, self._sides = rng, sides

    def die(self) -> int:
        return self._rng.randint(1, self._sides)

    def roll_on(self, known: Known) -> Throws:
        """As far as the match can go before somebody could use a card."""
        known = replace(known, throws=self.roll(known, SIDES))
        state = work_out(known).state
        while state.needs_tiebreak and not state.can_be_answered:
            known = replace(known, throws=self.tiebreak(known.throws))
            state = work_out(known).state
        return known.throws if state.can_be_answered else self.roll(known, PURSES)

    def roll(self, known: Known, names: Sequence[str]) -> Throws:
        """Those of these rolls that are needed, and then the rerolls that nobody chooses."""
        need = work_out(known)
        wanted = need.rolls if isinstance(need, Need) else {}
        rolls = {}
        for name in names:
            if name in wanted:
                rolls[name] = Roll.of(self.die() for _ in range(wanted[name]))
        if not rolls:
            return known.throws
        throws = known.throws.with_rolls(rolls)
        if "red" in rolls:
            throws = replace(throws, red_first=rolls["red"].faces)
        if "blue" in rolls:
            throws = replace(throws, blue_first=rolls["blue"].faces)
        forced = _forced_rerolls(work_out(replace(known, throws=throws)).state)
        return self.reroll(throws, [(name, which) for name, which in forced if name in rolls])

    def tiebreak(self, throws: Throws) -> Throws:
        return throws.with_tiebreak(self.die(), self.die())

    def reroll(self, throws: Throws, rerolls: Iterable[Reroll]) -> Throws:
        """The dice that effects name, one reroll after another."""
        for name, which in rerolls:
            roll = throws.roll(name)
            assert roll
            throws = self.throw_again(throws, {name: to_reroll(roll.faces, which)})
        return throws

    def throw_again(self, throws: Throws, dice: Mapping[str, Collection[int]]) -> Throws:
        """`dice` has the places of the dice in each roll. A bare total is thrown again whole."""
        rolls = {}
        for name, places in dice.items():
            old = throws.roll(name)
            assert old
            faces = []
            for place in range(old.count):
                stays = old.faces and place not in places
                faces.append(old.faces[place] if stays else self.die())
            rolls[name] = Roll.of(faces)
        return throws.with_rolls(rolls)


def rerolls_of(state: MatchState, key: str) -> list[Reroll]:
    """What the effect with this key throws again, of the dice that are on the table."""
    rerolls = []
    for side, action in state.named_by(key, "reroll", "reroll_purse"):
        name = side if action.kind == "reroll" else purse_of(state, side)
        if (roll := state.known.throws.roll(name)) and roll.count:
            rerolls.append((name, action.word))
    return rerolls


def purse_of(state: MatchState, side: str) -> str:
    """The name of that corner's purse roll."""
    return winner_first(state.winner, *PURSES)[SIDES.index(side)]


def _forced_rerolls(state: MatchState) -> list[Reroll]:
    rerolls = []
    for side, corner in state.corners.items():
        rerolls += [(side, which) for which in corner.rerolls]
        rerolls += [(purse_of(state, side), which) for which in corner.purse_rerolls]
    return rerolls
