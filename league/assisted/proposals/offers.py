"""What can be used at each moment of a pending match, and what is in force."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

from league.matches.proposals.lines import WordedLine, word_lines
from league.matches.proposals.reading import Reading
from league.rules.effects.telling import clause_told
from league.rules.effects.vocabulary import AFTER_THE_RESULT, BEFORE_THE_ROLL, CASH_ACTIONS, Stage
from league.rules.match.engine import work_out
from league.rules.match.known import Belt
from league.sides import SIDES


@dataclass(frozen=True)
class Offers:
    reading: Reading

    @property
    def _is_rolled(self) -> bool:
        return self.reading.state.margin is not None

    @property
    def is_early(self) -> bool:
        return not self._is_rolled and self.reading.state.winner is None

    def before_the_roll(self) -> list[WordedLine]:
        """With the questions that the cards alone can answer."""
        if not self.is_early:
            return []
        lines = self.reading.lines
        bets = [line for line in self._foreseen if line.rule.effect.agreed]
        asked = [line for line in lines if line.status == "asked" and _is_about_the_cards(line)]
        return _one_a_key([*_offered([*lines, *bets], BEFORE_THE_ROLL), *asked])

    def after_the_roll(self) -> list[WordedLine]:
        lines = self.reading.lines if self._is_rolled else []
        return _one_a_key(line for line in lines if line.rule.answers_the_roll)

    def after_the_result(self) -> list[WordedLine]:
        return _one_a_key(_offered(self.reading.lines, AFTER_THE_RESULT))

    def late_bets(self) -> list[WordedLine]:
        """Those that the players may have agreed before the roll, and not yet tapped."""
        bets = [line for line in self.reading.lines if line.rule.effect.agreed and not line.rule.is_plot]
        return [] if self.is_early else _one_a_key(_offered(bets, BEFORE_THE_ROLL))

    def usable(self, key: str) -> list[WordedLine]:
        """The lines with that key, if it is on offer. A plot card has one for each of its effects."""
        if key not in self._keys_on_offer:
            return []
        every = (*self.reading.lines, *self._foreseen, *self._with_other_belts)
        by_sentence: dict[str, WordedLine] = {}
        for line in every:
            if line.key == key:
                by_sentence.setdefault(line.sentence, line)
        # The first speaks for the card, and a bare reminder has nothing to tell.
        return sorted(by_sentence.values(), key=lambda line: not line.told)

    def in_force(self) -> list[WordedLine]:
        """Payments are shown apart, once there is a result. Before the roll, this has what will happen."""
        lines = self.reading.lines
        shown = [line for line in lines if line.status in ("applied", "off") and not _only_pays(line)]
        if self.is_early:
            shown += [line for line in lines if line.status == "asked" and not _is_about_the_cards(line)]
            shown += [replace(line, question="") for line in self._foreseen if _is_sure(line)]
        return [line for line in shown if line.told]

    @cached_property
    def _keys_on_offer(self) -> set[str]:
        cash_plots = [line for line in self._foreseen if line.rule.is_plot and _only_pays(line)]
        offered = (
            *self.before_the_roll(),
            *self.after_the_roll(),
            *self.after_the_result(),
            *self.late_bets(),
            *_offered(cash_plots, AFTER_THE_RESULT),
            *self._with_other_belts,
        )
        return {line.key for line in offered}

    @cached_property
    def _foreseen(self) -> list[WordedLine]:
        """The lines that wait for the result, whoever wins."""
        reading = self.reading
        if reading.state.winner is not None:
            return []
        seen = {(line.key, line.sentence) for line in reading.lines}
        later = []
        for side in SIDES:
            for line in reading.again(winner=side).lines:
                if (line.key, line.sentence) not in seen:
                    seen.add((line.key, line.sentence))
                    later.append(_naming_no_winner(line))
        return later

    @cached_property
    def _with_other_belts(self) -> list[WordedLine]:
        """The belts' switches are not saved yet, so an offer may rest on either position."""
        reading, known = self.reading, self.reading.known
        if not reading.state.winner:
            return []
        spare = Belt(0)
        setting = replace(known.setting, belts=(*known.setting.belts, spare))
        lines = []
        for put_up in (frozenset([spare.id]), frozenset[int]()):
            said = replace(
                known.overrides, stakes=put_up, declines=frozenset(belt.id for belt in setting.belts)
            )
            state = work_out(replace(known, setting=setting, overrides=said)).state
            lines += _offered(word_lines(reading.table, state, reading.parts), AFTER_THE_RESULT)
        return lines


def _offered(lines: Iterable[WordedLine], stages: tuple[Stage, ...]) -> list[WordedLine]:
    return [line for line in lines if line.rule.is_offered_in(stages)]


def _one_a_key(lines: Iterable[WordedLine]) -> list[WordedLine]:
    first: dict[str, WordedLine] = {}
    for line in lines:
        first.setdefault(line.key, line)
    return list(first.values())


def _naming_no_winner(line: WordedLine) -> WordedLine:
    actions = line.rule.effect.actions
    if any(action.parties & {"winner", "loser"} for action in actions):
        return replace(line, told=", then ".join(map(clause_told, actions)))
    return line


def _is_about_the_cards(line: WordedLine) -> bool:
    return all(test.phrase.stage in BEFORE_THE_ROLL for test in line.rule.unknown)


def _is_sure(line: WordedLine) -> bool:
    """A bet that was made, a plot card that was played, or what a tie or a purse will meet."""
    if line.optional:
        return line.status in ("applied", "off")
    waits = line.rule.effect.stage in (Stage.TIES, Stage.PURSE)
    return waits and line.status in ("applied", "asked", "off") and not line.rule.unknown


def _only_pays(line: WordedLine) -> bool:
    return all(action.kind in CASH_ACTIONS for action in line.rule.effect.actions)
