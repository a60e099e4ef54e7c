"""Who holds each belt, without reading the whole lineage. A test holds the two to the same answer."""

from dataclasses import dataclass
from typing import Any

from django.db.models import BigIntegerField, Exists, OuterRef, Q, QuerySet, Subquery, Value
from django.db.models.functions import Coalesce

from league.models import PLAY_ORDER, Belt, Campaign, PastReign, Session, TitleChange
from league.phrases import the_belt
from league.records.cards.box import Box, CardFace
from league.records.order import LAST_DATE, LAST_NUMBER, horizon, up_to
from league.records.prepared import Blank, Prepared
from league.records.titles.merged import load_past_reigns


@dataclass(frozen=True)
class HeldBelt:
    id: int
    name: str
    retired: bool
    holder: CardFace | None

    @property
    def title(self) -> str:
        return the_belt(self.name)


def _belts_with_holders() -> QuerySet[Belt, Any]:
    # Walking back through the sessions stops at the first change, where sorting every change would not.
    changed = Exists(TitleChange.live.filter(session=OuterRef("pk"), belt=OuterRef(OuterRef(OuterRef("pk")))))
    in_time = Q(date__lt=LAST_DATE) | Q(date=LAST_DATE, number__lte=LAST_NUMBER)
    sessions = Session.live.filter(changed, in_time, campaign=Blank("campaign")).order_by("-date", "-number")
    changes = TitleChange.live.filter(belt=OuterRef("pk")).order_by("-position", "-id")
    newest_first = (
        changes.filter(session=Subquery(sessions.values("pk")[:1])),
        changes.filter(session=None),
        PastReign.live.filter(belt=OuterRef("pk")).order_by("-order"),
    )
    # A vacancy is 0 here, to tell it from a belt with no changes.
    holder = Coalesce("wrestler_id", Value(0), output_field=BigIntegerField())
    return (
        Belt.live.filter(campaign=Blank("campaign"))
        .annotate(holder=Coalesce(*(Subquery(rows.values(holder=holder)[:1]) for rows in newest_first)))
        .order_by("id")
        .values_list("id", "name", "retired", "holder", "merged_into")
    )


_BELTS = Prepared(_belts_with_holders)


def load_belts(campaign: Campaign, box: Box, *, as_of: Session | None = None) -> list[HeldBelt]:
    """In the order they were made, which is usually their order of prestige."""
    rows = _BELTS.rows(campaign=campaign.pk, **horizon(as_of))
    merged = {into for *_, into in rows}
    return [
        HeldBelt(pk, name, retired, box.cards.get(_merged_holder(box, pk, as_of) if pk in merged else holder))
        for pk, name, retired, holder, into in rows
        if into is None
    ]


def _merged_holder(box: Box, belt_id: int, as_of: Session | None) -> int:
    changes = TitleChange.live.filter(up_to(as_of), belt__in=box.belt_family(belt_id))
    if latest := changes.order_by(*PLAY_ORDER).last():
        return latest.wrestler_id or 0
    history = load_past_reigns(box, [belt_id])[belt_id]
    return (history[-1].wrestler_id or 0) if history else 0
