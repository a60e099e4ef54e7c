"""Who holds each belt, without reading the whole lineage."""

from dataclasses import dataclass

from django.db.models import OuterRef, Subquery, Value
from django.db.models.functions import Coalesce

from league.models import PLAY_ORDER, Belt, Campaign, PastReign, Session, TitleChange
from league.phrases import the_belt
from league.records.box import Box, CardFace
from league.records.order import up_to


@dataclass(frozen=True)
class HeldBelt:
    id: int
    name: str
    retired: bool
    holder: CardFace | None

    @property
    def title(self) -> str:
        return the_belt(self.name)


def load_belts(campaign: Campaign, box: Box, *, as_of: Session | None = None) -> list[HeldBelt]:
    """In the order they were made, which is usually their order of prestige."""
    # A vacancy is 0 here, to tell it from a belt with no changes.
    holder = Coalesce("wrestler_id", Value(0), output_field=Belt._meta.pk)
    played = TitleChange.live.filter(up_to(as_of), belt=OuterRef("pk")).order_by(*PLAY_ORDER).reverse()
    past = PastReign.live.filter(belt=OuterRef("pk")).order_by("-order")
    rows = (
        Belt.live.filter(campaign=campaign)
        .annotate(holder=Coalesce(*(Subquery(q.values(holder=holder)[:1]) for q in (played, past))))
        .order_by("id")
        .values_list("id", "name", "retired", "holder")
    )
    return [HeldBelt(pk, name, retired, box.cards.get(holder_id)) for pk, name, retired, holder_id in rows]
