"""What can be used at each moment of a match in the ring, and what is in force."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from league.assisted.proposals.plots import first_stage
from league.matches.proposals.reading import Reading
from league.rules.effects.lines import Line
from league.rules.effects.resolving import resolve
from league.rules.effects.telling import clause_told
from league.rules.effects.vocabulary import CASH_ACTIONS, Stage
from league.sides import SIDES
from league.table.queries.proposed import EffectLine
from league.table.queries.table import Table

BEFORE_THE_ROLL = (Stage.IGNORE, Stage.GAIN, Stage.DICE)
AFTER_THE_ROLL = (Stage.REROLL, Stage.ADD, Stage.TIES, Stage.DECISION)
AFTER_THE_RESULT = (Stage.PURSE, Stage.CASH, Stage.AFTER)

# The players' words for a line, with the rules' own.
_Pair = tuple[EffectLine, Line]


@dataclass(frozen=True)
class Offers:
    table: Table
    reading: Reading

    @property
    def _is_rolled(self) -> bool:
        return self.reading.resolution.state.margin is not None

    @property
    def is_early(self) -> bool:
        return not self._is_rolled and self.reading.resolution.winner is None

    def before_the_roll(self) -> list[EffectLine]:
        """With the questions that the cards alone can answer."""
        pairs = _pairs(self.reading)
        asked = (line for line, rule in pairs if line.status == "asked" and _is_about_the_cards(rule))
        bets = ((line, rule) for line, rule in self._foreseen if rule.effect.agreed)
        return _one_a_key([*_offered([*pairs, *bets], BEFORE_THE_ROLL), *asked]) if self.is_early else []

    def after_the_roll(self) -> list[EffectLine]:
        """Real dice are entered as they finally lie, so a forced reroll is not asked about."""
        lines = _offered(_pairs(self.reading), AFTER_THE_ROLL) if self._is_rolled else ()
        return _one_a_key(line for line in lines if (line.status, line.offered_at) != ("asked", Stage.REROLL))

    def after_the_result(self) -> list[EffectLine]:
        return _one_a_key(_offered(_pairs(self.reading), AFTER_THE_RESULT))

    def late_bets(self) -> list[EffectLine]:
        bets = (
            (line, rule) for line, rule in _pairs(self.reading) if rule.effect.agreed and not rule.is_plot
        )
        return [] if self.is_early else _one_a_key(_offered(bets, BEFORE_THE_ROLL))

    def could_change_the_result(self, *, only_the_decision: bool) -> bool:
        usable = (line for line in self.after_the_roll() if line.status != "spent")
        return any(line.offered_at == Stage.DECISION or not only_the_decision for line in usable)

    def usable(self, key: str) -> list[EffectLine]:
        """The lines with that key, if it is on offer. A plot card has one for each of its effects."""
        if key not in self._keys_on_offer:
            return []
        later = (line for line, _ in self._foreseen)
        ours = [line for line in (*self.reading.lines, *later, *self._with_other_belts) if line.key == key]
        # The first speaks for the card, and a bare reminder has nothing to tell.
        ours.sort(key=lambda line: not line.told)
        return list({line.sentence: line for line in reversed(ours)}.values())[::-1]

    @cached_property
    def _keys_on_offer(self) -> set[str]:
        cash_plots = (pair for pair in self._foreseen if pair[1].is_plot and _only_pays(pair[0]))
        offered = (
            *self.before_the_roll(),
            *self.after_the_roll(),
            *self.after_the_result(),
            *self.late_bets(),
            *_offered(cash_plots, AFTER_THE_RESULT),
            *self._with_other_belts,
        )
        return {line.key for line in offered}

    def in_force(self) -> list[EffectLine]:
        """Payments are shown apart, once there is a result. Before the roll, this has what will happen."""
        pairs = _pairs(self.reading)
        shown = [line for line, _ in pairs if line.status in ("applied", "off") and not _only_pays(line)]
        if self.is_early:
            shown += [
                line for line, rule in pairs if line.status == "asked" and not _is_about_the_cards(rule)
            ]
            shown += [replace(line, question="") for line, rule in self._foreseen if _is_sure(rule)]
        return [line for line in shown if line.told]

    @cached_property
    def _foreseen(self) -> list[_Pair]:
        """The lines that wait for the result, whoever wins."""
        found = self.reading.resolution
        if found.winner is not None or not any(part.effects for part in self.reading.parts.values()):
            return []
        seen = {(line.key, line.sentence) for line in self.reading.lines}
        pairs: dict[tuple[str, str], _Pair] = {}
        for side in SIDES:
            later = self.reading.again(self.table, dice=replace(found.state.dice, declared=side))
            for line, rule in _pairs(later):
                if any(action.parties & {"winner", "loser"} for action in rule.effect.actions):
                    line = replace(line, told=", then ".join(map(clause_told, rule.effect.actions)))
                pairs.setdefault((line.key, line.sentence), (line, rule))
        return [pair for name, pair in pairs.items() if name not in seen]

    @cached_property
    def _with_other_belts(self) -> list[EffectLine]:
        """The belts' switches are not saved yet, so an offer may rest on either position."""
        state, lines = self.reading.resolution.state, list[EffectLine]()
        for moves in (True, False) if state.winner else ():
            red, blue = (replace(state.setting.wrestler(side), would_win_belt=moves) for side in SIDES)
            found = resolve(
                replace(state.setting, red=red, blue=blue, belt_put_up=moves),
                state.dice,
                self.reading.choices,
            )
            lines += _offered(
                _pairs(replace(self.reading, resolution=found).again(self.table)), AFTER_THE_RESULT
            )
        return lines


def _pairs(reading: Reading) -> list[_Pair]:
    return list(zip(reading.lines, reading.resolution.lines, strict=True))


def _offered(pairs: Iterable[_Pair], stages: tuple[Stage, ...]) -> Iterator[EffectLine]:
    """A plot card is played whole, so only at its first effect's moment."""
    for line, rule in pairs:
        if rule.is_plot and rule.effect.only_reminds:
            continue
        first = first_stage(line.part.plot) if line.part.plot else line.offered_at
        if line.status in ("open", "asked", "spent") and line.offered_at in stages and first in stages:
            yield line


def _one_a_key(lines: Iterable[EffectLine]) -> list[EffectLine]:
    first: dict[str, EffectLine] = {}
    for line in lines:
        first.setdefault(line.key, line)
    return list(first.values())


def _is_about_the_cards(rule: Line) -> bool:
    return all(test.phrase.stage in BEFORE_THE_ROLL for test in rule.unknown)


def _is_sure(rule: Line) -> bool:
    """A bet that was made, a plot card that was played, or what a tie or a purse will meet."""
    if rule.optional:
        return rule.status in ("applied", "off")
    waits = rule.effect.stage in (Stage.TIES, Stage.PURSE)
    return waits and rule.status in ("applied", "asked", "off") and not rule.unknown


def _only_pays(line: EffectLine) -> bool:
    return all(kind in CASH_ACTIONS for kind, _, _ in line.actions)
