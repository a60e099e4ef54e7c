"""The promos of the round being played that are still waiting for their match."""

from dataclasses import dataclass

from league.models import Challenge
from league.records.play.board import PROMO, Board
from league.records.play.table import Seated, Table
from league.records.prepared import Blank, Prepared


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
    """Oldest first. If accepted, one stands until the two players meet. If declined, until any result."""
    promos = []
    for position, by, to, words, accepted in _ANSWERED.rows(round=table.round.pk):
        promo = Promo(table.seated(by), table.seated(to), words, accepted)
        since = (result for result in table.round_results if result.position > position)
        pairs = [{table.seated(r.red_player_id), table.seated(r.blue_player_id)} for r in since]
        if not (promo.players in pairs if accepted else pairs):
            promos.append(promo)
    waiting = (called for called in board.callouts if not called.answered and called.slot.is_open)
    promos += [Promo(called.challenger, called.challenged, called.promo) for called in waiting]
    return [promo for promo in promos if promo.words]
