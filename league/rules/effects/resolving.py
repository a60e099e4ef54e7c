"""Takes a match through its stages, as far as its dice allow."""

from dataclasses import dataclass, field, replace

from league.rules.dice import Modifier, Skill, decide
from league.rules.effects.lines import Line, Status, lines_of
from league.rules.effects.payments import Due, dues_of
from league.rules.effects.sentences import Clause
from league.rules.effects.setting import Choices, Dice, Pick, Setting, Throw
from league.rules.effects.state import Answer, CornerState, MatchState, all_of
from league.rules.effects.vocabulary import REMINDERS, Stage
from league.sides import SIDES

_RESULT_ACTIONS = ("win_instead", "no_contest")


@dataclass
class Resolution:
    state: MatchState
    # Those that came up, in the order that payments are made.
    lines: list[Line]
    # Who the dice and the effects say won, whatever the players declared. None if they do not say.
    by_the_dice: str | None = None
    # The effects without which the result would have been another.
    decided_by: list[Line] = field(default_factory=list)
    dues: list[Due] = field(default_factory=list)

    @property
    def winner(self) -> str | None:
        return self.state.winner

    @property
    def needs_tiebreak(self) -> bool:
        return self.winner is None and self.state.margin == 0


def resolve(setting: Setting, dice: Dice, choices: Choices, *, as_before_roll: bool = False) -> Resolution:
    """`as_before_roll` leaves out optional effects that were used after seeing the dice."""
    return _Resolver(setting, dice, choices, as_before_roll).run()


class _Resolver:
    def __init__(self, setting: Setting, dice: Dice, choices: Choices, as_before_roll: bool) -> None:
        self.setting, self.choices, self.as_before_roll = setting, choices, as_before_roll
        self.state = MatchState(setting, dice, {side: CornerState(setting.wrestler(side)) for side in SIDES})
        self.lines = lines_of(setting)

    def run(self) -> Resolution:
        state, found = self.state, Resolution(self.state, [])
        for stage in (Stage.IGNORE, Stage.GAIN, Stage.DICE):
            self._play(stage)
        if called_off := self._did("no_contest"):
            found.by_the_dice, found.decided_by = "", [line for line, _ in called_off]
        if state.margin is not None or state.dice.declared or not (called_off or state.dice.declared == ""):
            self._roll(found)
        state.winner = found.by_the_dice if state.dice.declared is None else state.dice.declared
        if state.winner != found.by_the_dice:
            found.decided_by = []
        if state.winner is not None:
            for stage in (Stage.PURSE, Stage.CASH, Stage.AFTER):
                self._play(stage)
            found.dues = dues_of(self.lines, state, self.choices)
        found.lines = [line for line in self.lines if line.status != "idle"]
        return found

    def _roll(self, found: Resolution) -> None:
        state = self.state
        self._play(Stage.REROLL)
        self._play(Stage.ADD)
        if state.margin == 0 or (state.margin is None and state.dice.declared is not None):
            self._play(Stage.TIES)
        if state.margin is None or found.by_the_dice == "":
            return
        state.winner, found.decided_by = self._by_the_totals()
        if state.winner is not None:
            self._play(Stage.DECISION)
            for line, sides in (*self._did("win_instead"), *self._did("no_contest")):
                if (ruled := sides[0] if len(sides) == 1 else "") != state.winner:
                    state.winner, found.decided_by = ruled, [line]
        found.by_the_dice = state.winner

    def _by_the_totals(self) -> tuple[str | None, list[Line]]:
        state, dice = self.state, self.state.dice
        assert state.margin is not None and dice.red.total is not None and dice.blue.total is not None
        if state.margin:
            winner = decide([state.margin], [0])
            changed = winner != decide([dice.red.total], [dice.blue.total])
            return winner, [line for line, _ in self._did("add")] if changed else []
        favoured = self._did("win_ties")
        if len(sides := {side for _, named in favoured for side in named}) == 1:
            return sides.pop(), [line for line, _ in favoured]
        if voided := self._did("void_ties"):
            return "", [line for line, _ in voided]
        return decide([red for red, _ in dice.tiebreak], [blue for _, blue in dice.tiebreak]), []

    def _did(self, kind: str) -> list[tuple[Line, tuple[str, ...]]]:
        return [(line, sides) for line in self.lines for action, sides in line.done if action.kind == kind]

    def _play(self, stage: Stage) -> None:
        """Every test is read before any action is carried out."""
        standing = [line for line in self.lines if not self._is_ignored(line)]
        judged = [(line, self._judge(line)) for line in standing if line.effect.stage is stage]
        for line, status in judged:
            line.status = status
        for line in standing:
            if line.status == "applied":
                for action in line.effect.actions:
                    if line.effect.stage_of(action) is stage and self._can_try(line, action):
                        self._carry_out(line, action)

    def _is_ignored(self, line: Line) -> bool:
        return bool(line.source.space) and line.source.space in self.state.corners[line.side].ignored

    def _judge(self, line: Line) -> Status:
        effect, pick = line.effect, self._pick(line)
        if not any(self._can_try(line, action) for action in effect.actions) or self._twin_has_it(line):
            return "idle"
        holds = self._holds(line, picked=pick is not None)
        if holds is False or (holds is None and not self.choices.can_ask):
            return "idle"
        if self._is_spent(line):
            return "spent" if line.optional else "idle"
        if line.key in self.choices.off:
            return "off"
        if pick is not None:
            return "applied" if self._says_enough(line, pick) else "open"
        if line.optional or effect.needs - (set() if self.choices.can_ask else {"dice"}):
            return "open" if self._has_a_die_to_reroll(line) else "idle"
        return "applied" if holds else "asked"

    def _pick(self, line: Line) -> Pick | None:
        too_late = self.as_before_roll and line.optional and line.effect.offered_at > Stage.DICE
        return None if too_late else self.choices.on.get(line.key)

    def _says_enough(self, line: Line, pick: Pick) -> bool:
        given = {"corner": pick.side in SIDES, "player": pick.player in self.setting.cash, "die": pick.die}
        return all(given.get(need, True) for need in line.effect.needs)

    def _twin_has_it(self, line: Line) -> bool:
        """An event's effect that is tried once was offered to both corners, and the other took it."""
        if line.effect.names_a_corner or not line.key.endswith(SIDES):
            return False
        takers = [side for side in SIDES if f"{line.source.key}.{line.tag}.{side}" in self.choices.on]
        return bool(takers) and takers[0] != line.side

    def _is_spent(self, line: Line) -> bool:
        last = self.setting.used_in.get((line.source.key, line.tag))
        limit = line.effect.limit
        return last is not None and (limit == "session" or (limit == "round" and last == self.setting.round))

    def _holds(self, line: Line, *, picked: bool) -> Answer:
        state, effect = self.state, line.effect
        if effect.stage is Stage.REROLL and (picked or not line.optional):
            # The dice that called for a reroll are no longer on the table.
            red, blue = (Throw(faces=state.dice.throw(side).first_faces) for side in SIDES)
            state = replace(state, dice=Dice(red, blue))
        answers = {
            test: self._was_used(line) if test.kind == "used" else state.answer(test, line.side)
            for test in effect.every_test
        }
        line.unknown = [test for test, answer in answers.items() if answer is None]
        wanted = [answers[test] for test in effect.tests]
        if effect.unless:
            wanted.append(None if answers[effect.unless] is None else not answers[effect.unless])
        if effect.stage is Stage.TIES and state.margin is None:
            wanted.append(None)
        return all_of(wanted)

    def _was_used(self, line: Line) -> bool:
        return any(
            other.status == "applied"
            and other.source is line.source
            and (other.side == line.side or not (other.side and line.side))
            for other in self.lines
        )

    def _has_a_die_to_reroll(self, line: Line) -> bool:
        action, *more = line.effect.actions
        if more or action.kind != "reroll" or not action.word.startswith("a "):
            return True
        shown = (self.state.dice.throw(side).faces for side in self._sides(line, action.who) or SIDES)
        return any(faces is None or int(action.word[2:]) in faces for faces in shown)

    def _can_try(self, line: Line, action: Clause) -> bool:
        stage = line.effect.stage_of(action)
        if self.state.winner == "" and (action.parties & {"winner", "loser"} or stage is Stage.PURSE):
            return False
        if not line.is_bystander or action.kind in REMINDERS:
            return True
        if action.kind in _RESULT_ACTIONS:
            return not action.parties & {"you", "opponent"}
        return stage >= Stage.CASH and "opponent" not in action.parties

    def _sides(self, line: Line, who: str) -> tuple[str, ...]:
        if who == "chosen":
            return tuple(side for side in SIDES if side == self.choices.on.get(line.key, Pick()).side)
        if who == "richest":
            most = max(self.setting.cash.values(), default=0)
            return tuple(side for side in SIDES if self.state.cash_of(self.setting.wrestler(side)) == most)
        return self.state.sides_named(who, line.side) if who else ()

    def _carry_out(self, line: Line, action: Clause) -> None:
        sides, name = self._sides(line, action.who), line.source.name
        if action.kind == "win_instead" and not sides:
            return
        line.done.append((action, sides))
        # One that follows an earlier action was chosen with it, so nobody is asked again.
        follows = line.effect.stage_of(action) > line.effect.stage and action.word != "any"
        forced = follows or not (line.optional or line.effect.needs)
        for corner in (self.state.corners[side] for side in sides):
            match action.kind:
                case "ignore":
                    corner.ignored.add(action.word)
                case "gain_skill":
                    corner.gained.append(Skill(action.word, name))
                case "gain_home":
                    corner.made_at_home = name
                case "dice":
                    corner.more_dice.append(Modifier(name, action.number))
                case "cap":
                    corner.caps.append(Modifier(name, action.number))
                case "reroll" if forced:
                    corner.rerolls.append(action.word)
                case "reroll_purse" if forced:
                    corner.purse_rerolls.append(action.word)
                case "add":
                    corner.adds.append(Modifier(name, action.number))
