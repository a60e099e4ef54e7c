"""Reading the call-outs that were made before a night."""

from dataclasses import dataclass

from django.db.models import QuerySet

from league.cards.queries.catalogue import Catalogue, Person
from league.models import AdvancePromo


@dataclass(frozen=True, slots=True)
class CallOut:
    id: int
    # None while it waits for a night.
    session_number: int | None
    challenger: Person
    challenged: Person
    promo: str

    def __str__(self) -> str:
        return f"{self.challenger.name} calls out {self.challenged.name}: “{self.promo}”"


def load_call_outs(rows: QuerySet[AdvancePromo], catalogue: Catalogue) -> list[CallOut]:
    """Oldest first, without any between two players who have since been merged."""
    columns = ("id", "session__number", "challenger_id", "challenged_id", "promo")
    found = []
    for pk, number, by, to, promo in rows.order_by("id").values_list(*columns):
        challenger, challenged = catalogue.players[by], catalogue.players[to]
        if challenger is not challenged:
            found.append(CallOut(pk, number, challenger, challenged, promo))
    return found
