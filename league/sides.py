"""The two corners of a match."""

from typing import TypeVar

SIDES = ("red", "blue")

_T = TypeVar("_T")


def other_side(side: str) -> str:
    return "blue" if side == "red" else "red"


def winner_first(winner: str | None, red: _T, blue: _T) -> tuple[_T, _T]:
    """The winning corner's value, then the losing one's. In a no contest, red comes first."""
    return (blue, red) if winner == "blue" else (red, blue)
