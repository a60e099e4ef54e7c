"""What is known of each player's cash, and who is richest.

On a night of results only, cash is known only while a count of the pile still holds.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from league.cards.queries.catalogue import Catalogue
from league.models import Payment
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


def last_count(player: Seated) -> PileCount | None:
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
    count = last_count(player)
    if count and count_holds(
        count.position, table.results, table.catalogue, player_id=player.id, present=player.present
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


def known_ranks(table: Table) -> dict[int, int | None]:
    """By player id, going only by cash that is known."""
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


def _rank_of(cash: int, piles: list[int]) -> int:
    """Equal cash shares a rank: 1, 1, 3."""
    return 1 + sum(pile > cash for pile in piles)
