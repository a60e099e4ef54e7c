"""How many dice a wrestler gets, and who wins with them."""

from collections.abc import Sequence
from dataclasses import dataclass

from league.names import name_key, same_city


@dataclass(frozen=True)
class Modifier:
    source: str
    amount: int


@dataclass(frozen=True)
class Skill:
    name: str
    # The sticker that gives it, if it is not printed on the card.
    source: str = ""


@dataclass(frozen=True)
class Profile:
    """What a wrestler brings or an event calls for. `city` is a hometown or a venue."""

    city: str = ""
    skills: tuple[Skill, ...] = ()
    dice: tuple[Modifier, ...] = ()


@dataclass(frozen=True)
class Allowance:
    dice: int
    reasons: tuple[Modifier, ...]

    def plus(self, extra: int) -> "Allowance":
        """Dice given or taken by hand come after the courtesy die, and leave at least one."""
        return (
            Allowance(max(self.dice + extra, 1), (*self.reasons, Modifier("Card effect", extra)))
            if extra
            else self
        )


def allowance(wrestler: Profile, event: Profile, *, made_at_home: str = "") -> Allowance:
    """`made_at_home` names an effect that makes any city the wrestler's own."""
    called_for = {name_key(skill.name) for skill in event.skills}
    reasons = []
    for skill in wrestler.skills:
        if name_key(skill.name) in called_for:
            called_for.remove(name_key(skill.name))
            reasons.append(Modifier(f"{skill.name} ({skill.source})" if skill.source else skill.name, 1))
    if same_city(wrestler.city, event.city):
        reasons.append(Modifier("Hometown", 1))
    elif made_at_home:
        reasons.append(Modifier(f"Hometown ({made_at_home})", 1))
    reasons += [*wrestler.dice, *event.dice]
    earned = sum(reason.amount for reason in reasons)
    if earned < 1:
        reasons.append(Modifier("Courtesy die", 1))
    return Allowance(max(earned, 1), tuple(reasons))


def decide(red: Sequence[int], blue: Sequence[int]) -> str | None:
    """Each corner's match total, then its tie-break dice. None while they are level."""
    for ours, theirs in zip(red, blue, strict=False):
        if ours != theirs:
            return "red" if ours > theirs else "blue"
    return None
