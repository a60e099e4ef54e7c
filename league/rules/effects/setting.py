"""All that effects can know of a match: the cards going in, the dice, and what the players chose."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from league.rules.effects.sentences import Effect, checksum

_POUNDS_IN = {"k": 2.20462, "s": 14.0, "l": 1.0, "p": 1.0}
_WEIGHT = re.compile(r"(\d+(?:[.,]\d+)?)\s*(k|st|lb|pound)?")


@dataclass(frozen=True)
class Source:
    """Something that carries effects: a printed space, a sticker, a card's own text or a plot card."""

    key: str
    name: str
    effects: tuple[Effect, ...] = ()
    # On a wrestler, the space that it fills.
    space: str = ""
    # A territory's holder, or whoever holds a plot card.
    player: int | None = None
    # A sticker's own figures.
    skill: str = ""
    dice: int = 0
    cash: int = 0

    @cached_property
    def tags(self) -> list[str]:
        """One for each effect. Editing the card's other effects leaves it the same, so a limit still holds."""
        sentences = [effect.sentence for effect in self.effects]
        return [f"{checksum(s)}{sentences[:at].count(s)}" for at, s in enumerate(sentences)]


@dataclass(frozen=True)
class Wrestler:
    name: str
    player: int
    hometown: str = ""
    skills: tuple[str, ...] = ()
    pounds: float | None = None
    # The spaces that are filled: ability, then persona, then item.
    sources: tuple[Source, ...] = ()
    champion: bool = False
    has_lost: bool = False
    # Whether a belt changes hands if this wrestler wins.
    would_win_belt: bool = False
    # Entered by name alone, so a blank on the card does not mean "none".
    unknown: bool = False
    # Given or taken by hand.
    extra_dice: int = 0


@dataclass(frozen=True)
class Venue:
    city: str = ""
    skills: tuple[str, ...] = ()
    winner_dice: int | None = None
    sources: tuple[Source, ...] = ()
    unknown: bool = False


@dataclass(frozen=True)
class Setting:
    red: Wrestler
    blue: Wrestler
    event: Venue = Venue()
    # Of the territories that name the event's city, by the territory's name.
    territories: tuple[Source, ...] = ()
    # Plot cards that may be played. One counts once its key is among the choices.
    plots: tuple[Source, ...] = ()
    round: int = 1
    # Going in, for everybody at the table.
    cash: Mapping[int, int] = field(default_factory=dict)
    belt_put_up: bool = False
    # The latest round tonight in which each effect was used, by its source's key and its tag.
    used_in: Mapping[tuple[str, str], int] = field(default_factory=dict)
    # Where only the piles on the table know, the players are asked who is richer.
    cash_is_known: bool = True

    def wrestler(self, side: str) -> Wrestler:
        return self.red if side == "red" else self.blue

    def side_of(self, player: int | None) -> str:
        """Blank for a player with no corner."""
        return {self.blue.player: "blue", self.red.player: "red"}.get(player or 0, "")


@dataclass(frozen=True)
class Throw:
    """One corner's match dice as they finally lay. None is not known, or not rolled yet."""

    total: int | None = None
    faces: frozenset[int] | None = None
    # Before any reroll.
    first_faces: frozenset[int] | None = None


@dataclass(frozen=True)
class Dice:
    red: Throw = Throw()
    blue: Throw = Throw()
    # Red's die and blue's, for each throw.
    tiebreak: tuple[tuple[int, int], ...] = ()
    # What the players say, whatever the dice do: "red", "blue", or blank for a no contest.
    declared: str | None = None

    def throw(self, side: str) -> Throw:
        return self.red if side == "red" else self.blue


@dataclass(frozen=True)
class Pick:
    """What goes with using an effect, where `Effect.needs` asks for it."""

    side: str = ""
    player: int | None = None
    die: int | None = None


@dataclass(frozen=True)
class Choices:
    """By each line's key."""

    # Optional effects that were used, plot cards that were played, and questions that were answered yes.
    on: Mapping[str, Pick] = field(default_factory=dict)
    off: frozenset[str] = frozenset()
    # In place of the effect's own dollars.
    amounts: Mapping[str, int] = field(default_factory=dict)
    # A score sheet cannot be asked, so there a test that is not known fails.
    can_ask: bool = True


def pounds(weight: str) -> float | None:
    """From `275 lb`, `125 kg` or `19 st 4`. A bare number is pounds."""
    parts = _WEIGHT.findall(re.sub(r"(?<=\d),(?=\d{3})", "", weight.casefold()))
    if not parts:
        return None
    # Only stones are followed by a remainder. Any other second figure is the same weight in other units.
    counted = parts[:2] if parts[0][1] == "st" and parts[-1][1] != "k" else parts[:1]
    return sum(float(figure.replace(",", ".")) * _POUNDS_IN[unit[:1] or "l"] for figure, unit in counted)
