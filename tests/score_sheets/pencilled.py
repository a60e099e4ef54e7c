"""A campaign played at random, with notes of its matches and belts that are kept without reading the records."""

import datetime
from dataclasses import dataclass, field
from random import Random

from league.cards.queries.decks import WRESTLERS
from league.corrections.actions.catching_up import Champion, catch_up
from league.corrections.actions.merging import merge
from league.corrections.actions.nights import redate_night, void_night
from league.models import Session
from tests.cast import FIRST_NIGHT, Group
from tests.corrections import corrector

BELTS = ("World", "TV")
# Uneven, so that streaks and long reigns come up.
STRENGTHS = {"Rex": 5, "Ox": 3, "Kid": 1, "Doc": 1, "Mags": 1}


@dataclass(eq=False)
class Line:
    """A match or, with no loser, belts being awarded. With no winner either, they are vacated."""

    session: int
    winner: str | None
    loser: str | None = None
    belts: list[str] = field(default_factory=list)
    no_contest: bool = False
    entry: object = None


class Pencilled:
    def __init__(self, seed, *, caught_up=False):
        self.dice, self.caught_up = Random(seed), caught_up
        self.group = Group.with_cast(f"Seed {seed}")
        self.wrestlers, self.dates, self.notes, self.tonight = list(STRENGTHS), {}, [], 0
        if caught_up:
            catch_up(self.group.stamp(), champions=[Champion("World", "Kid")])
            self.notes.append(Line(0, "Kid", belts=["World"]))

    def play(self, nights, turns):
        """Stops after each thing that it does, with a session being played."""
        for night in range(nights):
            self._start()
            yield
            for _ in range(turns):
                rarer = [self._award, self._undone_match, self._correct, self._correct]
                self.dice.choice(rarer if self.dice.random() < 0.3 else [self._match])()
                yield
            if night:
                [self._merge, self._redate, self._void_a_night][min(night, 3) - 1]()
                yield
            self._end()

    def lines(self, *, up_to=None):
        """In the order of play, as far as the end of that session."""

        def place(number):
            return self.dates.get(number, datetime.date.min), number

        notes = (line for line in self.notes if up_to is None or place(line.session) <= place(up_to))
        return sorted(notes, key=lambda line: place(line.session))

    def holder(self, belt, lines):
        return next((line.winner for line in reversed(lines) if belt in line.belts), None)

    def _day(self):
        return FIRST_NIGHT + datetime.timedelta(days=self.dice.randint(0, 30))

    def _start(self):
        date = self._day() if self.dice.random() < 0.3 else max(self.dates.values(), default=FIRST_NIGHT)
        self._seat(date)
        self.dates[self.tonight] = date
        self.group.next_round()

    def _seat(self, date):
        self.tonight = self.group.start("Ana", "Bo", date=date).number
        self.group.draft(Ana=self.wrestlers[:2], Bo=self.wrestlers[2:])

    def _record(self, winner, loser, **details):
        return self.group.match(winner, loser, **details)

    def _end(self):
        self.group.end()

    def _pair(self):
        one, other = self.dice.sample(self.wrestlers, 2)
        # Two who have met could not be merged.
        if {one, other} == {"Doc", "Mags"}:
            return self._pair()
        wins = self.dice.random() < STRENGTHS[one] / (STRENGTHS[one] + STRENGTHS[other])
        return (one, other) if wins else (other, one)

    def _match(self):
        (winner, loser), no_contest = self._pair(), self.dice.random() < 0.12
        holders = {belt: self.holder(belt, self.lines(up_to=self.tonight)) for belt in BELTS}
        taken = [
            b for b in BELTS if holders[b] in (loser, None) and self.dice.random() < 0.7 and not no_contest
        ]
        entry = self._record(
            winner,
            loser,
            no_contest=no_contest,
            stakes=[belt for belt in taken if holders[belt] is None],
            declines=[belt for belt in BELTS if holders[belt] == loser and belt not in taken],
        )
        self.notes.append(Line(self.tonight, winner, loser, taken, no_contest, entry))

    def _undone_match(self):
        self._match()
        self.group.undo(self.notes.pop().entry)

    def _award(self):
        belt, to = self.dice.choice(BELTS), self.dice.choice([None, *self.wrestlers])
        if to != self.holder(belt, self.lines(up_to=self.tonight)):
            self.group.award(belt, to) if to else self.group.vacate(belt)
            self.notes.append(Line(self.tonight, to, belts=[belt]))

    def _correct(self):
        """Voids a match of any night, or gives it to its loser with no belt."""
        if not (matches := [line for line in self.notes if line.entry]):
            return
        line = self.dice.choice(matches)
        if self.dice.random() < 0.4:
            correction = corrector.voiding(line.entry)
            self.notes.remove(line)
        else:
            line.winner, line.loser, line.belts, line.no_contest = line.loser, line.winner, [], False
            no_belts = dict.fromkeys(BELTS, False)
            correction = corrector.amendment(line.entry, line.winner, line.loser, belts=no_belts)
        corrector.correct(self.group, correction, "keep")
        line.entry = None

    def _merge(self):
        mags, doc = (WRESTLERS.find(self.group.campaign, name) for name in ("Mags", "Doc"))
        merge(self.group.stamp(), duplicate=mags, into=doc)
        self.wrestlers.remove("Mags")
        for line in self.notes:
            if "Mags" in (names := (line.winner, line.loser)):
                # A correction would know them by their old name.
                line.entry = None
                line.winner, line.loser = ("Doc" if name == "Mags" else name for name in names)

    def _session(self, number):
        return Session.live.get(campaign=self.group.campaign, number=number)

    def _redate(self):
        number, date = self.dice.choice(list(self.dates)), self._day()
        if date != self.dates[number]:
            redate_night(self.group.stamp(), session=self._session(number), date=date)
            self.dates[number] = date

    def _void_a_night(self):
        number = self.dice.choice([number for number in self.dates if number != self.tonight])
        corrector.change_the_past(self.group, void_night, session=self._session(number), later="keep")
        del self.dates[number]
        self.notes = [line for line in self.notes if line.session != number]
