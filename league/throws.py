"""The dice of a match, as they lie on the table."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from league.sides import SIDES

PURSES = ("winner_purse", "loser_purse")
ROLLS = (*SIDES, *PURSES)


@dataclass(frozen=True)
class Roll:
    """`faces` is empty when only the total is known."""

    count: int
    total: int
    faces: tuple[int, ...] = ()

    @classmethod
    def of(cls, faces: Iterable[int]) -> "Roll":
        faces = tuple(faces)
        return cls(len(faces), sum(faces), faces)

    def __str__(self) -> str:
        return "+".join(map(str, self.faces)) or str(self.total)


@dataclass(frozen=True)
class Throws:
    """The dice so far. Purses are kept by role, so that they follow an overruled result."""

    red: Roll | None = None
    blue: Roll | None = None
    # Red's die and blue's, for each throw.
    tiebreak: tuple[tuple[int, int], ...] = ()
    winner_purse: Roll | None = None
    loser_purse: Roll | None = None
    # Before any reroll, where the app rolled them.
    red_first: tuple[int, ...] = ()
    blue_first: tuple[int, ...] = ()
    # What the players have let stand: a "tie", the "result", or nothing yet.
    stood: str = ""

    @property
    def in_app(self) -> bool:
        return bool(self.red_first and self.blue_first)

    def roll(self, name: str) -> Roll | None:
        """By one of the names in ROLLS."""
        found: Roll | None = getattr(self, name)
        return found

    def first_faces(self, side: str) -> tuple[int, ...]:
        return self.red_first if side == "red" else self.blue_first

    def tiebreak_of(self, side: str) -> tuple[int, ...]:
        return tuple(pair[SIDES.index(side)] for pair in self.tiebreak)

    def with_rolls(self, rolls: Mapping[str, Roll]) -> "Throws":
        """A tie-break belongs to the match dice that were tied, so it goes when they change."""
        changes: dict[str, Any] = dict(rolls)
        if not rolls.keys().isdisjoint(SIDES):
            changes.update(tiebreak=(), stood="")
        return replace(self, **changes)

    def with_tiebreak(self, red: int, blue: int) -> "Throws":
        return replace(self, tiebreak=(*self.tiebreak, (red, blue)))

    def with_real_dice(self, rolls: Mapping[str, Roll], tiebreak: tuple[int, int] | None = None) -> "Throws":
        """Real dice are entered as they finally lie, so nobody knows what they showed at first."""
        throws = self.with_rolls(rolls)
        if not rolls.keys().isdisjoint(SIDES):
            throws = replace(throws, red_first=(), blue_first=())
        return throws.with_tiebreak(*tiebreak) if tiebreak else throws

    def stored(self) -> dict[str, Any]:
        """As a pending match keeps them, with nothing for what has not been rolled."""
        stored: dict[str, Any] = {}
        for name in ROLLS:
            if roll := self.roll(name):
                stored[name] = {"count": roll.count, "total": roll.total, "faces": list(roll.faces)}
        stored["tiebreak"] = [list(pair) for pair in self.tiebreak]
        stored["red_first"] = list(self.red_first)
        stored["blue_first"] = list(self.blue_first)
        stored["stood"] = self.stood
        return {name: value for name, value in stored.items() if value}

    @classmethod
    def read(cls, stored: dict[str, Any]) -> "Throws":
        rolls = {}
        for name in ROLLS:
            if roll := stored.get(name):
                rolls[name] = Roll(roll["count"], roll["total"], tuple(roll["faces"]))
        return cls(
            **rolls,
            tiebreak=tuple((red, blue) for red, blue in stored.get("tiebreak", ())),
            red_first=tuple(stored.get("red_first", ())),
            blue_first=tuple(stored.get("blue_first", ())),
            stood=stored.get("stood", ""),
        )
