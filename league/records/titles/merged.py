"""Belts that were merged: one history out of several."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Iterable

from league.models import PastReign
from league.records.cards.box import Box


def load_past_reigns(box: Box, belt_ids: Iterable[int]) -> dict[int, list[PastReign]]:
    """Each belt's reigns from before Ringside, oldest first, with those of the belts merged into it."""
    families = {belt_id: box.belt_family(belt_id) for belt_id in belt_ids}
    stored: dict[int, list[PastReign]] = defaultdict(list)
    members = [pk for family in families.values() for pk in family]
    for past in PastReign.live.filter(belt__in=members).order_by("order"):
        stored[past.belt_id].append(past)
    histories = {}
    for belt_id, family in families.items():
        histories[belt_id] = stored[belt_id]
        for member in family[1:]:
            histories[belt_id] = _interleaved(histories[belt_id], stored[member], box)
    return histories


def _interleaved(ours: list[PastReign], theirs: list[PastReign], box: Box) -> list[PastReign]:
    """By date, each in its own order. A reign that both have is told once, and ours has the last word."""

    def told(past: PastReign) -> tuple[object, ...]:
        return box.cards.get(past.wrestler_id or 0), past.date, past.date_text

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
