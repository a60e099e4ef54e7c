"""Takes a match through its stages, as far as its dice allow."""

from league.rules.effects.sentences import Clause
from league.rules.effects.vocabulary import (
    AFTER_THE_RESULT,
    AFTER_THE_ROLL,
    BEFORE_THE_ROLL,
    REMINDERS,
    Stage,
)
from league.rules.match.dice import Corner, Modifier, Skill, decide
from league.rules.match.known import Known, Pick
from league.rules.match.lines import Line, Status, lines_of
from league.rules.match.state import Answer, MatchState, all_of
from league.sides import SIDES, other_side


def play_stages(known: Known) -> MatchState:
    """The dice allowed, what each effect did and who won. No cash has moved yet."""
    setting, corners = known.setting, {}
    for side in SIDES:
        corners[side] = Corner(setting.wrestler(side), setting.event, known.overrides.corner(side))
    state = MatchState(known, corners, lines_of(setting))
    _Stages(state).run()
    state.lines = [line for line in state.lines if line.status != "idle"]
    return state


class _Stages:
    def __init__(self, state: MatchState) -> None:
        self.state = state
        self.setting = state.known.setting
        self.choices = state.known.choices
        self.declared = state.known.overrides.declared

    def run(self) -> None:
        state = self.state
        self._play(*BEFORE_THE_ROLL)
        if called_off := self._did("no_contest"):
            state.by_the_dice, state.decided_by = "", list(called_off)
        if state.margin is not None or self.declared or not called_off:
            self._after_the_roll()
        if self.declared is not None and self.declared != state.by_the_dice:
            state.decided_by = self._trace_reversals(self.declared) if state.by_the_dice is None else []
        state.winner = state.by_the_dice if self.declared is None else self.declared
        if state.winner is not None:
            self._play(*AFTER_THE_RESULT)

    def _after_the_roll(self) -> None:
        state = self.state
        self._play(Stage.REROLL, Stage.ADD)
        may_have_been_level = state.margin is None and self.declared is not None
        if state.margin == 0 or may_have_been_level:
            self._play(Stage.TIES)
        if state.margin is None or state.by_the_dice == "":
            return
        state.winner, state.decided_by = self._by_the_totals() if state.margin else self._by_a_tie()
        if state.winner is not None:
            self._reverse_the_decision()
        state.by_the_dice = state.winner

    def _by_the_totals(self) -> tuple[str | None, list[Line]]:
        throws, margin = self.state.known.throws, self.state.margin
        assert throws.red and throws.blue and margin
        winner = decide([margin], [0])
        as_rolled = decide([throws.red.total], [throws.blue.total])
        return winner, [] if winner == as_rolled else list(self._did("add"))

    def _by_a_tie(self) -> tuple[str | None, list[Line]]:
        favoured = self._did("win_ties")
        sides = set().union(*favoured.values())
        if len(sides) == 1:
            return sides.pop(), list(favoured)
        if voided := self._did("void_ties"):
            return "", list(voided)
        self.state.went_to_tiebreak = True
        throws = self.state.known.throws
        return decide(throws.tiebreak_of("red"), throws.tiebreak_of("blue")), []

    def _reverse_the_decision(self) -> None:
        """Reversals chain: each is tested against the result that the one before it left."""
        for line in self._standing():
            # Its test was read at an earlier action's stage.
            if line.status == "applied":
                self._reverse(line)
        waiting = self._reversals()
        while ready := [line for line in waiting if self._judge(line) == "applied"]:
            line = ready[0] if self.choices.can_ask else min(ready, key=self._would_play_later)
            self._reverse(line)
            waiting = [other for other in waiting if not _are_one_use(line, other)]
        for line in waiting:
            changes_nothing = line.optional and self._rulings(line) == {self.state.winner}
            line.status = "idle" if changes_nothing else self._judge(line)

    def _reversals(self) -> list[Line]:
        """Those that happen by themselves, and then the rest in the order that they were used."""
        used = {key: place for place, key in enumerate(self.choices.on)}
        lines = [line for line in self._standing() if line.effect.stage is Stage.DECISION]
        return sorted(lines, key=lambda line: (line.optional, used.get(line.key, 0)))

    def _would_play_later(self, line: Line) -> tuple[bool, bool]:
        """A sheet does not give the order of its uses. Whoever is losing has the most reason to go next."""
        return line.optional, not line.side or line.side == self.state.winner

    def _reverse(self, line: Line) -> None:
        state, before = self.state, len(line.done)
        line.status = "applied"
        self._carry_out(line, Stage.DECISION)
        for _, sides in line.done[before:]:
            ruled = sides[0] if len(sides) == 1 else ""
            if ruled != state.winner:
                state.winner, state.decided_by = ruled, [line]

    def _trace_reversals(self, result: str) -> list[Line]:
        """Works back from a result that no dice explain. Returns the reversal that made it, if any."""
        waiting, chain = self._reversals(), []
        while line := self._reversal_to(result, waiting):
            chain.append(line)
            result = self.state.winner or ""
            self._carry_out(line, Stage.DECISION)
            waiting = [other for other in waiting if not _are_one_use(line, other)]
        return chain[:1]

    def _reversal_to(self, result: str, waiting: list[Line]) -> Line | None:
        """Judges each against the result before that one, until one is found to have been used."""
        for line in waiting:
            line.status = "idle"
            for earlier in (other_side(result),) if result else SIDES:
                self.state.winner = earlier
                if line.status == "idle" and result in self._rulings(line):
                    line.status = self._judge(line)
                if line.status == "applied":
                    return line
        return None

    def _rulings(self, line: Line) -> set[str]:
        """The results that a reversal could give: a corner, or blank for a no contest."""
        rulings: set[str] = set()
        for action in line.effect.actions:
            if action.kind == "no_contest":
                rulings.add("")
            elif action.kind == "win_instead":
                rulings.update(SIDES if action.who == "chosen" else self._sides(line, action.who))
        return rulings

    def _standing(self) -> list[Line]:
        return [line for line in self.state.lines if not self._is_ignored(line)]

    def _did(self, kind: str) -> dict[Line, set[str]]:
        """The lines that carried out such an action, with the corners that they named."""
        found: dict[Line, set[str]] = {}
        for line in self.state.lines:
            for action, sides in line.done:
                if action.kind == kind:
                    found.setdefault(line, set()).update(sides)
        return found

    def _play(self, *stages: Stage) -> None:
        for stage in stages if self.state.lines else ():
            standing = self._standing()
            # Within a stage, every test is read before any action is carried out.
            judged = {line: self._judge(line) for line in standing if line.effect.stage is stage}
            for line in standing:
                line.status = judged.get(line, line.status)
                if line.status == "applied":
                    self._carry_out(line, stage)

    def _is_ignored(self, line: Line) -> bool:
        space = line.source.space
        return bool(space) and space in self.state.corners[line.side].ignored

    def _judge(self, line: Line) -> Status:
        effect, choices = line.effect, self.choices
        too_late = choices.only_before_the_roll and line.optional and effect.offered_at > Stage.DICE
        picked = line.key in choices.on and not too_late
        line.pick = choices.on.get(line.key, line.pick)
        if not any(self._can_try(line, action) for action in effect.actions) or self._twin_has_it(line):
            return "idle"
        holds = self._holds(line, picked=picked)
        if holds is False or (holds is None and not choices.can_ask):
            return "idle"
        if self._is_spent(line):
            return "spent" if line.optional else "idle"
        if line.key in choices.off:
            return "off"
        if picked:
            return "applied" if self._says_enough(line.pick, effect.needs) else "open"
        # A sheet gives its dice as they finally lay, so it need not say which were rerolled.
        needs = effect.needs if choices.can_ask else effect.needs - {"dice"}
        if line.optional or needs:
            return "open" if self._has_a_die_to_reroll(line) else "idle"
        return "applied" if holds else "asked"

    def _says_enough(self, pick: Pick, needs: frozenset[str]) -> bool:
        given = {
            "corner": pick.side in SIDES,
            "player": pick.nobody or pick.player in self.setting.cash,
            "die": bool(pick.die),
        }
        return all(given.get(need, True) for need in needs)

    def _twin_has_it(self, line: Line) -> bool:
        """An event's effect that is tried once was offered to both corners, and the other took it."""
        if line.effect.names_a_corner or not line.key.endswith(SIDES):
            return False
        takers = [side for side in SIDES if f"{line.source.key}.{line.tag}.{side}" in self.choices.on]
        return bool(takers) and takers[0] != line.side

    def _is_spent(self, line: Line) -> bool:
        last = self.setting.used_in.get((line.source.key, line.tag))
        if line.effect.limit == "round":
            return last == self.setting.round
        return line.effect.limit == "session" and last is not None

    def _holds(self, line: Line, *, picked: bool) -> Answer:
        effect = line.effect
        # The dice that called for a reroll are no longer on the table.
        rerolled = effect.stage is Stage.REROLL and (picked or not line.optional)
        answers: dict[Clause, Answer] = {}
        for test in effect.every_test:
            if test.kind == "used":
                answers[test] = self._was_used(line)
            else:
                answers[test] = self.state.answer(test, line.side, before_rerolls=rerolled)
        line.unknown = [test for test, answer in answers.items() if answer is None]
        wanted = [answers[test] for test in effect.tests]
        if effect.unless:
            barred = answers[effect.unless]
            wanted.append(None if barred is None else not barred)
        line.may_not_have_come_up = self._may_not_have_come_up(line)
        if line.may_not_have_come_up:
            wanted.append(None)
        return all_of(wanted)

    def _may_not_have_come_up(self, line: Line) -> bool:
        """A result that is given without its dice does not say how the match got there."""
        stage = line.effect.stage
        if self.state.margin is not None or stage not in AFTER_THE_ROLL:
            return False
        if stage is Stage.TIES:
            return True
        return not line.optional and (stage is Stage.DECISION or self.declared == "")

    def _was_used(self, line: Line) -> bool:
        for other in self.state.lines:
            same_side = other.side == line.side or not (other.side and line.side)
            if other.status == "applied" and other.source is line.source and same_side:
                return True
        return False

    def _has_a_die_to_reroll(self, line: Line) -> bool:
        action, *more = line.effect.actions
        if more or action.kind != "reroll" or not action.word.startswith("a "):
            return True
        face = int(action.word.removeprefix("a "))
        rolls = map(self.state.known.throws.roll, self._sides(line, action.who) or SIDES)
        return any(not (roll and roll.faces) or face in roll.faces for roll in rolls)

    def _can_try(self, line: Line, action: Clause) -> bool:
        stage = line.effect.stage_of(action)
        needs_a_winner = bool(action.parties & {"winner", "loser"}) or stage is Stage.PURSE
        if needs_a_winner and self.state.winner == "":
            return False
        if not line.is_bystander or action.kind in REMINDERS:
            return True
        if line.is_plot and not action.parties & {"you", "opponent"}:
            return True
        return stage >= Stage.CASH and "opponent" not in action.parties

    def _sides(self, line: Line, who: str) -> tuple[str, ...]:
        if who == "chosen":
            return tuple(side for side in SIDES if side == line.pick.side)
        if who == "richest":
            most = max(self.setting.cash.values(), default=0)
            return tuple(side for side in SIDES if self.setting.cash_of(side) == most)
        return self.state.sides_named(who, line.side) if who else ()

    def _carry_out(self, line: Line, stage: Stage) -> None:
        for action in line.effect.actions:
            if line.effect.stage_of(action) is not stage or not self._can_try(line, action):
                continue
            sides = self._sides(line, action.who)
            if action.kind == "win_instead" and not sides:
                continue
            line.done.append((action, sides))
            for side in sides:
                _change(self.state.corners[side], line, action)


def _are_one_use(line: Line, other: Line) -> bool:
    """An event's effect that happens by itself is tried for each corner, and reverses a match once."""
    is_twin = other.source is line.source and other.tag == line.tag
    return other is line or (is_twin and not line.optional)


def _change(corner: Corner, line: Line, action: Clause) -> None:
    name, effect = line.source.name, line.effect
    # A reroll that follows an earlier action was chosen with it, so nobody is asked again.
    follows = effect.stage_of(action) > effect.stage and action.word != "any"
    forced = follows or not (line.optional or effect.needs)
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
            corner.points.append(Modifier(name, action.number))
