"""What the rules make of a match, as far as it has got."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

from league.cards.queries.catalogue import CardFace, CardPart
from league.matches.proposals.lines import effect_lines
from league.matches.proposals.report import CornerReport, MatchReport
from league.matches.proposals.setting import read_dice, read_setting
from league.models import Card
from league.refusal import Refusal
from league.rules import money, odds
from league.rules.effects.forecast import Forecast
from league.rules.effects.lines import lines_of
from league.rules.effects.resolving import Resolution, resolve
from league.rules.effects.setting import Choices, Dice
from league.table.queries.proposed import EffectLine
from league.table.queries.table import Seated, Table

# Once the number of dice is known.
_SWAY_THE_RESULT = {"reroll", "add", "win_ties", "void_ties", "win_instead", "no_contest"}


@dataclass(frozen=True)
class Reading:
    """A match as far as it has got. Before the roll it has no winner, but its dice and effects are known."""

    resolution: Resolution
    players: tuple[Seated, Seated]
    territories: list[CardFace]
    parts: Mapping[str, CardPart]
    choices: Choices
    lines: tuple[EffectLine, ...]

    def forecast(self, *, sides: int) -> Forecast:
        return Forecast(self.resolution.state.setting, self.choices, sides=sides)

    def chances(self, red: int, blue: int, *, sides: int) -> dict[str, Fraction]:
        """Of each winner with that many dice, where blank is a no contest."""
        if (red, blue, sides) not in self._chances:
            actions = (a for line in lines_of(self.resolution.state.setting) for a in line.effect.actions)
            if any(action.kind in _SWAY_THE_RESULT for action in actions):
                found = self.forecast(sides=sides).chances(red, blue)
            else:
                win = odds.chances(red, blue, sides=sides).win
                found = {"red": win, "blue": 1 - win, "": Fraction(0)}
            self._chances[red, blue, sides] = found
        return self._chances[red, blue, sides]

    @cached_property
    def _chances(self) -> dict[tuple[int, int, int], dict[str, Fraction]]:
        return {}

    def again(self, table: Table, *, dice: Dice | None = None, choices: Choices | None = None) -> "Reading":
        """The same cards with other dice or other choices. It reads no records."""
        state, choices = self.resolution.state, choices or self.choices
        found = resolve(state.setting, dice or state.dice, choices)
        lines = tuple(effect_lines(table, found, self.parts, choices))
        return replace(self, resolution=found, choices=choices, lines=lines)


def read_match(table: Table, report: MatchReport) -> Reading:
    players = (_player(table, report.red), _player(table, report.blue))
    named = {card.id for card in collecting_territories(table, report.event)} | report.also_collect
    territories = [card for card in table.held(Card.Kind.TERRITORY) if card.id in named]
    setting, reader = read_setting(table, report, players, territories)
    choices = report.effects.choices if report.effects else Choices()
    found = resolve(setting, read_dice(report), choices)
    lines = tuple(effect_lines(table, found, reader.parts, choices))
    return Reading(found, players, territories, reader.parts, choices, lines)


def collecting_territories(table: Table, event: CardFace | None) -> list[CardFace]:
    held = table.held(Card.Kind.TERRITORY)
    return [card for card in held if event and money.collects(card.all_cities, event.city)]


def undecided_territories(table: Table, event: CardFace | None) -> list[CardFace]:
    """Held territories that may collect, where the cards as entered cannot say."""
    collecting = collecting_territories(table, event)
    held = (card for card in table.held(Card.Kind.TERRITORY) if card not in collecting)
    return [card for card in held if not (event and event.city and card.cities)]


def _player(table: Table, corner: CornerReport) -> Seated:
    if player := corner.player or table.holder(corner.wrestler):
        return player
    raise Refusal(f"Nobody holds {corner.wrestler.name}. Say which player they wrestle for.")
