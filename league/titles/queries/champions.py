"""Who holds each belt, without reading its lineage. A test holds the two to one answer."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from django.db.models import BigIntegerField, Exists, OuterRef, Q, QuerySet, Subquery, Value
from django.db.models.functions import Coalesce

from league.cards.queries.catalogue import CardFace, Catalogue
from league.journal.queries.order import LAST_DATE, LAST_NUMBER, horizon, up_to
from league.models import PLAY_ORDER, Belt, Campaign, PastReign, Session, TitleChange
from league.phrases import the_belt
from league.prepared import Blank, Prepared
from league.titles.queries.past_reigns import load_past_reigns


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
    # Walking back through the sessions stops at the first change. Sorting them all would not.
    the_belt_id = OuterRef(OuterRef(OuterRef("pk")))
    changed = Exists(TitleChange.live.filter(session=OuterRef("pk"), belt=the_belt_id))
    in_time = Q(date__lt=LAST_DATE) | Q(date=LAST_DATE, number__lte=LAST_NUMBER)
    sessions = Session.live.filter(changed, in_time, campaign=Blank("campaign"))
    last_session = sessions.order_by("-date", "-number").values("pk")[:1]
    changes = TitleChange.live.filter(belt=OuterRef("pk")).order_by("-position", "-id")
    newest_first = (
        changes.filter(session=Subquery(last_session)),
        changes.filter(session=None),
        PastReign.live.filter(belt=OuterRef("pk")).order_by("-order"),
    )
    # A vacancy is 0 here, to tell it from a belt with no changes.
    holder = Coalesce("wrestler_id", Value(0), output_field=BigIntegerField())
    holders = [Subquery(rows.values(holder=holder)[:1]) for rows in newest_first]
    return (
        Belt.live.filter(campaign=Blank("campaign"))
        .annotate(holder=Coalesce(*holders))
        .order_by("id")
        .values_list("id", "name", "retired", "holder", "merged_into")
    )


_BELTS = Prepared(_belts_with_holders)


def load_belts(campaign: Campaign, catalogue: Catalogue, *, as_of: Session | None = None) -> list[HeldBelt]:
    """The belts and their holders, in the order they were made."""
    rows = _BELTS.rows(campaign=campaign.pk, **horizon(as_of))
    survivors = {merged_into for *_, merged_into in rows}
    belts = []
    for pk, name, retired, holder_id, merged_into in rows:
        if merged_into is not None:
            continue
        if pk in survivors:
            holder_id = _merged_holder(catalogue, pk, as_of)
        belts.append(HeldBelt(pk, name, retired, catalogue.cards.get(holder_id)))
    return belts


def _merged_holder(catalogue: Catalogue, belt_id: int, as_of: Session | None) -> int:
    changes = TitleChange.live.filter(up_to(as_of), belt__in=catalogue.belt_family(belt_id))
    if latest := changes.order_by(*PLAY_ORDER).last():
        return latest.wrestler_id or 0
    history = load_past_reigns(catalogue, [belt_id])[belt_id]
    return (history[-1].wrestler_id or 0) if history else 0


def _won_in_play(changes: QuerySet[TitleChange]) -> QuerySet[TitleChange, Any]:
    in_play = changes.filter(
        round__isnull=False, wrestler__isnull=False, player__isnull=False, changed_nothing=False
    )
    return in_play.values_list("session_id", "player_id", "belt_id")


_WON_TONIGHT = Prepared(lambda: _won_in_play(TitleChange.live.filter(session=Blank("session"))))


def load_belts_won(changes: QuerySet[TitleChange], catalogue: Catalogue) -> dict[tuple[int, int], set[int]]:
    """Belt ids by session id and player id, whether or not the belt was kept."""
    return _by_winner(_won_in_play(changes), catalogue)


def load_belts_won_in(session: Session, catalogue: Catalogue) -> dict[tuple[int, int], set[int]]:
    """As `load_belts_won`, for one session."""
    return _by_winner(_WON_TONIGHT.rows(session=session.pk), catalogue)


def _by_winner(rows: Iterable[Any], catalogue: Catalogue) -> dict[tuple[int, int], set[int]]:
    won = defaultdict(set)
    for session_id, player_id, belt_id in rows:
        won[session_id, catalogue.players[player_id].id].add(catalogue.belt_id(belt_id))
    return dict(won)
