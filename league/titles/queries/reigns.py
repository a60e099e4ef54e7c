"""Reigns, and the lineage that they make up. `lineage` reads them from the records."""

import datetime
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from operator import attrgetter
from typing import Literal

from league.cards.queries.catalogue import CardFace, Person
from league.journal.queries.order import GameNight, Place
from league.models import Belt, Session
from league.phrases import counted_at_least, ordinal
from league.titles.queries.retirements import Retirement

# "ruling": won in a match from someone who, as the records now stand, did not hold the belt.
How = Literal["past", "awarded", "won", "won vacant", "ruling", "vacated"]

BEGINNING: Place = (datetime.date.min, -1, 0)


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
    began: Place = BEGINNING
    rounds_before: int = 0
    defended_at: list[Place] = field(default_factory=list)
    # False where its source leaves it unnumbered. It is then in no count or total.
    counted: bool = True
    # Those from before Ringside are not known, so `defences` is only the least that there were.
    more_defences: bool = False
    # What came next is unrecorded, so the next date is not its end.
    before_gap: bool = False
    # By an imported history, which is believed over its dates.
    stated_days: int | None = None

    @property
    def defences_shown(self) -> str:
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
    defences: int | None
    # The figure leaves out a part that is not known.
    more_days: bool
    more_defences: bool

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
        return _at_least(self.defences, more=self.more_defences)


def _at_least(number: int | None, *, more: bool) -> str:
    if number is None:
        return ""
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

    def changes_in(self, night: GameNight) -> Iterator[tuple[Reign | None, Reign]]:
        """For each reign or vacancy that began in the session: the one before it, and itself."""
        key = (night.date, night.number)
        first = bisect_left(self.reigns, key, key=_night_begun)
        for index in range(first, bisect_right(self.reigns, key, key=_night_begun)):
            yield self.reigns[index - 1] if index else None, self.reigns[index]

    def at_end_of(self, session: Session) -> Reign | None:
        """The reign or vacancy running as play ended, with the whole reign's figures."""
        begun = bisect_right(self.reigns, (session.date, session.number), key=_night_begun)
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


def _night_begun(reign: Reign) -> tuple[datetime.date, int]:
    return reign.began[:2]


def _total(wrestler: CardFace, reigns: list[Reign]) -> ChampionTotal:
    defences = [reign.defences for reign in reigns]
    return ChampionTotal(
        wrestler=wrestler,
        reigns=len(reigns),
        days=_sum_known(reign.days for reign in reigns),
        rounds=_sum_known(reign.rounds for reign in reigns),
        defences=_sum_known(defences),
        more_days=any(reign.days is None for reign in reigns),
        more_defences=None in defences or any(reign.more_defences for reign in reigns),
    )


def _length(total: ChampionTotal) -> tuple[int, int, int, int]:
    return total.days or 0, total.rounds or 0, total.defences or 0, total.reigns


def _sum_known(figures: Iterable[int | None]) -> int | None:
    known = [figure for figure in figures if figure is not None]
    return sum(known) if known else None
