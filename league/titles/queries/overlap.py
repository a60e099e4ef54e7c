"""Where an imported history runs on into what the sessions record, whichever was entered first."""

import datetime
from collections.abc import Iterator
from typing import Any

from django.db.models import QuerySet

from league.belt_terms import NOTHING_SAID
from league.cards.queries.catalogue import Catalogue
from league.models import PLAY_ORDER, BeltTerm, Match, PastReign, Session, TitleChange
from league.prepared import Blank, Prepared
from league.sides import winner_first
from league.titles.queries.past_reigns import load_past_reigns
from league.titles.queries.terms import holder_in_match, load_terms

# A champion's id, or None for a vacancy, and the day on which the reign began.
_Start = tuple[int | None, datetime.date]


def _belts_with_reigns_on_a_night() -> QuerySet[PastReign, Any]:
    dates = Session.live.filter(campaign=Blank("campaign")).values("date")
    reigns = PastReign.live.filter(campaign=Blank("campaign"), date__in=dates, from_catch_up=False)
    return reigns.values_list("belt_id")


_ON_A_NIGHT = Prepared(_belts_with_reigns_on_a_night)


def overlapping_reigns(catalogue: Catalogue) -> dict[int, list[PastReign]]:
    """By belt id, the stored past reigns from the first that the sessions record too."""
    belt_ids = {catalogue.belt_id(pk) for (pk,) in _ON_A_NIGHT.rows(campaign=catalogue.campaign_id)}
    found = {}
    for belt_id, history in load_past_reigns(catalogue, belt_ids).items():
        imported = [reign for reign in history if not reign.from_catch_up]
        if imported and (played := imported[before_play(imported, catalogue) :]):
            found[belt_id] = played
    return found


def before_play(history: list[PastReign], catalogue: Catalogue) -> int:
    """How many of a history's reigns come before those that the sessions record already.

    A reign with its full date is known by that. Without one, the rest of the history has to agree too.
    """
    belt_id = catalogue.belt_id(history[0].belt.pk or 0)
    changes = TitleChange.live.filter(belt__in=catalogue.belt_family(belt_id)).exclude(session=None)
    played: list[_Start] = []
    for wrestler_id, date in changes.order_by(*PLAY_ORDER).values_list("wrestler_id", "session__date"):
        champion = catalogue.cards[wrestler_id].id if wrestler_id else None
        if not played or played[-1][0] != champion:
            played.append((champion, date))
    known = {*played, *_won_in_matches(history, belt_id, catalogue)}
    champions = [_champion_id(reign, catalogue) for reign in history]

    def agrees(index: int, start: _Start) -> bool:
        return champions[index] == start[0] and history[index].could_begin_on(start[1])

    for index, reign in enumerate(history):
        if (champions[index], reign.date) in known:
            return index
        # The first that was played may be an award to the champion of the time.
        for first in (0, 1):
            pairs = list(zip(range(index, len(history)), played[first:], strict=False))
            if len(pairs) > 1 and all(agrees(*pair) for pair in pairs):
                return index
    return len(history)


def _won_in_matches(history: list[PastReign], belt_id: int, catalogue: Catalogue) -> Iterator[_Start]:
    """The reigns that a match of their day was said to begin, or would if the history stopped there."""
    dates = [reign.date for reign in history if reign.date]
    if not dates:
        return
    in_time = {"campaign": catalogue.campaign_id, "session__date__range": (min(dates), max(dates))}
    matches = Match.live.filter(**in_time).exclude(winner="")
    non_title = list(matches.filter(non_title=True).values_list("pk", flat=True))
    said = load_terms(BeltTerm.live.filter(**in_time), catalogue, non_title=non_title)
    champions = [_champion_id(reign, catalogue) for reign in history]
    starts = zip(champions, (reign.date for reign in history), strict=True)
    deposed = dict(zip(starts, [None, *champions], strict=False))
    for pk, date, side, *corners in matches.values_list("pk", "session__date", "winner", "red", "blue"):
        winner, loser = winner_first(side, *(catalogue.cards[card_id] for card_id in corners))
        # A champion who is not saved yet has wrestled nobody.
        if (before := deposed.get((winner.id, date), 0)) != 0:
            holder = holder_in_match(catalogue.cards[before] if before else None, winner, loser)
            terms = said.get(pk, NOTHING_SAID)
            if belt_id in terms.named or terms.moves(belt_id, holder):
                yield winner.id, date


def _champion_id(reign: PastReign, catalogue: Catalogue) -> int | None:
    """0 for a wrestler who is not saved yet, to tell them from a vacancy."""
    if reign.wrestler_id:
        return catalogue.cards[reign.wrestler_id].id
    return 0 if reign.wrestler else None
