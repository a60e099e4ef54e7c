"""The rules that a match can break. It is recorded all the same."""

from dataclasses import dataclass
from enum import Enum, auto


class WarningKind(Enum):
    SAME_PLAYER = auto()
    PLAYER_LEFT = auto()
    AGAINST_THE_DICE = auto()
    TIEBREAK_WITHOUT_TIE = auto()
    TIEBREAK_AFTER_EFFECT = auto()
    TOO_MANY_DICE = auto()
    WRONG_PURSE_DICE = auto()
    BELT_NOT_VACANT = auto()
    BELT_STAYS_VACANT = auto()
    BELT_NOT_HELD = auto()
    BELT_FROM_OUTSIDER = auto()
    CUT_SHORT = auto()
    LIMIT_SPENT = auto()


@dataclass(frozen=True)
class RuleWarning:
    """Which fields count depends on the kind."""

    kind: WarningKind
    side: str = ""
    player: int = 0
    belt: int = 0
    # The name of the card or sticker whose effect it is about.
    card: str = ""
    # Dice, dollars or a round; and what the rules call for.
    number: int = 0
    due: int = 0
