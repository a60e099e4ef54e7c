"""Whose turn it is, in the draft and in a round."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import groupby

PICKS_EACH = 6
REVEALED_EACH = 5
MONEY_STACKS = (1, 2, 3, 4, 5)


def sandwich(players: Sequence[int]) -> list[int]:
    """The whole draft: A B C C B A A B C ..."""
    return [player for lap in range(PICKS_EACH) for player in (players[::-1] if lap % 2 else players)]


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
    return [list(group) for _, group in groupby(sorted(cash, key=cash.__getitem__), key=cash.__getitem__)]
