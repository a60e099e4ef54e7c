"""One match between computer players: the dice, and the effects that they choose to use."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from random import Random

from league.matches.proposals.reading import read_match
from league.matches.proposals.report import CornerReport, MatchReport
from league.rules.effects.setting import Pick
from league.rules.effects.vocabulary import CASH_ACTIONS, Stage
from league.rules.odds import to_reroll
from league.sides import SIDES, winner_first
from league.table.queries.proposed import EffectLine, Roll
from league.table.queries.table import Table

# The others call for a choice or another entry.
_USABLE = {"gain_home", "dice", "reroll", "add", "win_ties", "win_instead", "reroll_purse", *CASH_ACTIONS}


class ComputerMatch:
    """Fills in a report that so far has only its cards."""

    def __init__(self, table: Table, report: MatchReport, luck: Random) -> None:
        self._table, self._luck = table, luck
        self.report = report
        self._reading = read_match(table, report)

    def fight(self) -> str:
        """Returns the winner's side, which is blank for a no contest."""
        self._use(lambda line: line.offered_at <= Stage.DICE and self._luck.random() < 0.6)
        allowance = self._reading.resolution.state.allowance
        rolls = {side: self._roll(allowance(side).dice) for side in SIDES}
        self._change(lambda side, corner: replace(corner, roll=rolls[side], first_faces=rolls[side].faces))
        for side, corner in self._reading.resolution.state.corners.items():
            for which in corner.rerolls:
                self._reroll(side, "roll", which)
        for stage in (Stage.REROLL, Stage.ADD, Stage.TIES):
            self._fight_back(stage)
        while self._reading.resolution.needs_tiebreak:
            self._change(lambda _, corner: replace(corner, tiebreak=(*corner.tiebreak, self._die())))
        self._fight_back(Stage.DECISION)
        return self._reading.resolution.winner or ""

    def collect(self) -> None:
        event, found = self.report.event, self._reading.resolution
        if event and found.winner:
            dice = dict(
                zip(winner_first(found.winner, *SIDES), (event.winner_dice, event.loser_dice), strict=True)
            )
            self._change(
                lambda side, corner: replace(corner, purse=self._roll(n) if (n := dice[side]) else None)
            )
            for side, corner in found.state.corners.items():
                for which in corner.purse_rerolls:
                    self._reroll(side, "purse", which)
        self._use(lambda line: line.offered_at >= Stage.PURSE)

    def play_plots(self) -> None:
        """Every one that is held, whatever it does."""
        for line in self._reading.lines:
            if line.part.plot:
                self._switch_on(line)

    def _fight_back(self, stage: Stage) -> None:
        self._use(lambda line: line.offered_at == stage and self._reading.resolution.winner != line.side)

    def _use(self, wanted: Callable[[EffectLine], bool]) -> None:
        for key in [line.key for line in self._offers()]:
            # Using one may have closed another.
            line = next((line for line in self._offers() if line.key == key), None)
            if line and wanted(line):
                self._switch_on(line)
                for kind, which, sides in line.actions:
                    for side in sides if kind.startswith("reroll") else ():
                        self._reroll(side, "roll" if kind == "reroll" else "purse", which)

    def _offers(self) -> Iterator[EffectLine]:
        for line in self._reading.lines:
            simple = line.needs <= {"die"} and all(kind in _USABLE for kind, _, _ in line.actions)
            affordable = not line.cost or (line.player and line.player.cash >= line.cost)
            if line.status == "open" and simple and affordable:
                yield line

    def _switch_on(self, line: EffectLine) -> None:
        play = self.report.effects
        assert play
        on = {**play.choices.on, line.key: Pick(die=self._die() if line.needs else None)}
        self._read(replace(self.report, effects=replace(play, choices=replace(play.choices, on=on))))

    def _reroll(self, side: str, dice: str, which: str) -> None:
        corner = getattr(self.report, side)
        if roll := getattr(corner, dice):
            again = to_reroll(roll.faces, "one" if which == "any" else which)
            faces = [self._die() if place in again else face for place, face in enumerate(roll.faces)]
            self._read(replace(self.report, **{side: replace(corner, **{dice: Roll.of(faces)})}))

    def _change(self, changed: Callable[[str, CornerReport], CornerReport]) -> None:
        red, blue = (changed(side, getattr(self.report, side)) for side in SIDES)
        self._read(replace(self.report, red=red, blue=blue))

    def _read(self, report: MatchReport) -> None:
        self.report = report
        self._reading = read_match(self._table, report)

    def _die(self) -> int:
        return self._luck.randint(1, self._table.session.die_sides)

    def _roll(self, dice: int) -> Roll:
        return Roll.of([self._die() for _ in range(dice)])
