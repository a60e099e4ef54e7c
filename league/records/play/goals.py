"""The goals that Ringside can judge: how each is worded, and how it is known from what a player typed.

Words are read once, as a goal is set. From then on its kind and its subject say what it is.
"""

import re
from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from league.models import GoalKind, Seat
from league.names import name_key
from league.phrases import counted, the_belt
from league.records.cards.box import Box, CardFace, Person
from league.records.titles.champions import HeldBelt

GOAL_COLUMNS = ("goal", "goal_kind", "goal_amount", "goal_belt_id", "goal_wrestler_id", "goal_rival_id")


@dataclass(frozen=True, slots=True)
class Goal:
    """With no kind, only the players can judge it. Ids are as stored."""

    text: str = ""
    kind: str = ""
    amount: int | None = None
    belt_id: int | None = None
    wrestler_id: int | None = None
    rival_id: int | None = None

    def columns(self) -> dict[str, Any]:
        return dict(zip(GOAL_COLUMNS, (getattr(self, name) for name in Goal.__slots__), strict=True))


def goal_of(seat: Seat) -> Goal:
    return Goal(*(getattr(seat, column) for column in GOAL_COLUMNS))


def wording(kind: str, amount: int | None = None, subject: str = "") -> str:
    """`subject` is the name of its belt, wrestler or rival."""
    number = amount or 1
    matches = counted(number, "match", "matches")
    times = {1: "", 2: " twice"}.get(number, f" {number} times")
    return {
        GoalKind.BELT: f"Win {the_belt(subject) if subject else 'a belt'}",
        GoalKind.UNBEATEN: "Go unbeaten",
        GoalKind.WINS: f"Win {matches}",
        GoalKind.WINNING_RECORD: "Win more than I lose",
        GoalKind.STREAK: f"Win {matches} in a row",
        GoalKind.EARNINGS: f"Earn ${number}",
        GoalKind.TERRITORIES: f"Earn ${number} from territories",
        GoalKind.RICHEST: "Finish richest",
        GoalKind.BEAT_PLAYER: f"Beat {subject}{times}",
        GoalKind.BEAT_WRESTLER: f"Beat {subject}{times}",
        GoalKind.WIN_WITH: f"Win {matches} with {subject}",
    }[GoalKind(kind)]


_COUNTING = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_SPELLED = {"a": 1, "once": 1, "twice": 2} | {word: n for n, word in enumerate(_COUNTING, start=1)}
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
WITH_AN_AMOUNT = frozenset(kind for kind, patterns in _PATTERNS.items() if "<amount>" in patterns[-1])


def read_goal(text: str, box: Box, belts: Sequence[HeldBelt], *, player_id: int | None = None) -> Goal:
    """Whatever is not exactly a goal that Ringside knows is left to the players."""
    words = _key(text)
    rivals = _ids(person for person in box.people() if person.id != player_id)
    wrestlers = _ids(box.deck("wrestler"))
    for kind, patterns in _PATTERNS.items():
        for found in filter(None, (re.fullmatch(pattern, words) for pattern in patterns)):
            name, number = found.groupdict().get("name", ""), found.groupdict().get("amount", "1")
            amount = (_SPELLED.get(number) or int(number)) if kind in WITH_AN_AMOUNT else None
            goal = Goal(text, kind.value, amount)
            if not name:
                return goal
            if kind == GoalKind.BEAT_PLAYER and _key(name) in rivals:
                return replace(goal, rival_id=rivals[_key(name)])
            if kind != GoalKind.BEAT_PLAYER and _key(name) in wrestlers:
                return replace(goal, wrestler_id=wrestlers[_key(name)])
    belt = next((belt for belt in belts if not belt.retired and _is_to_win(words, belt, wrestlers)), None)
    return Goal(text, GoalKind.BELT.value, belt_id=belt.id) if belt else Goal(text)


def _is_to_win(words: str, belt: HeldBelt, wrestlers: Container[str]) -> bool:
    title = re.escape(_key(belt.title))
    found = re.fullmatch(rf"win {title}[.!]*(?: back)?(?: from (?P<name>.+))?", words)
    return found is not None and (not found["name"] or found["name"] in wrestlers)


def _key(text: str) -> str:
    return name_key(text).rstrip(".! ")


def _ids(named: Iterable[CardFace | Person]) -> dict[str, int]:
    return {_key(one.name): one.id for one in named}
