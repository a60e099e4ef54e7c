"""What a player's backup leaves out: unplayed plot cards, and a pick that is still secret."""

from collections.abc import Iterable, Iterator

from django.db.models import Q, QuerySet

from league.journal import dependencies
from league.journal.actions.rows import Row
from league.journal.queries.schema import rows_of
from league.models import PendingMatch, PlotMove


class Redaction:
    """Hands last for one night, so no result or record rests on what it takes out."""

    def __init__(self, campaign_id: int) -> None:
        self._moves = set(_unplayed(campaign_id).values_list("id", flat=True))
        self._keys = {dependencies.row(PlotMove, move) for move in self._moves}

    def apply(self, table: str, rows: Iterable[Row]) -> Iterator[Row]:
        for row in rows:
            if table == "plotmove" and row["id"] in self._moves:
                continue
            if table == "edit" and row["model"] == "plotmove" and row["row"] in self._moves:
                continue
            if table == "entry" and not self._keys.isdisjoint(row["reads"] + row["writes"]):
                row["reads"] = [key for key in row["reads"] if not key.startswith("plot=")]
            if table == "pendingmatch" and None in (row["red_id"], row["blue_id"]):
                row.update(red_id=None, blue_id=None, picked_by_id=None, computer_moves={})
            yield row


def has_secrets_in_play(campaign_id: int) -> bool:
    """Whether the night being played could not go on from a player's backup."""
    moves = _unplayed(campaign_id).filter(voided=False, session__ended=False)
    tonight = rows_of(PendingMatch, campaign_id).filter(round__voided=False, round__session__ended=False)
    half_picked = tonight.filter(Q(red=None) ^ Q(blue=None), called_off=False)
    return moves.exists() or half_picked.exists()


def _unplayed(campaign_id: int) -> QuerySet[PlotMove]:
    return rows_of(PlotMove, campaign_id).exclude(how=PlotMove.How.PLAYED)
