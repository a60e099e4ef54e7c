"""All that a computer player is told, and the form of its answers."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import Any, Generic, TypeVar

from league.cards.queries.catalogue import CardFace, plot_part
from league.computer.decisions.odds import Odds
from league.matches.proposals.reading import Reading, read_match
from league.matches.queries import part_key
from league.models import GoalKind
from league.table.queries.table import Seated, Table

_Move = TypeVar("_Move", covariant=True)
_Chosen = TypeVar("_Chosen")

# In dollars, beside the purses.
WIN_WORTH = 0.5
_BELT_WORTH = 2.0
_GOAL_BELT_WORTH = 8.0
# Smaller differences come from rounding.
_LEVEL = 1e-9


@dataclass(frozen=True)
class Decision(Generic[_Move]):
    """A move and its reason. Its worth, in dollars, compares only with the other moves on offer."""

    move: _Move
    reason: str
    worth: float = 0


Chooser = Callable[[Sequence[Decision[Any]]], Decision[Any]]


def best(luck: Random) -> Chooser:
    """Takes the move that is worth most. Luck decides between equals."""

    def choose(options: Sequence[Decision[Any]]) -> Decision[Any]:
        most = max(option.worth for option in options)
        level = [option for option in options if option.worth > most - _LEVEL]
        return luck.choice(level) if len(level) > 1 else level[0]

    return choose


@dataclass(frozen=True)
class SeatView:
    """The table from one seat. A `Table` has no pending match and no hands, so it holds no secret."""

    table: Table
    me: Seated
    odds: Odds
    chooser: Chooser

    def decide(self, options: Sequence[Decision[_Chosen]]) -> Decision[_Chosen]:
        return self.chooser(options)

    @property
    def rivals(self) -> list[Seated]:
        return [player for player in self.table.players if player.id != self.me.id]

    @property
    def wants_belts(self) -> bool:
        return self.me.seat.goal_kind == GoalKind.BELT

    @property
    def belt_worth(self) -> float:
        return _GOAL_BELT_WORTH if self.wants_belts else _BELT_WORTH

    def lead(self, gains: Mapping[int, float]) -> float:
        """How far these gains, by player id, put this seat ahead of its average rival."""
        own = gains.get(self.me.id, 0)
        return own - (sum(gains.values()) - own) / max(len(self.table.players) - 1, 1)

    def result_worth(self, event: CardFace | None, winner: int, loser: int, *, belts: int = 0) -> float:
        """Of that player beating that one, with so many belts changing hands."""
        won, lost = self.odds.purses(event)
        prize = belts * self.belt_worth
        return self.lead({winner: won + WIN_WORTH + prize, loser: lost - prize})

    def imagined_for(self, rival: Seated) -> "SeatView":
        """For guessing what a rival will do, from the cards that are face up."""
        return replace(self, me=rival)

    def of_match(self, reading: Reading) -> Reading:
        """The match without the plot cards that others hold and have not played."""
        if (play := reading.report.effects) is None:
            return reading
        known = []
        for plot, player in play.plots:
            if player.id == self.me.id or part_key(plot_part(plot), player.id) in play.choices.on:
                known.append((plot, player))
        if len(known) == len(play.plots):
            return reading
        return read_match(self.table, replace(reading.report, effects=replace(play, plots=tuple(known))))


def by_name(cards: Sequence[CardFace]) -> list[CardFace]:
    """Databases differ in how they sort names, and a seed must play alike on each."""
    return sorted(cards, key=lambda card: card.name)
