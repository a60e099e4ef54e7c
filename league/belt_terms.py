"""What the players said about belts in a match, and what that comes to for any holder."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Literal

# Who has a belt going into a match. "another" is also a belt that is out of play.
Holder = Literal["winner", "loser", "nobody", "another"]


@dataclass(frozen=True)
class BeltTerms:
    """Belt ids, by the kinds of `BeltTerm`. With nothing said, the loser's belts move."""

    left: frozenset[int] = frozenset()
    put_up: frozenset[int] = frozenset()
    won: frozenset[int] = frozenset()
    non_title: bool = False

    @property
    def named(self) -> frozenset[int]:
        return self.put_up | self.won

    def at_stake(self, belt_id: int) -> bool:
        """Whether a wrestler who holds the belt defends it, or stands to lose it."""
        return not self.non_title or belt_id in self.named

    def moves(self, belt_id: int, holder: Holder) -> bool:
        """Whether the winner takes the belt."""
        if belt_id in self.won:
            return holder != "winner"
        if holder == "loser":
            return self.at_stake(belt_id) and belt_id not in self.left
        return holder == "nobody" and belt_id in self.put_up

    def is_title_match(self, holders: Mapping[int, Holder]) -> bool:
        """Whether either wrestler stands to win or lose a belt. `holders` is by belt id."""
        for belt_id, holder in holders.items():
            is_held = holder in ("winner", "loser")
            if self.at_stake(belt_id) if is_held else self.moves(belt_id, holder):
                return True
        return False

    def such_that(self, belt_id: int, holder: Holder, *, moves: bool) -> "BeltTerms":
        """These terms, with the least change that makes the belt move or stay."""
        if holder == "winner" or self.moves(belt_id, holder) == moves:
            return self
        belt = {belt_id}
        if not moves:
            left = self.left | belt if holder == "loser" else self.left
            put_up = self.put_up - belt if holder == "nobody" else self.put_up
            return replace(self, left=left, put_up=put_up, won=self.won - belt)
        if holder == "another":
            return replace(self, won=self.won | belt)
        needs_naming = holder == "nobody" or self.non_title
        put_up = self.put_up | belt if needs_naming else self.put_up
        return replace(self, left=self.left - belt, put_up=put_up)

    def explaining(self, holders: Mapping[int, Holder], moved: Collection[int]) -> "BeltTerms":
        """With whatever else must have been said, for just those belts to have moved.

        Matches from before release 0.3.0 have no terms stored, so theirs are all found this way.
        """
        terms = self
        for belt_id, holder in holders.items():
            terms = terms.such_that(belt_id, holder, moves=belt_id in moved)
        return terms

    def rows(self) -> Iterator[tuple[str, int]]:
        """The kind and the belt's id of each `BeltTerm` that stores these."""
        for kind in ("left", "put_up", "won"):
            for belt_id in sorted(getattr(self, kind)):
                yield kind, belt_id


NOTHING_SAID = BeltTerms()
NON_TITLE = BeltTerms(non_title=True)
