"""A session's standings, the piles that were counted, and who won the night."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from league.cards.queries.catalogue import Catalogue
from league.goals.queries.judging import PlayersNight, Progress, goal_of, progress
from league.models import Payment
from league.phrases import dollars, listed
from league.table.queries.results import Result, managers_in
from league.table.queries.table import Seated, Table


@dataclass(frozen=True)
class PileCount:
    player: Seated
    round_number: int
    position: int
    cash: int


def pile_counts(player: Seated) -> Iterator[PileCount]:
    """Oldest first."""
    cash = 0
    for line in player.ledger:
        cash += line.amount
        if line.kind == Payment.Kind.COUNT:
            yield PileCount(player, line.round_number or 0, line.position, cash)


def _last_count(player: Seated) -> PileCount | None:
    counts = list(pile_counts(player))
    return counts[-1] if counts else None


def count_holds(
    position: int, results: Sequence[Result], catalogue: Catalogue, *, player_id: int, present: bool
) -> bool:
    """Any later match may have paid a player at the table. For one who left, only their own matches count."""
    later = [result for result in results if result.position > position]
    if present:
        return not later
    return player_id not in managers_in(later, catalogue)


def known_cash(table: Table, player: Seated) -> int | None:
    """None for a pile that has not been counted since the last match."""
    if not table.session.results_only:
        return player.cash
    count = _last_count(player)
    if count and count_holds(
        count.position, table.results, table.catalogue, player_id=player.id, present=player.present
    ):
        return player.cash
    return None


def cash_shown(table: Table, player: Seated) -> int | None:
    """While the night goes on, a pile stands at its last count."""
    cash = known_cash(table, player)
    if cash is None and not table.session.ended and (count := _last_count(player)):
        return count.cash
    return cash


def piles_to_count(table: Table) -> list[Seated]:
    """Those at the table whose cash is not known. While there are any, nobody is the richest."""
    return [player for player in table.players if known_cash(table, player) is None]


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
        return _verdict(self.player, self.progress)

    @property
    def overruled(self) -> bool:
        said = self.player.seat.goal_met
        judged = self.progress.met if self.progress else None
        return not self.player.seat.goal_judged and None not in (said, judged) and said != judged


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
                old_count=_last_count(player) if known_cash(table, player) is None else None,
                progress=goals.get(player.id),
            )
        )
    return rows


def night_winners(table: Table) -> list[Seated]:
    ranks, met = _known_ranks(table), goal_verdicts(table)
    return [
        player
        for player in table.seats.values()
        if wins_night(table.session.win_by, rank=ranks[player.id], goal_met=met[player.id])
    ]


def who_won(table: Table) -> str:
    """How the night came out, as the end of a sentence."""
    winners = night_winners(table)
    on_goals = table.session.win_by == "goals"
    if not winners:
        return "nobody met their goal" if on_goals else "the piles were not counted"
    how = "on goals" if on_goals else f"with {dollars(winners[0].cash)}"
    return f"{listed(player.name for player in winners)} won {how}"


def goal_progress(table: Table) -> dict[int, Progress]:
    """By player id, for those whose goal Ringside can judge."""
    aiming = [player for player in table.seats.values() if player.seat.goal_kind]
    ranks = _known_ranks(table) if aiming else {}
    return {p.id: progress(goal_of(p.seat), players_night(table, p, ranks[p.id])) for p in aiming}


def goal_verdicts(table: Table) -> dict[int, bool | None]:
    """By player id. None until the night has ended."""
    goals = goal_progress(table)
    return {player.id: _verdict(player, goals.get(player.id)) for player in table.seats.values()}


def players_night(table: Table, player: Seated, rank: int | None = None) -> PlayersNight:
    cash = known_cash(table, player)
    return PlayersNight(
        catalogue=table.catalogue,
        player_id=player.id,
        results=table.results,
        belts_won=table.belts_won.get(player.id, ()),
        earned=None if cash is None else cash - player.carried,
        territory=None if table.session.results_only else _earned(player, Payment.Kind.TERRITORY),
        rank=rank,
    )


def _verdict(player: Seated, so_far: Progress | None) -> bool | None:
    seat = player.seat
    return so_far.met if so_far and seat.goal_judged else goal_verdict(seat.goal, seat.goal_met)


def _known_ranks(table: Table) -> dict[int, int | None]:
    piles = {player.id: known_cash(table, player) for player in table.seats.values()}
    return ranks_of(piles, present=[player.id for player in table.players])


def ranks_of(piles: Mapping[int, int | None], *, present: Iterable[int]) -> dict[int, int | None]:
    """By player id. Nobody has a rank until the cash of everyone still at the table is known."""
    known = [cash for cash in piles.values() if cash is not None]
    complete = all(piles[player_id] is not None for player_id in present)
    ranks: dict[int, int | None] = dict.fromkeys(piles)
    for player_id, cash in piles.items():
        if complete and cash is not None:
            ranks[player_id] = _rank_of(cash, known)
    return ranks


def richest_first(cash: int | None, wins: int) -> tuple[bool, int]:
    """A sort key. Those whose cash is not known come last, by their wins."""
    return (True, -wins) if cash is None else (False, -cash)


def _rank_of(cash: int, piles: list[int]) -> int:
    """Equal cash shares a rank: 1, 1, 3."""
    return 1 + sum(pile > cash for pile in piles)


def goal_verdict(goal: str, met: bool | None) -> bool | None:
    """A player with no goal has failed at nothing. One who met a goal that nobody wrote down has still met it."""
    return met if goal or met else None


def wins_night(win_by: str, *, rank: int | None, goal_met: bool | None) -> bool:
    return bool(goal_met) if win_by == "goals" else rank == 1


def _earned(player: Seated, kind: str) -> int:
    return sum(line.amount for line in player.ledger if line.kind == kind)
