"""One match between computer players, played to its end without a pending match."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from league.computer.decisions.corner import choose_belts, choose_dice_count
from league.computer.decisions.effects import choose_effect
from league.computer.decisions.seat_view import SeatView
from league.matches.proposals.reading import Reading, read_match
from league.matches.proposals.report import MatchReport
from league.rules.effects.vocabulary import AFTER_THE_ROLL
from league.rules.match.known import Pick
from league.rules.match.rolling import Roller
from league.sides import SIDES


class ComputerMatch:
    """Fills in a report that so far has only its cards. `views` has every seat's."""

    def __init__(self, views: Sequence[SeatView], report: MatchReport, luck: Random) -> None:
        table = views[0].table
        self._views = {view.me.id: view for view in views}
        self._roller = Roller(luck, sides=table.session.die_sides)
        self.reading = read_match(table, replace(report, waits_for_purses=True))

    def fight(self) -> Reading:
        """To the end, purses and belts included."""
        while self._use_an_effect():
            pass
        for side in SIDES:
            self._choose_dice(side)
        self._roll_on()
        while self.reading.state.can_be_answered:
            if not self._use_an_effect():
                stood = "tie" if self.reading.state.needs_tiebreak else "result"
                self.reading = self.reading.again(throws=replace(self.reading.report.throws, stood=stood))
            self._roll_on()
        while self._use_an_effect():
            pass
        if not (winner := self.reading.state.winner):
            return self.reading.again(stakes=frozenset())
        return self.reading.again(declines=choose_belts(self._view(winner), self.reading).move)

    def stop(self) -> Reading:
        """A no contest, with every plot card that is held played."""
        for line in self.reading.state.lines:
            if line.is_plot:
                self.reading = self.reading.with_choices(self.reading.known.choices.using(line.key, Pick()))
        return self.reading.again(no_contest=True)

    def _view(self, side: str) -> SeatView:
        return self._views[self.reading.player(side).id]

    def _choose_dice(self, side: str) -> None:
        count = choose_dice_count(self._view(side), self.reading, side).move
        if count != self.reading.state.corners[side].rolling:
            self.reading = self.reading.again(
                **{side: replace(self.reading.report.corner(side), count=count)}
            )

    def _roll_on(self) -> None:
        self.reading = self.reading.again(throws=self._roller.roll_on(self.reading.known))

    def _use_an_effect(self) -> bool:
        """Whether anybody did."""
        for view in self._views.values():
            if use := choose_effect(view, self.reading).move:
                before = self.reading
                throws = self._roller.throw_again(before.report.throws, use.rerolled)
                if any(
                    line.key == use.key and line.is_offered_in(AFTER_THE_ROLL) for line in before.state.lines
                ):
                    throws = replace(throws, stood="")
                choices = before.known.choices.using(use.key, use.rolled_pick(self._roller))
                self.reading = before.with_choices(choices).again(throws=throws)
                return True
        return False
