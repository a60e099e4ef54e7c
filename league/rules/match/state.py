"""A match part-way through its stages, and what each test makes of it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from league.names import name_key, same_city
from league.rules.effects.sentences import Clause
from league.rules.effects.vocabulary import Stage
from league.rules.match.dice import Corner
from league.rules.match.known import Known, pounds
from league.rules.match.lines import Line
from league.sides import SIDES, other_side

# None where the records cannot say.
Answer = bool | None
_DICE_TESTS = ("shows", "totals", "tiebreak")


@dataclass
class MatchState:
    known: Known
    corners: dict[str, Corner]
    # In the order that payments are made. After the last stage, only those that came up.
    lines: list[Line]
    # "red", "blue", blank for a no contest, and None until it is settled.
    winner: str | None = None
    # The same, as the dice and the effects have it, whatever the players declared.
    by_the_dice: str | None = None
    # The effects without which the result would have been another.
    decided_by: list[Line] = field(default_factory=list)
    # Whether the totals were level and no effect settled that.
    went_to_tiebreak: bool = False

    def total(self, side: str) -> int | None:
        roll = self.known.throws.roll(side)
        return roll.total + self.corners[side].added if roll else None

    @property
    def margin(self) -> int | None:
        """Red's total less blue's."""
        red, blue = map(self.total, SIDES)
        return None if red is None or blue is None else red - blue

    @property
    def needs_tiebreak(self) -> bool:
        return self.winner is None and self.margin == 0

    @property
    def can_be_answered(self) -> bool:
        """Somebody could still change the dice or the decision, and it has not been let stand."""
        stood = self.known.throws.stood
        if self.margin is None or self.known.overrides.declared is not None or stood == "result":
            return False
        usable = [line for line in self.lines if line.answers_the_roll and line.status != "spent"]
        stages = {line.effect.offered_at for line in usable} | self.unseen_answers
        return Stage.DECISION in stages if stood == "tie" else bool(stages)

    @property
    def unseen_answers(self) -> frozenset[Stage]:
        """The table waits for these whether or not anybody holds one, so that waiting tells nothing."""
        stages = self.known.setting.unseen_answers
        if self.margin != 0:
            stages -= {Stage.TIES}
        return stages - {Stage.DECISION} if self.winner is None else stages

    @property
    def is_title_match(self) -> bool:
        return self.known.overrides.terms.is_title_match(self.known.setting.holders("red"))

    @property
    def belts_at_stake(self) -> dict[int, bool]:
        """By belt id, whether the winner takes it: the loser's, the vacant, and any handed over."""
        if not self.winner:
            return {}
        setting, said = self.known.setting, self.known.overrides
        holders = setting.holders(self.winner)
        belts = [*setting.belts_of(other_side(self.winner)), *setting.belts_of("")]
        held_already = {belt.id for belt in setting.belts if belt.holder == self.winner}
        belts += [belt for belt in holders if belt in said.handovers and belt not in held_already]
        return {belt: said.terms.moves(belt, holders[belt]) for belt in belts}

    @property
    def belts_defended(self) -> tuple[int, ...]:
        held = self.known.setting.belts_of(self.winner) if self.winner else []
        return tuple(filter(self.known.overrides.terms.at_stake, held))

    def sides_named(self, who: str, you: str) -> tuple[str, ...]:
        """`you` is the side of the card's player, or blank if they have none."""
        if who in ("both", "either"):
            return SIDES
        anchor = you if who in ("you", "opponent") else self.winner
        if not anchor:
            return ()
        return (anchor if who in ("you", "winner") else other_side(anchor),)

    def named_by(self, key: str, *kinds: str) -> Iterator[tuple[str, Clause]]:
        """Each corner that such an action of the effect with this key was carried out on."""
        for line in self.lines:
            for action, sides in line.done:
                if line.key == key and action.kind in kinds:
                    yield from ((side, action) for side in sides)

    def answer(self, test: Clause, you: str, *, before_rerolls: bool = False) -> Answer:
        """Whether a test holds for the player in that corner."""
        if test.kind in _DICE_TESTS and self.by_the_dice == "" and self.margin is None:
            # It was called off before the roll.
            return False
        if not test.who:
            return self._of_the_match(test)
        sides = self.sides_named(test.who, you)
        if test.kind == "shows":
            answers = [self._shows(side, test.number, before_rerolls) for side in sides]
        else:
            answers = [self._of_a_corner(test, side) for side in sides]
        return all_of(answers) if test.who == "both" else any_of(answers)

    def _shows(self, side: str, face: int, before_rerolls: bool) -> Answer:
        throws = self.known.throws
        roll = throws.roll(side)
        faces = throws.first_faces(side) if before_rerolls else roll and roll.faces
        return face in faces if faces else None

    def _of_the_match(self, test: Clause) -> Answer:
        setting = self.known.setting
        match test.kind:
            case "round":
                return setting.round == test.number
            case "between_matches":
                return not setting.match_under_way
            case "round_over":
                return setting.round_is_over
            case "tiebreak":
                return bool(self.known.throws.tiebreak) or (None if self.margin is None else False)
            case "title_match":
                return self.is_title_match
            case "title_change":
                return any(self.belts_at_stake.values())
        payout = setting.event.winner_dice
        return None if payout is None else payout == test.number

    def _of_a_corner(self, test: Clause, side: str) -> Answer:
        setting, corner, other = self.known.setting, self.corners[side], other_side(side)
        wrestler, rival = corner.wrestler, setting.wrestler(other)
        otherwise = None if wrestler.unknown else False
        match test.kind:
            case "wins":
                return self.winner == side
            case "loses":
                return self.winner == other
            case "loses_by":
                close = None if self.margin is None else abs(self.margin) <= test.number
                return self.winner == other and close
            case "has_skill":
                skills = {name_key(skill.name) for skill in corner.skills}
                return name_key(test.word) in skills or otherwise
            case "at_home":
                if corner.made_at_home or same_city(wrestler.hometown, setting.event.city):
                    return True
                return None if setting.event.unknown else otherwise
            case "has_space":
                filled = any(source.space == test.word for source in corner.sources)
                return test.word not in corner.ignored and (filled or otherwise)
            case "champion":
                return bool(setting.belts_of(side))
            case "heavier":
                return _exceeds(pounds(wrestler.weight), pounds(rival.weight))
            case "lighter":
                return _exceeds(pounds(rival.weight), pounds(wrestler.weight))
            case "richer" | "poorer" if setting.rules.results_only:
                return None
            case "richer":
                return setting.cash_of(side) > setting.cash_of(other)
            case "poorer":
                return setting.cash_of(side) < setting.cash_of(other)
            case "has_lost":
                return wrestler.has_lost
            case "totals":
                return _exceeds(self.total(side), test.number - 1)
        return test.kind == "wrestles"


def all_of(answers: Iterable[Answer]) -> Answer:
    given = set(answers)
    if False in given:
        return False
    return None if None in given else True


def any_of(answers: Iterable[Answer]) -> Answer:
    given = set(answers)
    if True in given:
        return True
    return None if None in given else False


def _exceeds(one: float | None, other: float | None) -> Answer:
    return None if one is None or other is None else one > other
