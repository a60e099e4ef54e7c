"""Which optional effect or plot card the computer uses in a match, if any."""

from collections import Counter
from collections.abc import Container, Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import product

from league.computer.decisions.corner import forecast_worth
from league.computer.decisions.seat_view import Decision, SeatView
from league.matches.proposals.reading import Reading
from league.models import Session
from league.phrases import dollars
from league.record_book.queries.prose import percent
from league.rules.effects.sentences import Effect
from league.rules.effects.vocabulary import AFTER_THE_RESULT, AFTER_THE_ROLL, BEFORE_THE_ROLL, Stage
from league.rules.match.engine import Outcome
from league.rules.match.known import Pick
from league.rules.match.lines import Line
from league.rules.match.payments import dues_of, gains, settle
from league.rules.match.rolling import Roller, purse_of, rerolls_of
from league.rules.odds import plain_totals, to_reroll
from league.sides import SIDES, other_side
from league.throws import Roll, Throws

# In dollars: what a use must gain, so that a card is saved for a better moment.
_LEAST_GAIN = 0.05
_LEAST_GAIN_IF_ONLY_ONCE = 1.0

# The places of some dice, by the name of their roll.
_Dice = Mapping[str, tuple[int, ...]]


@dataclass(frozen=True)
class Use:
    """An effect by its line's key, with whom it chooses and the dice that are thrown again."""

    key: str
    pick: Pick
    rerolled: _Dice = field(default_factory=dict)

    def rolled_pick(self, roller: Roller) -> Pick:
        """The pick was weighed with an average die, and is made with a real one."""
        return replace(self.pick, die=roller.die()) if self.pick.die else self.pick


def choose_effect(view: SeatView, reading: Reading) -> Decision[Use | None]:
    """At whichever moment the match has reached. Ask again after each use."""
    options: list[Decision[Use | None]] = [Decision(None, "No card is worth using now.")]
    if not _own_lines(view, reading):
        return options[0]
    reading = view.of_match(reading)
    for line in _own_lines(view, reading):
        for pick in _picks(view, line):
            used = reading.with_choices(reading.known.choices.using(line.key, pick))
            for option in _ways_to_use(view, reading, used, Use(line.key, pick)):
                options.append(replace(option, worth=option.worth - _least_gain(view, line)))
    return view.decide(options)


def _own_lines(view: SeatView, reading: Reading) -> list[Line]:
    stages, lines = _stages_open(reading), dict[str, Line]()
    for line in reading.state.lines:
        is_own = line.player == view.me.id and line.key not in reading.known.choices.on
        if is_own and line.status == "open" and line.is_offered_in(stages) and _can_use(view, line):
            lines.setdefault(line.key, line)
    return list(lines.values())


def _stages_open(reading: Reading) -> Container[Stage]:
    state, throws = reading.state, reading.report.throws
    if state.winner is None and not (throws.red or throws.blue):
        return BEFORE_THE_ROLL
    if state.can_be_answered:
        return (Stage.DECISION,) if throws.stood or throws.tiebreak else AFTER_THE_ROLL
    return AFTER_THE_RESULT if isinstance(reading.answer, Outcome) else ()


def _effects(line: Line) -> tuple[Effect, ...]:
    return line.source.effects if line.is_plot else (line.effect,)


def _can_use(view: SeatView, line: Line) -> bool:
    """A bet takes two, and what follows a match is weighed between matches."""
    for effect in _effects(line):
        cannot_pay = effect.cost > max(view.me.cash, 0)
        if effect.agreed or cannot_pay:
            return False
        if any(each.kind == "substitute" or each.phrase.stage is Stage.AFTER for each in effect.actions):
            return False
    return True


def _least_gain(view: SeatView, line: Line) -> float:
    only_once = line.is_plot or line.effect.limit == "session"
    may_do_better = line.effect.offered_at < Stage.CASH and view.table.round.number < Session.ROUNDS
    return _LEAST_GAIN_IF_ONLY_ONCE if only_once and may_do_better else _LEAST_GAIN


def _picks(view: SeatView, line: Line) -> list[Pick]:
    needs = set[str]().union(*(effect.needs for effect in _effects(line)))
    die = (view.table.session.die_sides + 1) // 2 if "die" in needs else None
    if "corner" in needs:
        return [Pick(side, die=die) for side in SIDES]
    if "player" in needs:
        return [Pick(player=player.id, die=die) for player in view.table.players]
    return [Pick(die=die)]


def _ways_to_use(view: SeatView, reading: Reading, used: Reading, use: Use) -> Iterator[Decision[Use]]:
    side = reading.known.setting.side_of(view.me.id)
    if reading.state.winner is None and reading.state.margin is None:
        (before, old), (after, new) = _forecast(view, reading), _forecast(view, used)
        yield Decision(use, _reason(old.get(side), new.get(side), after - before), after - before)
        return
    old = _chances(reading, {})
    paid = _effects_worth(view, used) - _effects_worth(view, reading)
    for dice in _dice_to_reroll(used, use.key):
        new = _chances(used, dice)
        gain = paid + _purse_gain(view, used, dice) + _worth(view, used, new) - _worth(view, used, old)
        yield Decision(replace(use, rerolled=dice), _reason(old.get(side), new.get(side), gain), gain)


def _reason(before: float | None, after: float | None, gain: float) -> str:
    if before is None or after is None or after <= before:
        return f"That is worth about {dollars(max(round(gain), 1))} to it."
    if after == 1:
        return "That wins the match."
    if before == 0:
        return f"It was losing, and that gave it {percent(after)} to win."
    return f"That took its chance from {percent(before)} to {percent(after)}."


def _forecast(view: SeatView, reading: Reading) -> tuple[float, dict[str, float]]:
    counts = [corner.rolling for corner in reading.state.corners.values()]
    chances = reading.forecast.chances(*counts)
    return forecast_worth(view, reading, *counts), {side: float(chances[side]) for side in SIDES}


def _dice_to_reroll(used: Reading, key: str) -> Iterator[_Dice]:
    """Each sensible choice. There is none where it would single out a die of a bare total."""
    ways: dict[str, list[tuple[int, ...]]] = {}
    for name, which in rerolls_of(used.state, key):
        roll = used.report.throws.roll(name)
        assert roll
        if which == "all" or (not roll.faces and (which == "any" or roll.count == 1)):
            ways[name] = [tuple(range(roll.count))]
        elif which == "any":
            lowest_first = sorted(range(roll.count), key=roll.faces.__getitem__)
            ways[name] = [tuple(lowest_first[:count]) for count in range(1, roll.count + 1)]
            ways[name] += [tuple(lowest_first[count:]) for count in range(1, roll.count)]
        else:
            ways[name] = [tuple(to_reroll(roll.faces, which))] if roll.faces else []
    for places in product(*ways.values()):
        yield dict(zip(ways, places, strict=True))


def _given_up(roll: Roll | None, places: tuple[int, ...]) -> int:
    assert roll
    return sum(roll.faces[place] for place in places) if roll.faces else roll.total


def _chances(reading: Reading, dice: _Dice) -> dict[str, float]:
    """Of each corner winning, once those dice are thrown again."""
    state, throws = reading.state, reading.report.throws
    if dice.keys().isdisjoint(SIDES) or state.margin is None:
        return {side: 0.5 if state.winner is None else float(state.winner == side) for side in SIDES}
    red, blue = (_new_totals(reading, throws, side, dice.get(side, ())) for side in SIDES)
    ahead = level = 0
    for (ours, our_ways), (theirs, their_ways) in product(red.items(), blue.items()):
        ahead += our_ways * their_ways * (ours > theirs)
        level += our_ways * their_ways * (ours == theirs)
    chance = (ahead + level / 2) / (red.total() * blue.total())
    return {"red": chance, "blue": 1 - chance}


def _new_totals(reading: Reading, throws: Throws, side: str, places: tuple[int, ...]) -> Counter[int]:
    kept = (reading.state.total(side) or 0) - (_given_up(throws.roll(side), places) if places else 0)
    faces = tuple(range(1, reading.table.session.die_sides + 1))
    return Counter({kept + total: ways for total, ways in plain_totals(len(places), faces).items()})


def _worth(view: SeatView, reading: Reading, chances: Mapping[str, float]) -> float:
    worth = 0.0
    for side, chance in chances.items():
        winner, loser = reading.player(side).id, reading.player(other_side(side)).id
        belts = len(reading.known.setting.belts_of(other_side(side)))
        worth += chance * view.result_worth(reading.report.event, winner, loser, belts=belts)
    return worth


def _effects_worth(view: SeatView, reading: Reading) -> float:
    setting = reading.known.setting
    return view.lead(gains(settle(dues_of(reading.state), setting.cash, debt=setting.rules.debt)))


def _purse_gain(view: SeatView, reading: Reading, dice: _Dice) -> float:
    average, gained = (view.table.session.die_sides + 1) / 2, {}
    for side in SIDES if reading.state.winner else ():
        name = purse_of(reading.state, side)
        if places := dice.get(name):
            given_up = _given_up(reading.report.throws.roll(name), places)
            gained[reading.player(side).id] = len(places) * average - given_up
    return view.lead(gained)
