"""A session's standings, and who won the night."""

from collections import Counter
from dataclasses import dataclass

from league.models import Payment
from league.records.play.table import Seated, Table


@dataclass(frozen=True)
class Standing:
    rank: int
    player: Seated
    wins: int
    losses: int
    purses: int
    territory: int
    other: int
    cash: int
    carried: int = 0
    # What cards' effects paid them, less what those took.
    cards: int = 0

    @property
    def goal_met(self) -> bool | None:
        return goal_verdict(self.player.seat.goal, self.player.seat.goal_met)


def standings(table: Table) -> list[Standing]:
    """Richest first."""
    decided = [result for result in table.results if result.winner]
    wins = Counter(table.box.players[result.winner_player_id].id for result in decided)
    losses = Counter(table.box.players[result.loser_player_id].id for result in decided)
    players = sorted(table.seats.values(), key=lambda player: -player.cash)
    rows = []
    for player in players:
        purses, territory = _earned(player, Payment.Kind.PURSE), _earned(player, Payment.Kind.TERRITORY)
        cards = _earned(player, Payment.Kind.EFFECT)
        rows.append(
            Standing(
                rank=rank_of(player.cash, [other.cash for other in players]),
                player=player,
                wins=wins[player.id],
                losses=losses[player.id],
                purses=purses,
                territory=territory,
                other=player.cash - purses - territory - cards - player.carried,
                cash=player.cash,
                carried=player.carried,
                cards=cards,
            )
        )
    return rows


def night_winners(table: Table) -> list[Seated]:
    piles = [player.cash for player in table.seats.values()]
    return [
        player
        for player in table.seats.values()
        if wins_night(table.session.win_by, rank=rank_of(player.cash, piles), goal_met=player.seat.goal_met)
    ]


def rank_of(cash: int, piles: list[int]) -> int:
    """Equal cash shares a rank: 1, 1, 3."""
    return 1 + sum(pile > cash for pile in piles)


def goal_verdict(goal: str, met: bool | None) -> bool | None:
    """A player with no goal has failed at nothing. One who met a goal that nobody wrote down has still met it."""
    return met if goal or met else None


def wins_night(win_by: str, *, rank: int, goal_met: bool | None) -> bool:
    return bool(goal_met) if win_by == "goals" else rank == 1


def _earned(player: Seated, kind: str) -> int:
    return sum(line.amount for line in player.ledger if line.kind == kind)
