"""Counted cash, which is all the cash that a night played for results only has on record."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate

from league.models import Payment
from league.records.cards.box import Box
from league.records.play.results import Result
from league.records.play.table import Seated, Table


@dataclass(frozen=True)
class PileCount:
    player: Seated
    round_number: int
    position: int
    cash: int


def pile_counts(player: Seated) -> Iterator[PileCount]:
    """Oldest first."""
    for line, cash in zip(player.ledger, accumulate(line.amount for line in player.ledger), strict=True):
        if line.kind == Payment.Kind.COUNT:
            yield PileCount(player, line.round_number or 0, line.position, cash)


def last_count(player: Seated) -> PileCount | None:
    return next(reversed(list(pile_counts(player))), None)


def count_holds(position: int, results: Sequence[Result], box: Box, *, player_id: int, present: bool) -> bool:
    """Any later match may have paid a player at the table. For one who left, only their own matches count."""
    later = [result for result in results if result.position > position]
    managers = {box.players[pk].id for r in later for pk in (r.red_player_id, r.blue_player_id)}
    return not later if present else player_id not in managers


def known_cash(table: Table, player: Seated) -> int | None:
    """None for a pile that has not been counted since the last match."""
    if not table.session.results_only:
        return player.cash
    count = last_count(player)
    if count and count_holds(
        count.position, table.results, table.box, player_id=player.id, present=player.present
    ):
        return player.cash
    return None


def cash_shown(table: Table, player: Seated) -> int | None:
    """While the night goes on, a pile stands at its last count."""
    cash = known_cash(table, player)
    if cash is None and not table.session.ended and (count := last_count(player)):
        return count.cash
    return cash


def piles_to_count(table: Table) -> list[Seated]:
    """Those at the table whose cash is not known. While there are any, nobody is the richest."""
    return [player for player in table.players if known_cash(table, player) is None]
