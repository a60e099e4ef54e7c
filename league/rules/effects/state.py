"""A match part-way through its stages, and what each test makes of it."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from league.names import name_key, same_city
from league.rules.dice import Allowance, Modifier, Profile, Skill, allowance
from league.rules.effects.sentences import Clause
from league.rules.effects.setting import Dice, Setting, Source, Wrestler
from league.sides import SIDES, other_side

# None where the records cannot say.
Answer = bool | None


@dataclass
class CornerState:
    wrestler: Wrestler
    ignored: set[str] = field(default_factory=set)
    gained: list[Skill] = field(default_factory=list)
    # The name of what put them at home.
    made_at_home: str = ""
    more_dice: list[Modifier] = field(default_factory=list)
    caps: list[Modifier] = field(default_factory=list)
    # Those that nobody chooses, in order: "highest", "all", "one" or "a 1".
    rerolls: list[str] = field(default_factory=list)
    purse_rerolls: list[str] = field(default_factory=list)
    adds: list[Modifier] = field(default_factory=list)

    @property
    def sources(self) -> list[Source]:
        return [source for source in self.wrestler.sources if source.space not in self.ignored]

    @property
    def skills(self) -> list[Skill]:
        stuck = (Skill(source.skill, source.name) for source in self.sources if source.skill)
        return [*map(Skill, self.wrestler.skills), *stuck, *self.gained]

    @property
    def added(self) -> int:
        return sum(modifier.amount for modifier in self.adds)


@dataclass
class MatchState:
    setting: Setting
    dice: Dice
    corners: dict[str, CornerState]
    # "red", "blue", blank for a no contest, and None until it is settled.
    winner: str | None = None

    def total(self, side: str) -> int | None:
        rolled = self.dice.throw(side).total
        return None if rolled is None else rolled + self.corners[side].added

    @property
    def margin(self) -> int | None:
        """Red's total less blue's."""
        red, blue = map(self.total, SIDES)
        return None if red is None or blue is None else red - blue

    def allowance(self, side: str) -> Allowance:
        corner, event = self.corners[side], self.setting.event
        ours = Profile(
            corner.wrestler.hometown, tuple(corner.skills), (*_dice(corner.sources), *corner.more_dice)
        )
        stuck = (Skill(source.skill) for source in event.sources if source.skill)
        venue = Profile(event.city, (*map(Skill, event.skills), *stuck), _dice(event.sources))
        earned = allowance(ours, venue, made_at_home=corner.made_at_home).plus(corner.wrestler.extra_dice)
        cap = min(corner.caps, key=lambda cap: cap.amount, default=None)
        if cap and cap.amount < earned.dice:
            return Allowance(cap.amount, (*earned.reasons, Modifier(cap.source, cap.amount - earned.dice)))
        return earned

    def purse_bonuses(self, side: str) -> list[Modifier]:
        sources = (*self.corners[side].sources, *self.setting.event.sources)
        return [Modifier(source.name, source.cash) for source in sources if source.cash]

    def sides_named(self, who: str, you: str) -> tuple[str, ...]:
        """`you` is the side of the card's player, or blank if they have none."""
        if who in ("both", "either"):
            return SIDES
        anchor = you if who in ("you", "opponent") else self.winner
        if not anchor:
            return ()
        return (anchor if who in ("you", "winner") else other_side(anchor),)

    def answer(self, test: Clause, you: str) -> Answer:
        if not test.who:
            return self._of_the_match(test)
        answers = [self._of_a_corner(test, side) for side in self.sides_named(test.who, you)]
        return all_of(answers) if test.who == "both" else any_of(answers)

    def _of_the_match(self, test: Clause) -> Answer:
        setting = self.setting
        match test.kind:
            case "round":
                return setting.round == test.number
            case "tiebreak":
                return bool(self.dice.tiebreak) or (None if self.margin is None else False)
            case "title_match":
                return setting.belt_put_up or setting.red.champion or setting.blue.champion
            case "title_change":
                return bool(self.winner and setting.wrestler(self.winner).would_win_belt)
        return None if setting.event.winner_dice is None else setting.event.winner_dice == test.number

    def _of_a_corner(self, test: Clause, side: str) -> Answer:
        corner, rival = self.corners[side], self.corners[other_side(side)].wrestler
        wrestler, event = corner.wrestler, self.setting.event
        otherwise = None if wrestler.unknown else False
        match test.kind:
            case "wins":
                return self.winner == side
            case "loses":
                return self.winner == other_side(side)
            case "loses_by":
                close = None if self.margin is None else abs(self.margin) <= test.number
                return self.winner == other_side(side) and close
            case "has_skill":
                return name_key(test.word) in {name_key(skill.name) for skill in corner.skills} or otherwise
            case "at_home":
                at_home = bool(corner.made_at_home) or same_city(wrestler.hometown, event.city)
                return at_home or (None if event.unknown else otherwise)
            case "has_space":
                filled = any(source.space == test.word for source in corner.sources)
                return test.word not in corner.ignored and (filled or otherwise)
            case "champion":
                return wrestler.champion
            case "heavier":
                return _exceeds(wrestler.pounds, rival.pounds)
            case "lighter":
                return _exceeds(rival.pounds, wrestler.pounds)
            case "richer" | "poorer" if not self.setting.cash_is_known:
                return None
            case "richer":
                return self.cash_of(wrestler) > self.cash_of(rival)
            case "poorer":
                return self.cash_of(wrestler) < self.cash_of(rival)
            case "has_lost":
                return wrestler.has_lost
            case "shows":
                faces = self.dice.throw(side).faces
                return None if faces is None else test.number in faces
            case "totals":
                return _exceeds(self.total(side), test.number - 1)
        return test.kind == "wrestles"

    def cash_of(self, wrestler: Wrestler) -> int:
        return self.setting.cash.get(wrestler.player, 0)


def all_of(answers: Iterable[Answer]) -> Answer:
    given = set(answers)
    return False if False in given else None if None in given else True


def any_of(answers: Iterable[Answer]) -> Answer:
    given = set(answers)
    return True if True in given else None if None in given else False


def _exceeds(one: float | None, other: float | None) -> Answer:
    return None if one is None or other is None else one > other


def _dice(sources: Iterable[Source]) -> tuple[Modifier, ...]:
    return tuple(Modifier(source.name, source.dice) for source in sources if source.dice)
