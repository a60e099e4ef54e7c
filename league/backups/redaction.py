"""What a player's backup leaves out: unplayed plot cards, and a pick that is still secret."""

from collections.abc import Iterable, Iterator

from league.journal.actions.rows import Row
from league.journal.queries.schema import rows_of
from league.models import PlotMove


class Redaction:
    """Hands last for one night, so no result or record rests on what it takes out."""

    def __init__(self, campaign_id: int) -> None:
        unplayed = rows_of(PlotMove, campaign_id).exclude(how=PlotMove.How.PLAYED)
        self._moves: set[int] = set()
        self._entries: set[int] = set()
        for move, entry, whole in unplayed.values_list("id", "entry", "entry__part_of"):
            self._moves.add(move)
            self._entries.add(whole or entry)

    def apply(self, table: str, rows: Iterable[Row]) -> Iterator[Row]:
        for row in rows:
            if table == "plotmove" and row["id"] in self._moves:
                continue
            if table == "edit" and row["model"] == "plotmove" and row["row"] in self._moves:
                continue
            if table == "entry" and row["id"] in self._entries:
                row["reads"] = [key for key in row["reads"] if not key.startswith("plot=")]
            if table == "pendingmatch" and None in (row["red_id"], row["blue_id"]):
                row.update(red_id=None, blue_id=None, picked_by_id=None)
            yield row
