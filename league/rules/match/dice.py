"""A corner as the cards have left it: how many dice it gets, and who wins with them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from league.names import name_key, same_city
from league.rules import money
from league.rules.match.known import CornerOverrides, Event, Source, Wrestler

MOST_DICE_ROLLED = 40


@dataclass(frozen=True)
class Modifier:
    source: str
    amount: int
    # The skill that earns it, if one does.
    skill: str = field(default="", compare=False)


@dataclass(frozen=True)
class Skill:
    name: str
    # The sticker or effect that gives it, if it is not printed on the card.
    source: str = ""

    def __str__(self) -> str:
        return f"{self.name} ({self.source})" if self.source else self.name


@dataclass(frozen=True)
class Allowance:
    dice: int
    reasons: tuple[Modifier, ...]


@dataclass
class Corner:
    wrestler: Wrestler
    event: Event
    overrides: CornerOverrides
    ignored: set[str] = field(default_factory=set)
    gained: list[Skill] = field(default_factory=list)
    # The name of what put them at home.
    made_at_home: str = ""
    more_dice: list[Modifier] = field(default_factory=list)
    caps: list[Modifier] = field(default_factory=list)
    # Those that nobody chooses, in order: "highest", "all", "one" or "a 1".
    rerolls: list[str] = field(default_factory=list)
    purse_rerolls: list[str] = field(default_factory=list)
    # What effects add to the total.
    points: list[Modifier] = field(default_factory=list)

    @property
    def added(self) -> int:
        return total_of(self.points)

    @property
    def sources(self) -> list[Source]:
        return [source for source in self.wrestler.sources if source.space not in self.ignored]

    @property
    def skills(self) -> list[Skill]:
        stuck = [Skill(source.skill, source.name) for source in self.sources if source.skill]
        return [*map(Skill, self.wrestler.skills), *stuck, *self.gained]

    @property
    def purse_bonuses(self) -> tuple[Modifier, ...]:
        return cash_bonuses([*self.sources, *self.event.sources])

    def purse_for(self, rolled: int) -> int:
        return money.purse(rolled, bonus=total_of(self.purse_bonuses))

    @property
    def has_courtesy_die(self) -> bool:
        return not self._matching_elements()

    @property
    def earned(self) -> Allowance:
        """The matching elements or the courtesy die, and then every addition. No cap counts yet."""
        reasons = [
            *(self._matching_elements() or [Modifier("Courtesy die", 1)]),
            *_dice_bonuses(self.sources),
            *self.more_dice,
            *_dice_bonuses(self.event.sources),
        ]
        if extra := self.overrides.extra_dice:
            reasons.append(Modifier("Card effect", extra))
        return Allowance(max(total_of(reasons), 1), tuple(reasons))

    @property
    def allowance(self) -> Allowance:
        """How many dice may be rolled, and where each comes from."""
        earned = self.earned
        dice, reasons = earned.dice, earned.reasons
        cap = min(self.caps, key=lambda cap: cap.amount, default=None)
        if cap and cap.amount < dice:
            dice, reasons = cap.amount, (*reasons, Modifier(cap.source, cap.amount - dice))
        return Allowance(self.overrides.allowed or dice, reasons)

    @property
    def most_dice(self) -> int:
        return min(self.allowance.dice, MOST_DICE_ROLLED)

    @property
    def rolling(self) -> int:
        """How many dice the player is going to roll."""
        said = self.overrides
        if said.count is None:
            return self.most_dice
        gained = self.earned.dice - said.count_of if said.count_of else 0
        return min(max(said.count + gained, 1), self.most_dice)

    def _matching_elements(self) -> list[Modifier]:
        stuck = [source.skill for source in self.event.sources if source.skill]
        called_for = {name_key(skill) for skill in (*self.event.skills, *stuck)}
        elements = []
        for skill in self.skills:
            if name_key(skill.name) in called_for:
                called_for.remove(name_key(skill.name))
                elements.append(Modifier(str(skill), 1, skill.name))
        if same_city(self.wrestler.hometown, self.event.city):
            elements.append(Modifier("Hometown", 1))
        elif self.made_at_home:
            elements.append(Modifier(f"Hometown ({self.made_at_home})", 1))
        return elements


def cash_bonuses(sources: Iterable[Source]) -> tuple[Modifier, ...]:
    return tuple(Modifier(source.name, source.cash) for source in sources if source.cash)


def total_of(modifiers: Iterable[Modifier]) -> int:
    return sum(modifier.amount for modifier in modifiers)


def _dice_bonuses(sources: Iterable[Source]) -> list[Modifier]:
    return [Modifier(source.name, source.dice) for source in sources if source.dice]


def decide(red: Sequence[int], blue: Sequence[int]) -> str | None:
    """Each corner's match total, then its tie-break dice. None while they are level."""
    for ours, theirs in zip(red, blue, strict=False):
        if ours != theirs:
            return "red" if ours > theirs else "blue"
    return None
