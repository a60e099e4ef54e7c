"""The goals that Ringside can judge: how each is worded, and how far a player has got on one night's records.

Words are read once, as a goal is set. From then on its kind and its subject say what it is.

How far a player has got with their goal. It rests on one night's records and on no other night's.
"""

import re
from collections.abc import Collection, Container, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Any

from league.cards.queries.catalogue import CardFace, Catalogue, Person
from league.models import GoalKind, Seat
from league.names import name_key
from league.phrases import counted, dollars, ordinal, the_belt
from league.table.queries.results import Result
from league.titles.queries.champions import HeldBelt

GOAL_COLUMNS = ("goal", "goal_kind", "goal_amount", "goal_belt_id", "goal_wrestler_id", "goal_rival_id")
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


def read_goal(
    text: str, catalogue: Catalogue, belts: Sequence[HeldBelt], *, player_id: int | None = None
) -> Goal:
    """Whatever is not exactly a goal that Ringside knows is left to the players."""
    words = _key(text)
    rivals = _ids(person for person in catalogue.people() if person.id != player_id)
    wrestlers = _ids(catalogue.deck("wrestler"))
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


@dataclass(frozen=True)
class PlayersNight:
    """What a goal is judged on. Each figure is None where the records do not know it."""

    catalogue: Catalogue
    player_id: int
    # Everyone's, in the order of play.
    results: Sequence[Result]
    belts_won: Collection[int]
    earned: int | None
    territory: int | None
    rank: int | None


@dataclass(frozen=True)
class Progress:
    # The verdict if the night ended now. None where the records cannot say.
    met: bool | None
    words: str
    # No later match can change the verdict.
    settled: bool = False


def progress(goal: Goal, night: PlayersNight) -> Progress:
    cards, players, target = night.catalogue.cards, night.catalogue.players, goal.amount or 1
    won, form = [], []
    for result in night.results:
        if result.winner and players[result.winner_player_id].id == night.player_id:
            won.append(result)
            form.append(True)
        if result.winner and players[result.loser_player_id].id == night.player_id:
            form.append(False)
    losses = form.count(False)
    match GoalKind(goal.kind):
        case GoalKind.BELT:
            taken = (
                night.catalogue.belt_id(goal.belt_id) in night.belts_won
                if goal.belt_id
                else bool(night.belts_won)
            )
            return Progress(taken, "Belt won" if taken else "Not won", settled=taken)
        case GoalKind.UNBEATEN:
            return Progress(bool(won) and not losses, f"{len(won)}–{losses}", settled=losses > 0)
        case GoalKind.WINNING_RECORD:
            return Progress(len(won) > losses, f"{len(won)}–{losses}")
        case GoalKind.WINS:
            return _wins(len(won), target)
        case GoalKind.STREAK:
            run = max((len(list(same)) for winning, same in groupby(form) if winning), default=0)
            words = f"Best run {run}, {target} needed" if run > target else f"Best run {run} of {target}"
            return Progress(run >= target, words, settled=run >= target)
        case GoalKind.BEAT_PLAYER:
            rival = players.get(goal.rival_id or 0)
            return _wins(sum(players[result.loser_player_id] is rival for result in won), target)
        case GoalKind.BEAT_WRESTLER:
            wrestler = cards.get(goal.wrestler_id or 0)
            return _wins(sum(cards[result.loser_id] is wrestler for result in won), target)
        case GoalKind.WIN_WITH:
            wrestler = cards.get(goal.wrestler_id or 0)
            return _wins(sum(cards[result.winner_id] is wrestler for result in won), target)
        case GoalKind.EARNINGS:
            return _money(night.earned, target, unknown="Pile not counted")
        case GoalKind.TERRITORIES:
            return _money(night.territory, target, unknown="Not on record")
        case GoalKind.RICHEST:
            if night.rank is None:
                return Progress(None, "Piles not counted")
            return Progress(night.rank == 1, f"In {ordinal(night.rank)} place")


def _wins(count: int, target: int) -> Progress:
    words = f"{count} wins, {target} needed" if count > target else f"{count} of {counted(target, 'win')}"
    return Progress(count >= target, words, settled=count >= target)


def _money(amount: int | None, target: int, *, unknown: str) -> Progress:
    if amount is None:
        return Progress(None, unknown)
    got, wanted = dollars(amount), dollars(target)
    return Progress(amount >= target, f"{got}, {wanted} needed" if amount > target else f"{got} of {wanted}")
