"""Wins in a row and losses in a row, of wrestlers or players.

A result is True for a win and False for a loss. None is a no contest, which neither
adds to a streak nor ends it.
"""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

# A shorter one is not news.
NOTABLE_STREAK = 3

_T = TypeVar("_T")


def streak_after(streak: int, won: bool | None) -> int:
    """A streak after one more result. Below zero, it counts losses."""
    if won is None:
        return streak
    if won:
        return streak + 1 if streak > 0 else 1
    return streak - 1 if streak < 0 else -1


def streaks_in(
    played: Iterable[_T],
    won: Callable[[_T], bool | None],
) -> Iterator[tuple[bool, list[_T]]]:
    """Each streak in turn: whether it is of wins, and what was played in it.

    It reads no further than it must, so a reversed history gives its latest streak cheaply.
    """
    streak = 0
    members: list[_T] = []
    for each in played:
        before, streak = streak, streak_after(streak, won(each))
        if before * streak < 0:
            yield before > 0, members
            members = []
        if streak != before:
            members.append(each)
    if members:
        yield streak > 0, members
