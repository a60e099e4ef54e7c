"""The reigns from before the group used Ringside, with merged belts' histories joined."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from league.cards.queries.catalogue import CardFace, Catalogue
from league.models import PLAY_ORDER, PastReign, TitleChange


def load_past_reigns(catalogue: Catalogue, belt_ids: Iterable[int]) -> dict[int, list[PastReign]]:
    """Each belt's past reigns, oldest first, with those of the belts merged into it."""
    families = [catalogue.belt_family(belt_id) for belt_id in belt_ids]
    members = []
    for family in families:
        members += family
    stored: dict[int, list[PastReign]] = defaultdict(list)
    for past in PastReign.live.filter(belt__in=members).order_by("order"):
        stored[past.belt_id].append(past)
    histories = {}
    for belt_id, *merged in families:
        history = stored[belt_id]
        for member in merged:
            history = _interleaved(history, stored[member], catalogue)
        histories[belt_id] = history
    return histories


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


def before_play(history: list[PastReign], catalogue: Catalogue) -> int:
    """How many of a history's reigns come before those that the sessions record already.

    A reign with its full date is known by that. Without one, the rest of the history has to agree too.
    """
    family = catalogue.belt_family(history[0].belt.pk or 0)
    changes = TitleChange.live.filter(belt__in=family).exclude(session=None)
    played: list[tuple[int | None, datetime.date]] = []
    for wrestler_id, date in changes.order_by(*PLAY_ORDER).values_list("wrestler_id", "session__date"):
        champion = catalogue.cards[wrestler_id].id if wrestler_id else None
        if not played or played[-1][0] != champion:
            played.append((champion, date))
    for index, reign in enumerate(history):
        if reign.date and any(_is_reign(reign, *one) for one in played):
            return index
        # The first that was played may be an award to the champion of the time.
        for start in (0, 1):
            pairs = list(zip(history[index:], played[start:], strict=False))
            if len(pairs) > 1 and all(_is_reign(told, *one) for told, one in pairs):
                return index
    return len(history)


def _is_reign(told: PastReign, champion_id: int | None, date: datetime.date) -> bool:
    """A wrestler who is not saved yet has no id, and is not a vacancy."""
    told_id = (told.wrestler.pk or 0) if told.wrestler else None
    return told_id == champion_id and told.could_begin_on(date)
