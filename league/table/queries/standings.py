"""A session's standings, and who won the night."""

from collections import Counter
from dataclasses import dataclass

from league.goals.queries.judging import Progress, goal_progress, goal_verdicts, is_overruled, verdict
from league.models import Payment
from league.phrases import dollars, listed
from league.table.queries.piles import PileCount, cash_shown, known_cash, known_ranks, last_count, ranks_of
from league.table.queries.table import Seated, Table


@dataclass(frozen=True)
class Standing:
    # It and the cash are None where uncounted piles leave them unknown.
    rank: int | None
    player: Seated
    wins: int
    losses: int
    purses: int
    territory: int
    other: int
    cash: int | None
    carried: int = 0
    # What cards' effects paid them, less what those took.
    cards: int = 0
    # Their last count, if a match has been played since.
    old_count: PileCount | None = None
    # Of a goal that Ringside can judge.
    progress: Progress | None = None

    @property
    def goal_met(self) -> bool | None:
        return verdict(self.player.seat, self.progress)

    @property
    def overruled(self) -> bool:
        return is_overruled(self.player.seat, self.progress)


def standings(table: Table) -> list[Standing]:
    """Richest first. Those whose cash is not known come last, by their wins."""
    decided = [result for result in table.results if result.winner]
    wins = Counter(table.catalogue.players[result.winner_player_id].id for result in decided)
    losses = Counter(table.catalogue.players[result.loser_player_id].id for result in decided)
    piles = {player.id: cash_shown(table, player) for player in table.seats.values()}
    ranks = ranks_of(piles, present=[player.id for player in table.players])
    goals = goal_progress(table)
    rows = []
    for player in sorted(table.seats.values(), key=lambda p: richest_first(piles[p.id], wins[p.id])):
        purses, territory = _earned(player, Payment.Kind.PURSE), _earned(player, Payment.Kind.TERRITORY)
        cards = _earned(player, Payment.Kind.EFFECT)
        other = player.cash - purses - territory - cards - player.carried
        rows.append(
            Standing(
                rank=ranks[player.id],
                player=player,
                wins=wins[player.id],
                losses=losses[player.id],
                purses=purses,
                territory=territory,
                other=0 if table.session.results_only else other,
                cash=piles[player.id],
                carried=player.carried,
                cards=cards,
                old_count=last_count(player) if known_cash(table, player) is None else None,
                progress=goals.get(player.id),
            )
        )
    return rows


def night_winners(table: Table) -> list[Seated]:
    win_by, ranks = table.session.win_by, known_ranks(table)
    met = goal_verdicts(table) if win_by == "goals" else {}
    return [
        player
        for player in table.seats.values()
        if wins_night(win_by, rank=ranks[player.id], goal_met=met.get(player.id))
    ]


def who_won(table: Table) -> str:
    """How the night came out, as the end of a sentence."""
    winners = night_winners(table)
    on_goals = table.session.win_by == "goals"
    if not winners:
        return "nobody met their goal" if on_goals else "the piles were not counted"
    how = "on goals" if on_goals else f"with {dollars(winners[0].cash)}"
    return f"{listed(player.name for player in winners)} won {how}"


def richest_first(cash: int | None, wins: int) -> tuple[bool, int]:
    """A sort key. Those whose cash is not known come last, by their wins."""
    return (True, -wins) if cash is None else (False, -cash)


def wins_night(win_by: str, *, rank: int | None, goal_met: bool | None) -> bool:
    return bool(goal_met) if win_by == "goals" else rank == 1


def _earned(player: Seated, kind: str) -> int:
    return sum(line.amount for line in player.ledger if line.kind == kind)
