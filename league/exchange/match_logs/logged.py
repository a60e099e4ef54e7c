"""What a log can say about a match and a night."""

import datetime
from dataclasses import dataclass, field

from league.phrases import full_date

LOG_COLUMNS = (
    *("date", "winner", "loser", "winner_player", "loser_player", "round", "event"),
    *("winner_purse", "loser_purse", "dice", "title", "notes"),
)
EXAMPLE_ROW = (
    *("2026-03-14", "Example Eddie", "Sample Sam", "Ana", "Bo", 1, "Example Brawl"),
    *(11, 3, 5, "Example Title", "Won with the last die."),
)


@dataclass(frozen=True)
class LoggedMatch:
    """In a no contest, the winner and the loser are only the two corners."""

    winner: str
    loser: str
    winner_player: str
    loser_player: str
    round: int | None = None
    event: str = ""
    winner_purse: int | None = None
    loser_purse: int | None = None
    dice: int | None = None
    # The belts won or defended. None where the log has no such column.
    titles: tuple[str, ...] | None = None
    notes: str = ""
    no_contest: bool = False
    # In the file that it was read from.
    row: int = 0


@dataclass(frozen=True)
class LoggedNight:
    date: datetime.date
    # Tells apart the nights of one date. Usually blank.
    label: str = ""
    matches: list[LoggedMatch] = field(default_factory=list)

    @property
    def has_purses(self) -> bool:
        return any((match.winner_purse, match.loser_purse) != (None, None) for match in self.matches)

    def __str__(self) -> str:
        return full_date(self.date) + f" (night {self.label})" * bool(self.label)
