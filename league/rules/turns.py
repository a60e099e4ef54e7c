"""Whose turn it is in the draft and in a round, and where a pawn may go."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import combinations, groupby

PICKS_EACH = 6
REVEALED_EACH = 5
MONEY_STACKS = (1, 2, 3, 4, 5)


def sandwich(players: Sequence[int]) -> list[int]:
    """The whole draft: A B C C B A A B C ..."""
    order: list[int] = []
    for lap in range(PICKS_EACH):
        order += reversed(players) if lap % 2 else players
    return order


def next_to_pick(players: Sequence[int], picked: Sequence[int]) -> int | None:
    """The first turn of the sandwich not yet used, so that a pick out of turn costs nobody theirs."""
    made = Counter(picked)
    for player in sandwich(players):
        if not made[player]:
            return player
        made[player] -= 1
    return None


def turn_groups(cash: Mapping[int, int]) -> list[list[int]]:
    """Poorest first, with players on equal cash grouped for a roll-off."""
    poorest_first = sorted(cash, key=cash.__getitem__)
    return [list(group) for _, group in groupby(poorest_first, key=cash.__getitem__)]


@dataclass(frozen=True)
class Layout:
    # For each event with a space open, whoever is already in it.
    events: Mapping[int, tuple[int, ...]]
    pawns_left: Mapping[int, int]

    def after(self, player: int, event: int) -> "Layout":
        events = {**self.events, event: (*self.events[event], player)}
        return replace(
            self,
            events={key: taken for key, taken in events.items() if len(taken) < 2},
            pawns_left={**self.pawns_left, player: max(self.pawns_left.get(player, 0) - 1, 0)},
        )

    def can_be_filled(self) -> bool:
        return _fillable(tuple(self.events.values()), tuple(self.pawns_left.items()))

    def safe_events(self, player: int) -> list[int]:
        """Where this player can go without leaving anyone stuck."""
        if not self.pawns_left.get(player):
            return []
        others = (event for event, taken in self.events.items() if player not in taken)
        return [event for event in others if self.after(player, event).can_be_filled()]


def next_to_place(layout: Layout, order: Sequence[int], last_turn: int | None) -> int | None:
    """Whoever has no pawns, or nowhere to put one, is skipped."""
    start = order.index(last_turn) + 1 if last_turn in order else 0
    waiting = [player for player in (*order[start:], *order[:start]) if layout.pawns_left.get(player)]
    if not layout.events or not waiting:
        return None
    return next((player for player in waiting if layout.safe_events(player)), waiting[0])


@lru_cache(maxsize=4096)
def _fillable(events: tuple[tuple[int, ...], ...], pawns: tuple[tuple[int, int], ...]) -> bool:
    if not events:
        return True
    taken = events[0]
    able = [player for player, left in pawns if left and player not in taken]
    for chosen in combinations(able, 2 - len(taken)):
        after = tuple((player, left - (player in chosen)) for player, left in pawns)
        if _fillable(events[1:], after):
            return True
    return False
