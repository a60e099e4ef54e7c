"""Sentences whose names can become links."""

from collections.abc import Iterable
from dataclasses import dataclass
from string import Formatter
from typing import Literal

from league.cards.queries.catalogue import CardFace, Person
from league.models import Belt
from league.phrases import listed, the_belt
from league.table.queries.results import Result
from league.table.queries.table import Seated
from league.titles.queries.champions import HeldBelt
from league.titles.queries.reigns import Reign


@dataclass(frozen=True, slots=True)
class Mention:
    page: Literal["card", "player", "title", "session", "season"]
    id: int
    name: str

    def __str__(self) -> str:
        return self.name


@dataclass(frozen=True, slots=True)
class Prose:
    parts: tuple[str | Mention, ...] = ()

    def __str__(self) -> str:
        return "".join(map(str, self.parts))

    def __bool__(self) -> bool:
        return bool(self.parts)


Named = Mention | CardFace | Person | Seated | Belt | HeldBelt


def mention(thing: Named) -> Mention:
    """A card, a player or a belt as a name that links to its page."""
    if isinstance(thing, Mention):
        return thing
    if isinstance(thing, CardFace):
        return Mention("card", thing.id, thing.name)
    if isinstance(thing, Person | Seated):
        return Mention("player", thing.id, thing.name)
    return Mention("title", thing.id, thing.name)


def say(pattern: str, *things: object) -> Prose:
    """Fills each `{}` in turn. Users' words go in `things`, never in the pattern."""
    parts: list[str | Mention] = []
    waiting = iter(things)
    for words, gap, _, _ in Formatter().parse(pattern):
        parts.append(words)
        thing = "" if gap is None else next(waiting)
        if isinstance(thing, Prose):
            parts += thing.parts
        elif isinstance(thing, Named):
            parts.append(mention(thing))
        else:
            parts.append(str(thing))
    return Prose(tuple(part for part in parts if part))


def series(things: Iterable[object]) -> Prose:
    """`A, B and C`."""
    every = list(things)
    return say(listed(["{}"] * len(every)), *every)


def title_of(belt: Belt) -> Prose:
    """`the World title`."""
    words = the_belt(belt.name)
    name = words.removeprefix("the ")
    return say("{}{}", words.removesuffix(name), Mention("title", belt.pk, name))


def session(number: int) -> Mention:
    """`session 7`."""
    return Mention("session", number, f"session {number}")


def winner_of(result: Result) -> Mention:
    return Mention("card", result.winner_id, result.winner_name)


def loser_of(result: Result) -> Mention:
    return Mention("card", result.loser_id, result.loser_name)


def champion_of(reign: Reign) -> Mention:
    assert reign.wrestler
    return Mention("card", reign.wrestler.id, reign.ring_name)


def beaten_by(reign: Reign) -> Mention:
    """The loser of the match that began it."""
    assert reign.beat
    return Mention("card", reign.beat.id, reign.beat_name)


def event_of(result: Result) -> Mention | None:
    return Mention("card", result.event_id, result.event_name) if result.event_id else None


def venue_of(result: Result) -> Prose:
    """` at Riverboat Rumble`, or nothing."""
    event = event_of(result)
    return say(" at {}", event) if event else Prose()


def percent(chance: float) -> str:
    """`12%`, never rounded to a certainty that it is not."""
    if 0 < chance < 0.005:
        return "<1%"
    if 0.995 <= chance < 1:
        return ">99%"
    return f"{chance:.0%}"
