"""From a sentence to an effect, or to a refusal that names the word at fault and the nearest wording."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from difflib import SequenceMatcher
from functools import lru_cache
from typing import Any

from league.refusal import Refusal
from league.rules.effects.sentences import Clause, Effect, is_plain_name, known_at
from league.rules.effects.vocabulary import (
    ACTIONS,
    CHOICES,
    LIMIT_KEYWORD,
    LIMITS,
    MOST_EFFECTS,
    RANGES,
    TESTS,
    Phrase,
)

_LONGEST = 400
_TYPOGRAPHY = str.maketrans({"−": "-", "–": "-", "‑": "-", "“": '"', "”": '"'})
_SAME_WORD = {
    "are": "is",
    "have": "has",
    "an": "a",
    "tiebreak": "tie-break",
    "re-roll": "reroll",
    "night": "session",
}
FIELDS = {"who": "who", "about": "who", "whom": "whom", **dict.fromkeys(RANGES, "number")}
_JOINTS = ("then", "if", "and", "unless")
_MANNERS = ("may", "agreed", *(f"{LIMIT_KEYWORD} {limit}" for limit in LIMITS))


class Unreadable(Refusal):
    def __init__(self, sentence: str, word: str, nearest: str, cause: str = "") -> None:
        cause = cause or (f"Ringside cannot read “{word}” there." if word else "It stops too soon.")
        super().__init__(f"“{sentence}”: {cause} The nearest wording that works is “{nearest}”.")
        self.word, self.nearest = word, nearest


def read_effects(cell: str | Iterable[str]) -> list[str]:
    """A cell's sentences, or a list of them, as they are stored."""
    written = re.split(r"[;\r\n]", cell) if isinstance(cell, str) else cell
    sentences = [sentence for sentence in written if sentence.strip(" .\t")]
    check_count(len(sentences))
    return [str(read_effect(sentence)) for sentence in sentences]


def check_count(effects: int) -> None:
    if effects > MOST_EFFECTS:
        raise Refusal(f"A card can have {MOST_EFFECTS} effects at most, and this has {effects}.")


def stored_effects(sentences: Iterable[str]) -> tuple[Effect, ...]:
    """Leaves out any that cannot be read, as one written by a later release might not be."""
    effects = []
    for sentence in sentences:
        with suppress(Refusal):
            effects.append(read_effect(str(sentence)))
    return tuple(effects)


@lru_cache(maxsize=4096)
def read_effect(sentence: str) -> Effect:
    if len(sentence) > _LONGEST:
        raise Refusal(f"An effect can have {_LONGEST} characters at most, and this has {len(sentence)}.")
    sentence = " ".join(sentence.split())
    text = re.sub(r"(?i)\btie break", "tie-break", sentence.translate(_TYPOGRAPHY).rstrip("."))
    words = re.findall(r'"[^"]*"|[,:]|[^\s,:]+', re.sub(r"(?<![^ ])([$+-]) (?=\d)", r"\1", text))
    colon = words.index(":") if ":" in words else -1
    faults: list[str] = []
    manner = _read_manner(words[: max(colon, 0)], faults)
    effect = Effect(**_read_body(words[colon + 1 :], faults), **manner)
    workable = in_time(effect)
    if faults:
        raise Unreadable(sentence, faults[0], str(workable))
    for clause in (*effect.actions, *effect.every_test):
        if clause not in (*workable.actions, *workable.every_test):
            cause = f"“{clause}” cannot be known until later in the match than this happens."
            raise Unreadable(sentence, str(clause), str(workable), cause)
    return effect


def in_time(effect: Effect) -> Effect:
    """Without whatever could not be known when it is needed."""
    actions = [a if known_at(a) <= effect.stage_of(a) else replace(a, who="you") for a in effect.actions]
    return replace(
        effect,
        actions=tuple(actions),
        tests=tuple(test for test in effect.tests if known_at(test) <= effect.stage),
        unless=effect.unless if effect.unless and known_at(effect.unless) <= effect.stage else None,
    )


def _read_manner(words: Sequence[str], faults: list[str]) -> dict[str, Any]:
    """What cannot be read is added to `faults`, and the nearest wording is taken in its place."""
    manner: dict[str, Any] = {}
    for part in filter(None, map(str.split, " ".join(words).split(","))):
        dollars = next(
            (n for word in part if (n := _number("dollars", f"${word.lstrip('$')}")) is not None), None
        )
        wording = _closest(" ".join(part), [*_MANNERS, f"for ${1 if dollars is None else dollars}"])
        if (at := _first_difference(part, wording.split())) is not None:
            faults.append("".join(part[at : at + 1]))
        if wording.startswith("for"):
            manner["cost"] = dollars or 0
        elif wording.startswith("once"):
            faults += [part[-1]] * ("limit" in manner)
            manner["limit"] = wording.split()[-1]
        else:
            manner[wording] = True
    return manner


def _read_body(words: Sequence[str], faults: list[str]) -> dict[str, Any]:
    parts: list[tuple[str, list[str]]] = [("then", [])]
    for word in words:
        if word.casefold() in _JOINTS:
            parts.append((word.casefold(), []))
        elif word != ",":
            parts[-1][1].append(word)
    actions: list[Clause] = []
    tests: list[Clause] = []
    unless = None
    for joint, part in parts:
        expected = () if unless else ("and", "unless") if tests else ("then", "if", "unless")
        faults += [joint] * (joint not in expected)
        if joint == "then" or (joint == "and" and not tests and not unless):
            actions.append(_read_clause(part, faults, is_action=True))
        elif joint == "unless":
            unless = _read_clause(part, faults, is_action=False)
        elif not unless or joint == "if":
            tests.append(_read_clause(part, faults, is_action=False))
    return {"actions": tuple(actions), "tests": tuple(tests), "unless": unless}


def _read_clause(words: Sequence[str], faults: list[str], *, is_action: bool) -> Clause:
    clause, fault = _nearest_clause(tuple(word for word in words if word.casefold() != "the"), is_action)
    if fault is not None:
        faults.append(fault)
    return clause


# The builder reads a sentence again for each wording that it could offer, with one clause changed.
@lru_cache(maxsize=4096)
def _nearest_clause(words: tuple[str, ...], is_action: bool) -> tuple[Clause, str | None]:
    """With the word at fault, unless they fit it."""
    phrases = (ACTIONS if is_action else TESTS).values()
    attempts = [_attempt(words, phrase) for phrase in phrases]
    if found := next((clause for clause, _ in attempts if clause), None):
        return found, None
    furthest = max(at for _, at in attempts)
    guesses = {str(guess): guess for guess in (_guess(words, phrase) for phrase in phrases)}
    return guesses[_closest(" ".join(words), guesses)], "".join(words[furthest : furthest + 1])


def _attempt(words: Sequence[str], phrase: Phrase) -> tuple[Clause | None, int]:
    """The clause if the words fit the phrase, and how many of them did."""
    values: dict[str, Any] = {}
    at = 0
    wanted = [word for word in phrase.wording.split() if word != "the"]
    for place, part in enumerate(wanted, start=1):
        slot = part.strip("{}")
        if at == len(words) or (slot == part and _stem(words[at]) != _stem(part)):
            return None, at
        if slot == part:
            at += 1
        elif filled := _fill(slot, words[at:], words_after=len(wanted) - place):
            values[FIELDS.get(slot, "word")], at = filled[0], at + filled[1]
        else:
            return None, at
    return Clause(phrase.kind, **values) if at == len(words) else None, at


def _fill(slot: str, words: Sequence[str], *, words_after: int) -> tuple[str | int, int] | None:
    """The slot's value, and how many words it took."""
    if slot in RANGES:
        number = _number(slot, words[0])
        return None if number is None else (number, 1)
    if slot in CHOICES:
        fits = (c for c in CHOICES[slot] if _first_difference(words[: len(c.split())], c.split()) is None)
        choice = max(fits, key=len, default=None)
        return (choice, len(choice.split())) if choice else None
    if quoted := re.fullmatch(r'" *([^";]*[^"; ]) *"', words[0]):
        return quoted[1], 1
    sizes = range(len(words) - words_after, 0, -1)
    return next(((" ".join(words[:n]), n) for n in sizes if is_plain_name(" ".join(words[:n]))), None)


def _number(slot: str, word: str) -> int | None:
    shape = {"dollars": r"\$([0-9]+)", "more": r"([+-][0-9]+)"}.get(slot, r"([+-]?[0-9]+)")
    found = re.fullmatch(shape, word)
    return int(found[1]) if found and int(found[1]) in RANGES[slot] else None


def _guess(words: Sequence[str], phrase: Phrase) -> Clause:
    """The phrase, with its slots filled from whatever the words offer."""
    values: dict[str, Any] = {}
    figures = [int(figure) for figure in re.findall(r"-?[0-9]+", " ".join(words))] or [1]
    for slot in phrase.slots:
        if slot in RANGES:
            value: str | int = min(max(figures[0], RANGES[slot][0]), RANGES[slot][-1])
        elif slot in CHOICES:
            likely = words[:1] if FIELDS.get(slot) == "who" else words[2:]
            value = max(CHOICES[slot], key=lambda c: max((_likeness(w, c) for w in likely), default=0))
        else:
            value = next((word for word in words[2:3] if is_plain_name(word)), slot.upper())
        values[FIELDS.get(slot, "word")] = value
    return Clause(phrase.kind, **values)


def _stem(word: str) -> str:
    """Equal for the two forms of a verb."""
    word = word.casefold()
    return _SAME_WORD.get(word, _SAME_WORD.get(word.removesuffix("s"), word)).removesuffix("s")


def _first_difference(words: Sequence[str], wanted: Sequence[str]) -> int | None:
    ours, theirs = ([_stem(word) for word in each] for each in (words, wanted))
    same = next((at for at, pair in enumerate(zip(ours, theirs, strict=False)) if pair[0] != pair[1]), None)
    return None if ours == theirs else min(len(ours), len(theirs)) if same is None else same


def _closest(text: str, wordings: Iterable[str]) -> str:
    return max(wordings, key=lambda wording: _likeness(text, wording))


def _likeness(one: str, other: str) -> float:
    return SequenceMatcher(None, one.casefold(), other.casefold()).ratio()
