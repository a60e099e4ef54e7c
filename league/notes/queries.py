"""Reading the call-outs that were made before a night."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet

from league.cards.queries.catalogue import Catalogue, Person
from league.models import AdvancePromo, Session
from league.prepared import Blank, Prepared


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


_COLUMNS = ("id", "session__number", "challenger_id", "challenged_id", "promo")
_OF_A_NIGHT = Prepared(
    lambda: AdvancePromo.live.filter(session=Blank("session")).order_by("id").values_list(*_COLUMNS)
)


def load_call_outs(among: QuerySet[AdvancePromo], catalogue: Catalogue) -> list[CallOut]:
    """Oldest first, without any between two players who have since been merged."""
    return _call_outs(among.order_by("id").values_list(*_COLUMNS), catalogue)


def call_outs_of(session: Session, catalogue: Catalogue) -> list[CallOut]:
    """As `load_call_outs`, for those that ran on one night."""
    return _call_outs(_OF_A_NIGHT.rows(session=session.pk), catalogue)


def _call_outs(rows: Iterable[Any], catalogue: Catalogue) -> list[CallOut]:
    found = []
    for pk, number, by, to, promo in rows:
        challenger, challenged = catalogue.players[by], catalogue.players[to]
        if challenger is not challenged:
            found.append(CallOut(pk, number, challenger, challenged, promo))
    return found
