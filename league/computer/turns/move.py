"""A move that is due, and what every kind of move starts from."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from random import Random

from league.assisted.queries import Hands, load_hands
from league.computer.decisions.odds import Odds
from league.computer.decisions.seat_view import SeatView, best
from league.journal.actions.entries import Stamp
from league.table.queries.board import Board, load_board
from league.table.queries.table import Seated, Table


@dataclass(frozen=True)
class Move:
    """Decided, with nothing stored or rolled until `make` is called."""

    player: Seated
    make: Callable[[], object]
    # A person who may still challenge, and so has to say that they will not.
    waits_for: Seated | None = None


@dataclass(frozen=True)
class Position:
    """The table at one revision. Only `view` is handed to a decision."""

    table: Table

    @cached_property
    def board(self) -> Board:
        return load_board(self.table)

    @cached_property
    def hands(self) -> Hands | None:
        return load_hands(self.table) if self.table.campaign.plot_hands else None

    @cached_property
    def _odds(self) -> Odds:
        return Odds(self.table)

    def view(self, player: Seated) -> SeatView:
        """Its luck only parts equal moves, so every phone that asks at one revision gets one answer."""
        return SeatView(self.table, player, self._odds, best(Random(self.table.campaign.revision)))

    def stamp(self, player: Seated, reason: str) -> Stamp:
        return Stamp(self.table.campaign, player.name, reason=reason, by_computer=True)
