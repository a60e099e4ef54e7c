"""One match between computer players: the dice, and the effects that they choose to use."""

from collections.abc import Callable
from dataclasses import replace
from random import Random

from league.matches.proposals.reading import read_match
from league.matches.proposals.report import MatchReport
from league.rules.effects.vocabulary import CASH_ACTIONS, Stage
from league.rules.match.known import Pick
from league.rules.match.lines import Line
from league.rules.match.rolling import Roller, purse_of, rerolls_of
from league.sides import SIDES
from league.table.queries.table import Table
from league.throws import Throws

# The others call for a choice or another entry.
_USABLE = {"gain_home", "dice", "reroll", "add", "win_ties", "win_instead", "reroll_purse", *CASH_ACTIONS}


class ComputerMatch:
    """Fills in a report that so far has only its cards."""

    def __init__(self, table: Table, report: MatchReport, luck: Random) -> None:
        self._luck = luck
        self._roller = Roller(luck, sides=table.session.die_sides)
        self.reading = read_match(table, replace(report, waits_for_purses=True))

    def fight(self) -> None:
        """To the end, purses included."""
        self._use(lambda line: line.effect.offered_at <= Stage.DICE and self._luck.random() < 0.6)
        self._throw(self._roller.roll(self.reading.known, SIDES))
        for stage in (Stage.REROLL, Stage.ADD, Stage.TIES):
            self._fight_back(stage)
        while self.reading.state.needs_tiebreak:
            self._throw(self._roller.tiebreak(self.reading.report.throws))
        self._fight_back(Stage.DECISION)
        purses = [purse_of(self.reading.state, side) for side in SIDES]
        self._throw(self._roller.roll(self.reading.known, purses))
        self._use(lambda line: line.effect.offered_at >= Stage.PURSE)

    def play_plots(self) -> None:
        """Every one that is held, whatever it does."""
        for line in self.reading.state.lines:
            if line.is_plot:
                self._switch_on(line)

    def _fight_back(self, stage: Stage) -> None:
        self._use(lambda line: line.effect.offered_at is stage and self.reading.state.winner != line.side)

    def _use(self, wanted: Callable[[Line], bool]) -> None:
        for key in [line.key for line in self._offers()]:
            # Using one may have closed another.
            line = next((line for line in self._offers() if line.key == key), None)
            if line and wanted(line):
                self._switch_on(line)
                rerolls = rerolls_of(self.reading.state, key)
                self._throw(self._roller.reroll(self.reading.report.throws, rerolls))

    def _offers(self) -> list[Line]:
        offers, cash = [], self.reading.known.setting.cash
        for line in self.reading.state.lines:
            effect = line.effect
            simple = effect.needs <= {"die"} and all(action.kind in _USABLE for action in effect.actions)
            affordable = not effect.cost or cash.get(line.player or 0, 0) >= effect.cost
            if line.status == "open" and simple and affordable:
                offers.append(line)
        return offers

    def _switch_on(self, line: Line) -> None:
        pick = Pick(die=self._roller.die() if line.effect.needs else None)
        self.reading = self.reading.with_choices(self.reading.known.choices.using(line.key, pick))

    def _throw(self, throws: Throws) -> None:
        self.reading = self.reading.again(throws=throws)
