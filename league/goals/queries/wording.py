"""How each goal that Ringside can judge is worded, and reading one back from its words.

Words are read once, as a goal is set. From then on its kind and subject say what it is.
"""

import re
from collections.abc import Container, Iterable, Iterator, Sequence

from league.cards.queries.catalogue import CardFace, Catalogue, Person
from league.goals.queries.judging import Goal
from league.models import GoalKind
from league.names import name_key
from league.phrases import counted, the_belt, times
from league.titles.queries.champions import HeldBelt

_COUNTING = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_SPELLED = {word: number for number, word in enumerate(_COUNTING, start=1)}
_SPELLED |= {"a": 1, "once": 1, "twice": 2}
_NUMBER = rf"(?P<amount>[1-9][0-9]{{0,3}}|{'|'.join(_SPELLED)})"
_MATCHES = rf"win {_NUMBER} match(?:es)?"
_BEAT = (
    r"beat (?P<name>.+)",
    r"beat (?P<name>.+) (?P<amount>once|twice)",
    rf"beat (?P<name>.+) {_NUMBER} times",
)
_PATTERNS = {
    GoalKind.BELT: [r"win a (?:belt|title)"],
    GoalKind.UNBEATEN: [r"(?:go|stay) (?:unbeaten|undefeated)"],
    GoalKind.WINS: [_MATCHES],
    GoalKind.WINNING_RECORD: [r"win more than i lose"],
    GoalKind.STREAK: [rf"{_MATCHES} in a row"],
    GoalKind.EARNINGS: [rf"earn \${_NUMBER}"],
    GoalKind.TERRITORIES: [rf"earn \${_NUMBER} from territories"],
    GoalKind.RICHEST: [r"finish richest"],
    GoalKind.BEAT_PLAYER: _BEAT,
    GoalKind.BEAT_WRESTLER: _BEAT,
    GoalKind.WIN_WITH: [rf"{_MATCHES} with (?P<name>.+)"],
}
WITH_AN_AMOUNT = {kind for kind, patterns in _PATTERNS.items() if "<amount>" in patterns[-1]}


def wording(kind: str, amount: int | None = None, subject: str = "") -> str:
    """A goal in words. `subject` is the name of its belt, wrestler or rival."""
    number = amount or 1
    matches = counted(number, "match", "matches")
    beat = f"Beat {subject}" if number == 1 else f"Beat {subject} {times(number)}"
    return {
        GoalKind.BELT: f"Win {the_belt(subject) if subject else 'a belt'}",
        GoalKind.UNBEATEN: "Go unbeaten",
        GoalKind.WINS: f"Win {matches}",
        GoalKind.WINNING_RECORD: "Win more than I lose",
        GoalKind.STREAK: f"Win {matches} in a row",
        GoalKind.EARNINGS: f"Earn ${number}",
        GoalKind.TERRITORIES: f"Earn ${number} from territories",
        GoalKind.RICHEST: "Finish richest",
        GoalKind.BEAT_PLAYER: beat,
        GoalKind.BEAT_WRESTLER: beat,
        GoalKind.WIN_WITH: f"Win {matches} with {subject}",
    }[GoalKind(kind)]


def read_goal(
    text: str,
    catalogue: Catalogue,
    belts: Sequence[HeldBelt],
    *,
    player_id: int | None = None,
) -> Goal:
    """The goal that the words are exactly, or else one that is left to the players."""
    words = _key(text)
    rivals = _ids(person for person in catalogue.people() if person.id != player_id)
    wrestlers = _ids(catalogue.deck("wrestler"))
    for kind, amount, name in _readings(words):
        if name is None:
            return Goal(text, kind.value, amount)
        if kind == GoalKind.BEAT_PLAYER and name in rivals:
            return Goal(text, kind.value, amount, rival_id=rivals[name])
        if kind != GoalKind.BEAT_PLAYER and name in wrestlers:
            return Goal(text, kind.value, amount, wrestler_id=wrestlers[name])
    for belt in belts:
        if not belt.retired and _is_to_win(words, belt, wrestlers):
            return Goal(text, GoalKind.BELT.value, belt_id=belt.id)
    return Goal(text)


def _readings(words: str) -> Iterator[tuple[GoalKind, int | None, str | None]]:
    """Each kind whose pattern fits, with any amount and any name that it found."""
    for kind, patterns in _PATTERNS.items():
        for pattern in patterns:
            if found := re.fullmatch(pattern, words):
                parts = found.groupdict()
                number = parts.get("amount", "1")
                amount = _SPELLED.get(number) or int(number)
                name = _key(parts["name"]) if "name" in parts else None
                yield kind, amount if kind in WITH_AN_AMOUNT else None, name


def _is_to_win(words: str, belt: HeldBelt, wrestlers: Container[str]) -> bool:
    title = re.escape(_key(belt.title))
    found = re.fullmatch(rf"win {title}[.!]*(?: back)?(?: from (?P<name>.+))?", words)
    return found is not None and (not found["name"] or found["name"] in wrestlers)


def _key(text: str) -> str:
    return name_key(text).rstrip(".! ")


def _ids(named: Iterable[CardFace | Person]) -> dict[str, int]:
    return {_key(one.name): one.id for one in named}
