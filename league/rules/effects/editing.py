"""Changing an effect: what one tap can make of it, and other names for its skills.

Every change on offer gives an effect that reads and makes sense.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import product
from typing import Any

from league.refusal import Refusal
from league.rules.effects.reading import FIELDS, in_time, read_effect, stored_effects
from league.rules.effects.sentences import Clause, Effect
from league.rules.effects.telling import UNNAMED, is_name
from league.rules.effects.vocabulary import ACTIONS, CHOICES, RANGES, TESTS, Phrase

BLANK = Effect(())
JOINTS = ("then", "if", "unless")
# These are offered first, in this order.
USUAL = (
    *("collect", "pay", "pay_bank", "dice", "reroll", "add", "win_ties", "gain_skill", "remind"),
    *("wins", "loses", "has_skill", "champion", "at_home", "heavier", "richer", "title_match", "wrestles"),
)

_LIKELY = {"more": range(-3, 4), "points": range(-3, 10), "count": range(1, 7), "total": range(1, 19)}
_FIRST_NUMBER = {"cap": 2, "loses_by": 3, "payout": 4, "totals": 8}
_ONE_SIDED = ("heavier", "lighter", "richer", "poorer", "win_ties")
_RESULTS = ("wins", "loses", "loses_by")


@dataclass(frozen=True)
class Carrier:
    """What the effect is on, and the campaign that it is in."""

    # "wrestler", "territory", "event" or "plot". Blank for a sticker that has no kind yet.
    kind: str
    has_other_effects: bool = False
    # The skills and belts there are, by slot.
    names: Mapping[str, list[str]] = field(default_factory=dict)
    die_sides: int = 6


@dataclass(frozen=True)
class Spot:
    """A clause of an effect, or the place for one more. With no slot, it means the clause's wording."""

    joint: str
    place: int
    slot: str = ""

    def __str__(self) -> str:
        return f"{self.joint}.{self.place}.{self.slot}"


def clauses(effect: Effect, joint: str) -> tuple[Clause, ...]:
    unless = (effect.unless,) if effect.unless else ()
    return {"then": effect.actions, "if": effect.tests, "unless": unless}[joint]


def clause_at(effect: Effect, spot: Spot) -> Clause | None:
    return next(iter(clauses(effect, spot.joint)[spot.place :]), None)


def spots(effect: Effect) -> Iterator[Spot]:
    for joint in JOINTS if effect.actions else JOINTS[:1]:
        there = clauses(effect, joint)
        for place, clause in enumerate(there):
            yield from (Spot(joint, place, slot) for slot in ("", *clause.phrase.slots))
        if joint != "unless" or not there:
            yield Spot(joint, len(there))


def put(effect: Effect, spot: Spot, clause: Clause | None) -> Effect:
    """None takes the clause out."""
    there = list(clauses(effect, spot.joint))
    there[spot.place : spot.place + 1] = [clause] if clause else []
    if spot.joint == "unless":
        return replace(effect, unless=clause)
    return (
        replace(effect, actions=tuple(there)) if spot.joint == "then" else replace(effect, tests=tuple(there))
    )


def value_of(clause: Clause, slot: str) -> Any:
    return getattr(clause, FIELDS.get(slot, "word"))


def filled(clause: Clause, slot: str, value: Any) -> Clause:
    """Naming the other party of a payment turns it round."""
    if clause.whom and slot in ("who", "whom") and value in clause.parties - {value_of(clause, slot)}:
        return replace(clause, who=clause.whom, whom=clause.who)
    return replace(clause, **{FIELDS.get(slot, "word"): value})


def wordings(effect: Effect, spot: Spot, carrier: Carrier) -> list[Clause]:
    """One clause for each phrase that can stand there, the usual ones first."""
    phrases, now = ACTIONS if spot.joint == "then" else TESTS, clause_at(effect, spot)
    found = []
    for kind in dict.fromkeys(kind for kind in (*USUAL, *phrases) if kind in phrases):
        tries = [now] if now and now.kind == kind else _first_tries(phrases[kind], now)
        if fit := next((one for one in tries if allows(effect, put(effect, spot, one), carrier)), None):
            found.append(fit)
    return found


def likely_values(slot: str, carrier: Carrier) -> list[Any]:
    if slot in RANGES:
        return [number for number in _LIKELY.get(slot, range(1, 13)) if number and number in RANGES[slot]]
    return list(carrier.names.get(slot, ()) if is_name(slot) else CHOICES[slot])


def allows(effect: Effect, changed: Effect, carrier: Carrier) -> bool:
    """What was odd already, as a spreadsheet may have left it, does not block other changes."""
    if not changed.actions or in_time(changed) != changed:
        return False
    if len(_oddities(changed, carrier)) > len(_oddities(effect, carrier)):
        return False
    try:
        return read_effect(str(changed)) == changed
    except Refusal:
        return False


def unnamed_spot(effect: Effect) -> Spot | None:
    """Where a skill or a belt has still to be chosen."""
    named = (spot for spot in spots(effect) if spot.slot and is_name(spot.slot))
    return next((spot for spot in named if clauses(effect, spot.joint)[spot.place].word == UNNAMED), None)


@lru_cache(maxsize=4096)
def skills_in(sentence: str) -> tuple[str, ...]:
    names = []
    for effect in stored_effects([sentence]):
        names += [clause.word for clause in (*effect.actions, *effect.every_test) if _names_skill(clause)]
    return tuple(names)


def with_skills_renamed(sentence: str, new_name: Callable[[str], str]) -> str:
    """A sentence with nothing to rename is left exactly as it is."""
    if all(new_name(name) == name for name in skills_in(sentence)):
        return sentence

    def renamed(clause: Clause) -> Clause:
        return replace(clause, word=new_name(clause.word)) if _names_skill(clause) else clause

    (effect,) = stored_effects([sentence])
    actions, tests = tuple(map(renamed, effect.actions)), tuple(map(renamed, effect.tests))
    unless = renamed(effect.unless) if effect.unless else None
    return str(replace(effect, actions=actions, tests=tests, unless=unless))


def _first_tries(phrase: Phrase, old: Clause | None) -> Iterator[Clause]:
    """Those that keep most of the old clause come first."""

    def values(slot: str) -> list[Any]:
        is_subject = FIELDS.get(slot) == "who"
        kept = [value_of(old, slot)] if old and (is_subject or slot in old.phrase.slots) else []
        if slot in RANGES:
            return [*kept, _FIRST_NUMBER.get(phrase.kind, 1)]
        return [*kept, UNNAMED] if is_name(slot) else [*filter(None, kept), *CHOICES[slot]]

    names = [FIELDS.get(slot, "word") for slot in phrase.slots]
    for chosen in product(*map(values, phrase.slots)):
        yield Clause(phrase.kind, **dict(zip(names, chosen, strict=True)))


def _oddities(effect: Effect, carrier: Carrier) -> list[Clause]:
    tests = effect.every_test
    repeated = [test for place, test in enumerate(tests) if test in tests[:place]]
    return [*repeated, *(clause for clause in (*effect.actions, *tests) if _is_odd(clause, carrier))]


def _is_odd(clause: Clause, carrier: Carrier) -> bool:
    """It would do nothing, or would always or never hold."""
    slots = clause.phrase.slots
    match clause.kind:
        case "wrestles":
            return clause.who != "you" or carrier.kind in ("wrestler", "event")
        case "between_matches" | "round_over":
            return carrier.kind != "plot"
        case "used":
            return not carrier.has_other_effects
        case "win_instead":
            return clause.who in ("winner", "both")
        case "shows":
            return clause.number > carrier.die_sides
        case kind if kind in _RESULTS:
            return clause.who in ("winner", "both") or (clause.who == "loser" and kind != "loses_by")
        case kind if kind in _ONE_SIDED:
            return clause.who == "both"
    if "dice" in slots and clause.word.startswith("a "):
        return int(clause.word.removeprefix("a ")) > carrier.die_sides
    if "belt" in slots:
        return not carrier.names.get("belt")
    counts = any(slot in RANGES and slot != "total" for slot in slots)
    return (counts and not clause.number) or (bool(clause.whom) and clause.who == clause.whom)


def _names_skill(clause: Clause) -> bool:
    return "skill" in clause.phrase.slots
