"""The reigns from before the group used Ringside, with merged belts' histories joined."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain

from league.cards.queries.catalogue import CardFace, Catalogue
from league.models import PastReign
from league.prepared import Blank, Prepared

_OF_A_BELT = Prepared(lambda: PastReign.live.filter(belt=Blank("belt")).order_by("order"))
_OF_EVERY_BELT = Prepared(lambda: PastReign.live.filter(campaign=Blank("campaign")).order_by("order"))


def load_past_reigns(catalogue: Catalogue, belt_ids: Iterable[int]) -> dict[int, list[PastReign]]:
    """Each belt's past reigns, oldest first, with those of the belts merged into it."""
    families = [catalogue.belt_family(belt_id) for belt_id in belt_ids]
    stored: dict[int, list[PastReign]] = defaultdict(list)
    for past in _stored_reigns(catalogue, [*chain(*families)]):
        stored[past.belt_id].append(past)
    histories = {}
    for belt_id, *merged in families:
        history = stored[belt_id]
        for member in merged:
            history = _interleaved(history, stored[member], catalogue)
        histories[belt_id] = history
    return histories


def _stored_reigns(catalogue: Catalogue, belt_ids: list[int]) -> list[PastReign]:
    """At least those belts'."""
    if len(belt_ids) == 1:
        return _OF_A_BELT.objects(belt=belt_ids[0])
    return _OF_EVERY_BELT.objects(campaign=catalogue.campaign_id) if belt_ids else []


def _interleaved(ours: list[PastReign], theirs: list[PastReign], catalogue: Catalogue) -> list[PastReign]:
    """By date, each in its own order. A reign that both have is told once, as ours has it."""

    def champion(past: PastReign) -> CardFace | None:
        return catalogue.cards.get(past.wrestler_id or 0)

    def identity(past: PastReign) -> tuple[object, ...]:
        return champion(past), past.date, past.date_text

    unmatched = Counter(map(identity, ours))
    dated = []
    for date, past in _dated(theirs):
        if unmatched[identity(past)]:
            unmatched[identity(past)] -= 1
        else:
            dated.append((date, past))
    dated += _dated(ours)
    history: list[PastReign] = []
    for _, past in sorted(dated, key=lambda pair: pair[0]):
        last = history[-1] if history else None
        goes_on = last and last.belt_id != past.belt_id and champion(last) is champion(past)
        if not goes_on:
            history.append(past)
    return history


def _dated(history: list[PastReign]) -> Iterator[tuple[tuple[int, ...], PastReign]]:
    """A reign with no date goes with the one before it. Alone, it is today's champion."""
    if len(history) == 1 and not (history[0].date or history[0].date_text):
        yield (datetime.MAXYEAR,), history[0]
        return
    latest: tuple[int, ...] = ()
    for past in history:
        latest = max(latest, past.date_parts)
        yield latest, past
