"""Each belt's history, folded from title changes and the matches its champions won.

This works out who held a belt when. `champions` has a quick answer for the table.
"""

import datetime
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from itertools import pairwise
from operator import attrgetter
from typing import Any, Literal

from django.utils import timezone

from league.belt_terms import BeltTerms
from league.cards.queries.catalogue import CardFace, Catalogue, Person
from league.journal.queries.order import GameNight, Place, load_calendar, place, up_to
from league.models import PLAY_ORDER, Belt, BeltTerm, Campaign, Match, PastReign, Session, TitleChange
from league.phrases import counted_at_least, ordinal
from league.sides import winner_first
from league.titles.queries.past_reigns import load_past_reigns
from league.titles.queries.retirements import Retirement, load_retirements
from league.titles.queries.terms import load_terms

# "ruling": won in a match from someone who, as the records now stand, did not hold the belt.
How = Literal["past", "awarded", "won", "won vacant", "ruling", "vacated"]

_BEGINNING: Place = (datetime.date.min, -1, 0)
_END: Place = (datetime.date.max, 0, 0)


@dataclass(slots=True)
class Reign:
    """A reign or, with no wrestler, a vacancy."""

    how: How
    wrestler: CardFace | None
    ring_name: str
    date: datetime.date | None
    note: str
    event: CardFace | None = None
    event_name: str = ""
    city: str = ""
    date_text: str = ""
    player: Person | None = None
    beat: CardFace | None = None
    beat_name: str = ""
    match_id: int | None = None
    session_number: int | None = None
    round_number: int | None = None
    number: int | None = None
    own_number: int | None = None
    days: int | None = None
    rounds: int | None = None
    defences: int | None = None
    # Still running: the latest, of a belt that has not been retired.
    current: bool = False
    began: Place = _BEGINNING
    rounds_before: int = 0
    defended_at: list[Place] = field(default_factory=list)
    # False where its source leaves it unnumbered. It is then in no count or total.
    counted: bool = True
    # Those from before Ringside are not known, so `defences` is only the least that there were.
    more_defences: bool = False
    # What came next is unrecorded, so the next date is not its end.
    before_gap: bool = False

    @property
    def defences_shown(self) -> str:
        if self.defences is None:
            return ""
        return _at_least(self.defences, more=self.more_defences)

    @property
    def defences_told(self) -> str:
        return counted_at_least(self.defences or 0, "defence", more=self.more_defences)

    @property
    def which(self) -> str:
        """`Second reign`."""
        if not self.own_number:
            return "Unnumbered reign"
        return f"{ordinal(self.own_number).capitalize()} reign"

    def defences_in(self, session_number: int) -> int:
        return sum(number == session_number for _, number, _ in self.defended_at)

    def began_after(self, session_number: int) -> bool:
        """Between that session's end and the start of the next."""
        return self.session_number == session_number and self.round_number is None


@dataclass(frozen=True)
class ChampionTotal:
    wrestler: CardFace
    reigns: int
    days: int | None
    rounds: int | None
    defences: int
    defences_known: bool
    # The figure leaves out a part that is not known.
    more_days: bool = False
    more_defences: bool = False

    @property
    def whole_days(self) -> int | None:
        return None if self.more_days else self.days

    @property
    def whole_defences(self) -> int | None:
        return None if self.more_defences else self.defences

    @property
    def days_shown(self) -> str:
        if self.days is None:
            return ""
        return f"{self.days}+" if self.more_days else str(self.days or "<1")

    @property
    def defences_shown(self) -> str:
        if not self.defences_known:
            return ""
        return _at_least(self.defences, more=self.more_defences)


def _at_least(number: int, *, more: bool) -> str:
    return f"{number}+" if more else str(number)


@dataclass(frozen=True)
class Lineage:
    belt: Belt
    reigns: list[Reign]
    retirements: list[Retirement] = field(default_factory=list)

    @property
    def current(self) -> Reign | None:
        """The champion's reign or, for a retired belt, its last champion's."""
        return self.reigns[-1] if self.reigns and self.reigns[-1].wrestler else None

    @property
    def reign_count(self) -> int:
        return sum(reign.wrestler is not None and reign.counted for reign in self.reigns)

    def held_by(self, wrestler: CardFace) -> bool:
        reign = self.current
        return reign is not None and reign.current and reign.wrestler is wrestler

    def retired_at(self, moment: Place) -> bool:
        return any(spell.covers(moment) for spell in self.retirements)

    def days_in_play(self, start: datetime.date, end: datetime.date) -> int:
        """The days between the two on which the belt was not retired."""
        idle = sum(spell.days_within(start, end) for spell in self.retirements)
        return max((end - start).days - idle, 0)

    def rounds_in_play(self, start: int, end: int) -> int:
        """The rounds between the two in which the belt was not retired."""
        idle = sum(spell.rounds_within(start, end) for spell in self.retirements)
        return end - start - idle

    def holder_before(self, moment: Place) -> CardFace | None:
        """Going into whatever happened at that place."""
        return self._last_holder(bisect_left(self.reigns, moment, key=attrgetter("began")))

    def holder_after(self, moment: Place) -> CardFace | None:
        return self._last_holder(bisect_right(self.reigns, moment, key=attrgetter("began")))

    def _last_holder(self, reigns_begun: int) -> CardFace | None:
        return self.reigns[reigns_begun - 1].wrestler if reigns_begun else None

    def at_end_of(self, session: Session) -> Reign | None:
        """The reign or vacancy running as play ended, with the whole reign's figures."""
        night = (session.date, session.number)
        begun = bisect_right(self.reigns, night, key=lambda reign: reign.began[:2])
        while session.ended and begun and self.reigns[begun - 1].began_after(session.number):
            begun -= 1
        return self.reigns[begun - 1] if begun else None

    def totals(self) -> list[ChampionTotal]:
        """Each champion's reigns added up, the longest in all first."""
        by_wrestler = defaultdict(list)
        for reign in self.reigns:
            if reign.wrestler and reign.counted:
                by_wrestler[reign.wrestler].append(reign)
        totals = [_total(wrestler, reigns) for wrestler, reigns in by_wrestler.items()]
        return sorted(totals, key=_length, reverse=True)


def _total(wrestler: CardFace, reigns: list[Reign]) -> ChampionTotal:
    defences = [reign.defences for reign in reigns]
    return ChampionTotal(
        wrestler=wrestler,
        reigns=len(reigns),
        days=_sum_known(reign.days for reign in reigns),
        rounds=_sum_known(reign.rounds for reign in reigns),
        defences=_sum_known(defences) or 0,
        defences_known=_sum_known(defences) is not None,
        more_days=any(reign.days is None for reign in reigns),
        more_defences=None in defences or any(reign.more_defences for reign in reigns),
    )


def _length(total: ChampionTotal) -> tuple[int, int, int, int]:
    return total.days or 0, total.rounds or 0, total.defences, total.reigns


def _sum_known(figures: Iterable[int | None]) -> int | None:
    known = [figure for figure in figures if figure is not None]
    return sum(known) if known else None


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
        if following.began == _BEGINNING:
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
