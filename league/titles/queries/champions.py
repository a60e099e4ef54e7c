"""Who holds each belt, without reading the whole lineage. A test holds the two to the same answer."""

import datetime
from collections import Counter, defaultdict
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


def load_past_reigns(catalogue: Catalogue, belt_ids: Iterable[int]) -> dict[int, list[PastReign]]:
    """Each belt's reigns from before Ringside, oldest first, with those of the belts merged into it."""
    families = {belt_id: catalogue.belt_family(belt_id) for belt_id in belt_ids}
    stored: dict[int, list[PastReign]] = defaultdict(list)
    members = [pk for family in families.values() for pk in family]
    for past in PastReign.live.filter(belt__in=members).order_by("order"):
        stored[past.belt_id].append(past)
    histories = {}
    for belt_id, family in families.items():
        histories[belt_id] = stored[belt_id]
        for member in family[1:]:
            histories[belt_id] = _interleaved(histories[belt_id], stored[member], catalogue)
    return histories


def _interleaved(ours: list[PastReign], theirs: list[PastReign], catalogue: Catalogue) -> list[PastReign]:
    """By date, each in its own order. A reign that both have is told once, and ours has the last word."""

    def told(past: PastReign) -> tuple[object, ...]:
        return catalogue.cards.get(past.wrestler_id or 0), past.date, past.date_text

    unmatched = Counter(map(told, ours))
    dated = []
    for date, past in _dated(theirs):
        unmatched[told(past)] -= 1
        if unmatched[told(past)] < 0:
            dated.append((date, past))
    history: list[PastReign] = []
    for _, past in sorted([*dated, *_dated(ours)], key=lambda pair: pair[0]):
        goes_on = history and history[-1].belt_id != past.belt_id and told(history[-1])[0] is told(past)[0]
        if not goes_on:
            history.append(past)
    return history


def _dated(history: list[PastReign]) -> Iterable[tuple[tuple[int, ...], PastReign]]:
    """A reign with no date goes with the one before it. Alone, it is taken to be today's champion."""
    if len(history) == 1 and not (history[0].date or history[0].date_text):
        yield (datetime.MAXYEAR,), history[0]
        return
    latest: tuple[int, ...] = ()
    for past in history:
        latest = max(latest, past.date_parts)
        yield latest, past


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


def load_belts(campaign: Campaign, catalogue: Catalogue, *, as_of: Session | None = None) -> list[HeldBelt]:
    """In the order they were made, which is usually their order of prestige."""
    rows = _BELTS.rows(campaign=campaign.pk, **horizon(as_of))
    merged = {into for *_, into in rows}
    return [
        HeldBelt(
            pk,
            name,
            retired,
            catalogue.cards.get(_merged_holder(catalogue, pk, as_of) if pk in merged else holder),
        )
        for pk, name, retired, holder, into in rows
        if into is None
    ]


def _merged_holder(catalogue: Catalogue, belt_id: int, as_of: Session | None) -> int:
    changes = TitleChange.live.filter(up_to(as_of), belt__in=catalogue.belt_family(belt_id))
    if latest := changes.order_by(*PLAY_ORDER).last():
        return latest.wrestler_id or 0
    history = load_past_reigns(catalogue, [belt_id])[belt_id]
    return (history[-1].wrestler_id or 0) if history else 0


def load_belts_won(changes: QuerySet[TitleChange], catalogue: Catalogue) -> dict[tuple[int, int], set[int]]:
    """Belt ids by session id and player id, whether or not the belt was kept."""
    won = defaultdict(set)
    in_play = changes.filter(round__isnull=False, wrestler__isnull=False, player__isnull=False)
    for session_id, player_id, belt_id in in_play.values_list("session_id", "player_id", "belt_id"):
        won[session_id, catalogue.players[player_id].id].add(catalogue.belt_id(belt_id))
    return dict(won)
