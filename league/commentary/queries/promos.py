"""The promos of this round's challenges that are still worth showing."""

from dataclasses import dataclass

from league.models import Challenge
from league.prepared import Blank, Prepared
from league.table.queries.board import PROMO, Board
from league.table.queries.table import Seated, Table


@dataclass(frozen=True)
class Promo:
    challenger: Seated
    challenged: Seated
    words: str
    # None until it is answered.
    accepted: bool | None = None

    @property
    def players(self) -> set[Seated]:
        return {self.challenger, self.challenged}


_ANSWERED = Prepared(
    lambda: (
        Challenge.live.filter(round=Blank("round"))
        .order_by("position", "id")
        .values_list("position", "challenger_id", "challenged_id", PROMO, "accepted")
    )
)


def standing_promos(table: Table, board: Board) -> list[Promo]:
    """Oldest first, with those that wait for an answer last."""
    promos = []
    for position, by, to, words, accepted in _ANSWERED.rows(round=table.round.pk):
        promo = Promo(table.seated(by), table.seated(to), words, accepted)
        if not _is_spent(promo, table, position):
            promos.append(promo)
    for called in board.callouts:
        if not called.answered and called.slot.is_open:
            promos.append(Promo(called.challenger, called.challenged, called.promo))
    return [promo for promo in promos if promo.words]


def _is_spent(promo: Promo, table: Table, position: int) -> bool:
    """If accepted, it stands until the two players meet. If declined, until any result."""
    for result in table.round_results:
        players = {table.seated(result.red_player_id), table.seated(result.blue_player_id)}
        if result.position > position and (players == promo.players or not promo.accepted):
            return True
    return False
