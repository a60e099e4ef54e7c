"""Each belt's history, folded from title changes and the matches its champions won.

This works out who held a belt when. `champions` has a quick answer for the table.
"""

import datetime
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Mapping
from itertools import pairwise
from typing import Any

from django.utils import timezone

from league.belt_terms import BeltTerms
from league.cards.queries.catalogue import CardFace, Catalogue
from league.journal.queries.order import GameNight, Place, load_calendar, place, up_to
from league.models import PLAY_ORDER, Belt, BeltTerm, Campaign, Match, PastReign, Session, TitleChange
from league.sides import winner_first
from league.titles.queries.past_reigns import load_past_reigns
from league.titles.queries.reigns import BEGINNING, Lineage, Reign
from league.titles.queries.retirements import load_retirements
from league.titles.queries.terms import load_terms

_END: Place = (datetime.date.max, 0, 0)


def unmerged_belts(campaign: Campaign) -> list[Belt]:
    """The belts that have lineages of their own, in the order they were made."""
    return list(Belt.live.filter(campaign=campaign, merged_into=None).order_by("id"))


def load_lineages(
    campaign: Campaign,
    catalogue: Catalogue,
    *,
    belt: Belt | None = None,
    as_of: Session | None = None,
) -> list[Lineage]:
    """Every belt's lineage, or one's. `as_of` gives them at the end of that session."""
    nights = load_calendar(campaign, as_of)
    belts = [each for each in unmerged_belts(campaign) if belt in (None, each)]
    wins = _wins(campaign, catalogue, nights, as_of)
    return fold_lineages(belts, catalogue, nights, wins, as_of)


def load_successions(campaign: Campaign, catalogue: Catalogue) -> dict[int, Lineage]:
    """Lineages by belt id, with no defences counted, for asking who held a belt when."""
    belts, nights = unmerged_belts(campaign), load_calendar(campaign)
    lineages = fold_lineages(belts, catalogue, nights, wins={}, as_of=None)
    return {lineage.belt.pk: lineage for lineage in lineages}


def fold_lineages(
    belts: list[Belt],
    catalogue: Catalogue,
    nights: list[GameNight],
    wins: dict[int, list[Place]],
    as_of: Session | None,
) -> list[Lineage]:
    """Lineages from matches already read. `wins` has each wrestler's, in order."""
    reigns: dict[int, list[Reign]] = {}
    histories = load_past_reigns(catalogue, [belt.id for belt in belts])
    for belt_id, history in histories.items():
        line = [_past_reign(past, catalogue) for past in history]
        # Belts that were merged share one list.
        reigns |= dict.fromkeys(catalogue.belt_family(belt_id), line)
    clock = _RoundClock(nights)
    _add_played_reigns(reigns, catalogue, clock, as_of)
    today = as_of.date if as_of else timezone.localdate()
    retirements = load_retirements(belts, nights, clock.at)
    lineages = [Lineage(belt, reigns[belt.id], retirements[belt.id]) for belt in belts]
    non_title = _non_title_matches(catalogue, nights) if wins else {}
    for lineage in lineages:
        _number(lineage.reigns)
        no_defence = {at for at, terms in non_title.items() if not terms.at_stake(lineage.belt.pk)}
        _measure(lineage, wins, no_defence, today, clock.total)
    return lineages


class _RoundClock:
    """Counts rounds from the start of the campaign."""

    def __init__(self, nights: list[GameNight]) -> None:
        self.total = 0
        self._spans: dict[int | None, tuple[int, int]] = {None: (0, 0)}
        for night in nights:
            self._spans[night.number] = (self.total, night.rounds)
            self.total += night.rounds

    def at(self, session_number: int | None, round_number: int | None) -> int:
        before, played = self._spans[session_number]
        return before + (played if round_number is None else round_number)


def _past_reign(past: PastReign, catalogue: Catalogue) -> Reign:
    return Reign(
        how="past" if past.wrestler_id else "vacated",
        wrestler=catalogue.cards[past.wrestler_id] if past.wrestler_id else None,
        ring_name=past.ring_name,
        date=past.date,
        date_text=past.date_text,
        note=past.note,
        event_name=past.event_name,
        city=past.city,
        days=past.days,
        defences=past.defences,
        counted=past.counted,
        before_gap=past.before_gap,
    )


def _add_played_reigns(
    reigns: dict[int, list[Reign]], catalogue: Catalogue, clock: _RoundClock, as_of: Session | None
) -> None:
    changes = TitleChange.live.filter(up_to(as_of), belt__in=reigns).order_by(*PLAY_ORDER)
    who = ("belt_id", "wrestler_id", "ring_name", "player_id", "note")
    when = ("session__date", "session__number", "round__number", "position")
    where = ("match_id", "match__event_id", "match__event_name", "match__city")
    corners = ("match__red_id", "match__red_name", "match__blue_id", "match__blue_name")
    for change in changes.values(*who, *when, *where, *corners, "match__winner"):
        line = reigns[change["belt_id"]]
        holder = line[-1].wrestler if line else None
        wrestler = catalogue.cards.get(change["wrestler_id"])
        if wrestler is holder:
            # A merge, a correction or a backdated session has made this no change at all.
            continue
        reign = Reign(
            how="awarded" if wrestler else "vacated",
            wrestler=wrestler,
            ring_name=change["ring_name"],
            date=change["session__date"],
            note=change["note"],
            player=catalogue.players.get(change["player_id"]),
            session_number=change["session__number"],
            round_number=change["round__number"],
            defences=0 if wrestler else None,
            began=place(change["session__date"], change["session__number"], change["position"]),
            rounds_before=clock.at(change["session__number"], change["round__number"]),
        )
        if change["match_id"]:
            _add_match(reign, change, catalogue, holder)
        line.append(reign)


def _add_match(
    reign: Reign,
    change: Mapping[str, Any],
    catalogue: Catalogue,
    holder: CardFace | None,
) -> None:
    """Fills in the match that began the reign. `holder` had the belt going into it."""
    red = change["match__red_id"], change["match__red_name"]
    blue = change["match__blue_id"], change["match__blue_name"]
    _, (loser_id, loser_name) = winner_first(change["match__winner"], red, blue)
    reign.match_id = change["match_id"]
    reign.beat, reign.beat_name = catalogue.cards[loser_id], loser_name
    reign.event = catalogue.cards.get(change["match__event_id"])
    reign.event_name, reign.city = change["match__event_name"], change["match__city"]
    if holder is None:
        reign.how = "won vacant"
    else:
        reign.how = "won" if holder is reign.beat else "ruling"


def _wins(
    campaign: Campaign, catalogue: Catalogue, nights: list[GameNight], as_of: Session | None
) -> dict[int, list[Place]]:
    matches = Match.live.filter(up_to(as_of), campaign=campaign).exclude(winner="")
    dated = {night.id: (night.date, night.number) for night in nights}
    wins: dict[int, list[Place]] = defaultdict(list)
    columns = ("winner", "red_id", "blue_id", "session_id", "position")
    for winner, red, blue, night_id, position in matches.values_list(*columns):
        winner_id, _ = winner_first(winner, red, blue)
        wins[catalogue.cards[winner_id].id].append((*dated[night_id], position))
    for places in wins.values():
        places.sort()
    return wins


def _non_title_matches(catalogue: Catalogue, nights: list[GameNight]) -> dict[Place, BeltTerms]:
    matches = Match.live.filter(campaign=catalogue.campaign_id, non_title=True)
    dated = {night.id: (night.date, night.number) for night in nights}
    places = {}
    for pk, night_id, position in matches.values_list("pk", "session_id", "position"):
        if night_id in dated:
            places[pk] = (*dated[night_id], position)
    if not places:
        return {}
    terms = load_terms(BeltTerm.live.filter(match__in=matches), catalogue, non_title=places)
    return {at: terms[pk] for pk, at in places.items()}


def _number(line: list[Reign]) -> None:
    times: Counter[int] = Counter()
    number = 0
    for reign in line:
        if reign.wrestler and reign.counted:
            number += 1
            times[reign.wrestler.id] += 1
            reign.number, reign.own_number = number, times[reign.wrestler.id]


def _measure(
    lineage: Lineage, wins: dict[int, list[Place]], no_defence: set[Place], today: datetime.date, rounds: int
) -> None:
    if not (line := lineage.reigns):
        return
    real_today = timezone.localdate()
    line[-1].current = not lineage.retired_at(_END)
    now = Reign("vacated", None, "", today, "", began=_END, rounds_before=rounds)
    for reign, following in pairwise([*line, now]):
        if reign.days is None and reign.date and following.date and not reign.before_gap:
            # A mistyped year may put the next change in the future.
            reign.days = lineage.days_in_play(reign.date, min(following.date, real_today))
        if following.began == BEGINNING:
            continue
        played = lineage.rounds_in_play(reign.rounds_before, following.rounds_before)
        # Rounds from before Ringside are unknown, which is not the same as none.
        reign.rounds = played if played or reign.session_number is not None else None
        if reign.wrestler:
            won = wins.get(reign.wrestler.id, [])
            won = won[bisect_right(won, reign.began) : bisect_left(won, following.began)]
            reign.defended_at = [at for at in won if at not in no_defence and not lineage.retired_at(at)]
            if reign.defended_at:
                reign.more_defences = reign.defences is None
                reign.defences = (reign.defences or 0) + len(reign.defended_at)
