"""Each belt's history, folded from title changes and the matches its champions won.

This works out who held a belt when. `champions` has a quick answer for the table.
"""

import datetime
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from django.utils import timezone

from league.belt_terms import NOTHING_SAID, BeltTerms
from league.cards.queries.catalogue import CardFace, Catalogue
from league.journal.queries.order import GameNight, Place, load_calendar, place
from league.models import Belt, BeltTerm, Campaign, Match, PastReign, Session
from league.prepared import Blank, Prepared
from league.sides import winner_first
from league.titles.queries.changes import BeltChange, load_changes_up_to
from league.titles.queries.past_reigns import load_past_reigns
from league.titles.queries.reigns import BEGINNING, Lineage, Reign
from league.titles.queries.retirements import load_retirements
from league.titles.queries.terms import load_terms

_END: Place = (datetime.date.max, 0, 0)
_UNMERGED = Prepared(lambda: Belt.live.filter(campaign=Blank("campaign"), merged_into=None).order_by("id"))
_DECIDED = Prepared(
    lambda: (
        Match.live.filter(campaign=Blank("campaign"))
        .exclude(winner="")
        .values_list("id", "winner", "red_id", "blue_id", "session_id", "position", "non_title")
    )
)


class Win(NamedTuple):
    """A match that had a winner, whose id follows merges."""

    place: Place
    match_id: int
    wrestler_id: int
    non_title: bool


def unmerged_belts(campaign: Campaign) -> list[Belt]:
    """The belts that have lineages of their own, in the order they were made."""
    return _UNMERGED.objects(campaign=campaign.pk)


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
    return extend_lineages(
        opening_lineages(belts, catalogue, nights),
        catalogue,
        nights,
        changes=load_changes_up_to(campaign, as_of),
        wins=_wins(campaign, catalogue, nights),
        as_of=as_of,
    )


def load_successions(campaign: Campaign, catalogue: Catalogue) -> dict[int, Lineage]:
    """Lineages by belt id, with no defences counted, for asking who held a belt when."""
    nights = load_calendar(campaign)
    opening = opening_lineages(unmerged_belts(campaign), catalogue, nights)
    changes = load_changes_up_to(campaign, None)
    lineages = extend_lineages(opening, catalogue, nights, changes=changes)
    return {lineage.belt.pk: lineage for lineage in lineages}


def opening_lineages(belts: list[Belt], catalogue: Catalogue, nights: list[GameNight]) -> list[Lineage]:
    """With the reigns from before Ringside, and the retirements as far as these nights.

    Play is added by `extend_lineages`, which also measures the last reign.
    """
    histories = load_past_reigns(catalogue, [belt.id for belt in belts])
    retirements = load_retirements(catalogue.campaign_id, nights, _RoundClock(nights).at)
    today = timezone.localdate()
    lineages = []
    for belt in belts:
        reigns = [_past_reign(past, catalogue) for past in histories[belt.id]]
        lineage = Lineage(belt, reigns, retirements[belt.id])
        _number(reigns, after=[])
        for reign, following in pairwise(reigns):
            _measure(lineage, reign, following, today)
        lineages.append(lineage)
    return lineages


def extend_lineages(
    lineages: list[Lineage],
    catalogue: Catalogue,
    nights: list[GameNight],
    *,
    changes: Sequence[BeltChange],
    wins: Sequence[Win] = (),
    as_of: Session | None = None,
) -> list[Lineage]:
    """With later changes and wins, given in the order of play. The old ones are left as they are.

    `nights` is the whole calendar so far.
    """
    clock, defences = _RoundClock(nights), _Defences(wins, catalogue)
    today = timezone.localdate()
    last_day = as_of.date if as_of else today
    now = Reign("vacated", None, "", last_day, "", began=_END, rounds_before=clock.total)
    extended = []
    for old in lineages:
        running = [replace(last, current=False) for last in old.reigns[-1:]]
        begun = _played_reigns(old, changes, catalogue, clock)
        _number(begun, after=old.reigns)
        lineage = replace(old, reigns=old.reigns[:-1] + running + begun)
        for reign, following in pairwise([*running, *begun, now]):
            _measure(lineage, reign, following, today)
            defences.add(lineage, reign, until=following.began)
        if lineage.reigns:
            lineage.reigns[-1].current = not lineage.retired_at(_END)
        extended.append(lineage)
    return extended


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
        stated_days=past.days,
        defences=past.defences,
        counted=past.counted,
        before_gap=past.before_gap,
    )


def _played_reigns(
    lineage: Lineage, changes: Sequence[BeltChange], catalogue: Catalogue, clock: _RoundClock
) -> list[Reign]:
    """The reigns and vacancies that those changes add to the lineage."""
    family = catalogue.belt_family(lineage.belt.pk)
    holder = lineage.reigns[-1].wrestler if lineage.reigns else None
    reigns = []
    for change in changes:
        if change.belt_id not in family:
            continue
        wrestler = catalogue.cards.get(change.wrestler_id or 0)
        if wrestler is holder:
            # A merge, a correction or a backdated session has made this no change at all.
            continue
        reign = Reign(
            how="awarded" if wrestler else "vacated",
            wrestler=wrestler,
            ring_name=change.ring_name,
            date=change.date,
            note=change.note,
            player=catalogue.players.get(change.player_id or 0),
            session_number=change.session_number,
            round_number=change.round_number,
            defences=0 if wrestler else None,
            began=place(change.date, change.session_number, change.position),
            rounds_before=clock.at(change.session_number, change.round_number),
        )
        if change.match_id:
            _add_match(reign, change, catalogue, holder)
        reigns.append(reign)
        holder = wrestler
    return reigns


def _add_match(reign: Reign, change: BeltChange, catalogue: Catalogue, holder: CardFace | None) -> None:
    """Fills in the match that began the reign. `holder` had the belt going into it."""
    red, blue = (change.red_id, change.red_name), (change.blue_id, change.blue_name)
    _, (loser_id, loser_name) = winner_first(change.winner, red, blue)
    reign.match_id = change.match_id
    reign.beat, reign.beat_name = catalogue.cards[loser_id], loser_name
    reign.event = catalogue.cards.get(change.event_id or 0)
    reign.event_name, reign.city = change.event_name, change.city
    if holder is None:
        reign.how = "won vacant"
    else:
        reign.how = "won" if holder is reign.beat else "ruling"


def _wins(campaign: Campaign, catalogue: Catalogue, nights: list[GameNight]) -> list[Win]:
    """Those of these nights."""
    dated = {night.id: (night.date, night.number) for night in nights}
    wins = []
    for pk, winner, red, blue, night_id, position, non_title in _DECIDED.rows(campaign=campaign.pk):
        if night_id in dated:
            winner_id, _ = winner_first(winner, red, blue)
            wins.append(Win((*dated[night_id], position), pk, catalogue.cards[winner_id].id, non_title))
    return sorted(wins)


def _number(reigns: list[Reign], *, after: list[Reign]) -> None:
    if not reigns:
        return
    times = Counter(reign.wrestler for reign in after if reign.number)
    number = times.total()
    for reign in reigns:
        if reign.wrestler and reign.counted:
            number += 1
            times[reign.wrestler] += 1
            reign.number, reign.own_number = number, times[reign.wrestler]


def _measure(lineage: Lineage, reign: Reign, following: Reign, today: datetime.date) -> None:
    """Sets the reign's days and rounds, whatever they were before."""
    reign.days = reign.stated_days
    if reign.days is None and reign.date and following.date and not reign.before_gap:
        # A mistyped year may put the next change in the future.
        reign.days = lineage.days_in_play(reign.date, min(following.date, today))
    if following.began != BEGINNING:
        played = lineage.rounds_in_play(reign.rounds_before, following.rounds_before)
        # Rounds from before Ringside are unknown, which is not the same as none.
        reign.rounds = played if played or reign.session_number is not None else None


class _Defences:
    """Finds each reign's defences among some wins."""

    def __init__(self, wins: Sequence[Win], catalogue: Catalogue) -> None:
        self._by_wrestler: dict[int, list[Place]] = defaultdict(list)
        for win in wins:
            self._by_wrestler[win.wrestler_id].append(win.place)
        self._terms: dict[Place, BeltTerms] = {}
        if non_title := {win.match_id: win.place for win in wins if win.non_title}:
            said = BeltTerm.live.filter(match__in=non_title)
            terms = load_terms(said, catalogue, non_title=non_title)
            self._terms = {at: terms[pk] for pk, at in non_title.items()}

    def add(self, lineage: Lineage, reign: Reign, *, until: Place) -> None:
        """Adds them to those that the reign has already."""
        won = self._by_wrestler[reign.wrestler.id] if reign.wrestler else []
        defended_at = []
        for at in won[bisect_right(won, reign.began) : bisect_left(won, until)]:
            at_stake = self._terms.get(at, NOTHING_SAID).at_stake(lineage.belt.pk)
            if at_stake and not lineage.retired_at(at):
                defended_at.append(at)
        if defended_at:
            reign.defended_at = reign.defended_at + defended_at
            reign.more_defences |= reign.defences is None
            reign.defences = (reign.defences or 0) + len(defended_at)
