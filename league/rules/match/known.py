"""The engine's input: the cards going in, the dice, and what the players chose and overrode."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from league.belt_terms import BeltTerms, Holder
from league.rules.effects.sentences import Effect, checksum
from league.rules.effects.vocabulary import Stage
from league.rules.match.warnings import WarningKind
from league.sides import other_side
from league.throws import Roll, Throws

# Holds a belt, and is not in this match.
OUTSIDER = "outsider"

_POUNDS_IN = {"k": 2.20462, "s": 14.0, "l": 1.0, "p": 1.0}
_WEIGHT = re.compile(r"(\d+(?:[.,]\d+)?)\s*(k|st|lb|pound)?")


@dataclass(frozen=True)
class Source:
    """Something that carries effects: a printed space, a sticker, a card's text or a plot card."""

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
    def tagged_effects(self) -> dict[str, Effect]:
        """Editing the card's other effects leaves a tag the same, so a limit still holds."""
        sentences = [effect.sentence for effect in self.effects]
        tagged = {}
        for place, effect in enumerate(self.effects):
            copies_before = sentences[:place].count(effect.sentence)
            tagged[f"{checksum(effect.sentence)}{copies_before}"] = effect
        return tagged


@dataclass(frozen=True)
class Wrestler:
    name: str
    player: int
    hometown: str = ""
    skills: tuple[str, ...] = ()
    weight: str = ""
    # The spaces that are filled: ability, then persona, then item.
    sources: tuple[Source, ...] = ()
    has_lost: bool = False
    # Entered by name alone, so a blank on the card does not mean "none".
    unknown: bool = False


@dataclass(frozen=True)
class Event:
    # Blank where the match has no event.
    name: str = ""
    city: str = ""
    skills: tuple[str, ...] = ()
    winner_dice: int | None = None
    loser_dice: int | None = None
    sources: tuple[Source, ...] = ()
    unknown: bool = False


@dataclass(frozen=True)
class Territory:
    id: int
    player: int
    # It names the event's city, or the players say that it collects.
    collects: bool = True
    # Only where it collects.
    sources: tuple[Source, ...] = ()


@dataclass(frozen=True)
class Belt:
    id: int
    # "red", "blue", OUTSIDER, or blank if it is vacant.
    holder: str = ""
    retired: bool = False


@dataclass(frozen=True)
class HouseRules:
    die_sides: int = 6
    territory_dice: str = "match"
    debt: bool = False
    # Nothing is paid, and only the piles on the table know who is richer.
    results_only: bool = False


@dataclass(frozen=True)
class Setting:
    """The table going in."""

    red: Wrestler
    blue: Wrestler
    event: Event = Event()
    # Those that somebody holds, by name.
    territories: tuple[Territory, ...] = ()
    # Plot cards that may be played. One counts once its key is among the choices.
    plots: tuple[Source, ...] = ()
    # When a secret hand might answer the roll, for all that the other players know.
    unseen_answers: frozenset[Stage] = frozenset()
    belts: tuple[Belt, ...] = ()
    rules: HouseRules = HouseRules()
    round: int = 1
    # For a plot card that is carried out at once: another match has its wrestlers, or none is left.
    match_under_way: bool = False
    round_is_over: bool = False
    # By player, for everybody at the table and both corners.
    cash: Mapping[int, int] = field(default_factory=dict)
    # The cash of those who have left the table.
    departed: Mapping[int, int] = field(default_factory=dict)
    # The latest round tonight in which each effect was used, by its source's key and its tag.
    used_in: Mapping[tuple[str, str], int] = field(default_factory=dict)

    def wrestler(self, side: str) -> Wrestler:
        return self.red if side == "red" else self.blue

    def side_of(self, player: int | None) -> str:
        """Blank for a player with no corner."""
        return {self.blue.player: "blue", self.red.player: "red"}.get(player or 0, "")

    def cash_of(self, side: str) -> int:
        return self.cash.get(self.wrestler(side).player, 0)

    def belts_of(self, side: str) -> list[int]:
        """A blank side gives the vacant ones."""
        return [belt.id for belt in self.belts if belt.holder == side and not belt.retired]

    def holders(self, winner: str) -> dict[int, Holder]:
        """Who has each belt, by its id, if that corner wins."""
        roles: dict[str, Holder] = {winner: "winner", other_side(winner): "loser", "": "nobody"}
        return {
            belt.id: "another" if belt.retired else roles.get(belt.holder, "another") for belt in self.belts
        }

    @property
    def territory_sources(self) -> list[Source]:
        return [source for territory in self.territories for source in territory.sources]


@dataclass(frozen=True)
class Pick:
    """What goes with using an effect, where `Effect.needs` asks for it."""

    side: str = ""
    player: int | None = None
    die: int | None = None
    # What was chosen is no player's, as a dormant champion's belt is.
    nobody: bool = False


@dataclass(frozen=True)
class Choices:
    """What the players did with their cards, by each line's key."""

    # Optional effects that were used, plot cards that were played, and questions answered yes.
    on: Mapping[str, Pick] = field(default_factory=dict)
    off: frozenset[str] = frozenset()
    # In place of the effect's own dollars.
    amounts: Mapping[str, int] = field(default_factory=dict)
    # A score sheet cannot be asked, so there a test that is not known fails.
    can_ask: bool = True
    # The odds leave out whatever was chosen after seeing the dice.
    only_before_the_roll: bool = False

    def using(self, key: str, pick: Pick) -> "Choices":
        return replace(self, on={**self.on, key: pick})

    def without(self, keys: Iterable[str]) -> "Choices":
        return replace(self, off=self.off.union(keys))


@dataclass(frozen=True, kw_only=True)
class CornerOverrides:
    # Dice that free text added or took away, or else the final number that may be rolled.
    extra_dice: int = 0
    allowed: int | None = None
    # How many of them the player will roll. None is all.
    count: int | None = None
    # How many had been earned when they said so. Dice gained or lost since then change the count.
    count_of: int | None = None
    # Purse dice that are this corner's whoever wins.
    purse: Roll | None = None
    # Exactly this purse, in place of its dice and sticker bonuses.
    paid: int | None = None


@dataclass(frozen=True, kw_only=True)
class Overrides:
    """What the players say, whatever the cards and the dice do."""

    red: CornerOverrides = field(default_factory=CornerOverrides)
    blue: CornerOverrides = field(default_factory=CornerOverrides)
    winner: str | None = None
    no_contest: bool = False
    # The count that territories collect on, in place of counting the rolls.
    dice: int | None = None
    # By territory id: exactly this much, whether or not it names the city.
    takes: Mapping[int, int] = field(default_factory=dict)
    # Territories that take nothing on the dice. Their effects still apply.
    no_take: frozenset[int] = frozenset()
    # Belts that the winner leaves with the loser, and vacant ones that are put up.
    declines: frozenset[int] = frozenset()
    stakes: frozenset[int] = frozenset()
    # By belt id: whether the winner takes it, whoever holds it.
    handovers: Mapping[int, bool] = field(default_factory=dict)
    # No belt moves or is defended but those in `stakes` and `handovers`.
    non_title: bool = False
    waived: frozenset[WarningKind] = frozenset()

    def corner(self, side: str) -> CornerOverrides:
        return self.red if side == "red" else self.blue

    @cached_property
    def terms(self) -> BeltTerms:
        """All that they say about belts."""
        won = frozenset(belt for belt, is_taken in self.handovers.items() if is_taken)
        return BeltTerms(self.declines, self.stakes, won, self.non_title)

    @property
    def declared(self) -> str | None:
        """The winner's side, blank for a no contest, or None if the dice are to decide."""
        return "" if self.no_contest else self.winner or None


@dataclass(frozen=True)
class Known:
    """Everything that is known of a match so far."""

    setting: Setting
    throws: Throws = field(default_factory=Throws)
    choices: Choices = field(default_factory=Choices)
    overrides: Overrides = field(default_factory=Overrides)
    # Players and dollars with the bank. The first count as takes, and the second come last.
    stated_takes: tuple[tuple[int, int], ...] = ()
    by_hand: tuple[tuple[int, int], ...] = ()
    # Without this, a purse that has no dice is not paid.
    waits_for_purses: bool = False


def pounds(weight: str) -> float | None:
    """From `275 lb`, `125 kg` or `19 st 4`. A bare number is pounds."""
    without_thousands = re.sub(r"(?<=\d),(?=\d{3})", "", weight.casefold())
    parts = _WEIGHT.findall(without_thousands)
    if not parts:
        return None
    # Only stones have a remainder. Any other second figure is the same weight in other units.
    has_remainder = parts[0][1] == "st" and parts[-1][1] != "k"
    total = 0.0
    for figure, unit in parts[: 2 if has_remainder else 1]:
        total += float(figure.replace(",", ".")) * _POUNDS_IN[unit[:1] or "l"]
    return total
