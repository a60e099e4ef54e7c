"""A night as the offline notepad's page keeps it. Every value is text, just as it was typed."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field, ValidationError

from league.names import name_key
from league.refusal import Refusal

_KEY = "night_sheet"
NOT_A_NIGHT = (
    "This is not the whole text of an offline notepad. Copy it again, from its first line to its last."
)

_RowKind = Literal[
    "match", "challenge", "plot", "sticker", "award", "vacate", "cash", "trade", "join", "leave"
]


class PlayerLine(BaseModel):
    id: str = ""
    name: str = ""
    picks: list[str] = []
    pile: str = ""
    goal: str = ""
    met: str = ""

    @property
    def is_blank(self) -> bool:
        return not (self.name or any(self.picks) or self.pile or self.goal or self.met)


class CardAnswer(BaseModel):
    """What the players said about one effect in a match: a score sheet's use, with its corner."""

    name: str
    corner: Literal["red", "blue", ""] = ""
    # Only for a plot card: who played it.
    player: str = ""
    effect: str = ""
    applied: str = ""
    chosen: str = ""
    die: str = ""


class Row(BaseModel):
    """Each kind uses a few of the fields."""

    id: str = ""
    kind: _RowKind = "match"
    event: str = ""
    winner: str = ""
    winner_player: str = ""
    winner_purse: str = ""
    loser: str = ""
    loser_player: str = ""
    loser_purse: str = ""
    dice: str = ""
    belts: list[str] = []
    declined: list[str] = []
    non_title: str = ""
    no_contest: str = ""
    territory: str = ""
    territory_player: str = ""
    take: str = ""
    player: str = ""
    to: str = ""
    amount: str = ""
    answer: str = ""
    reason: str = ""
    sticker: str = ""
    card: str = ""
    belt: str = ""
    wrestler: str = ""
    wrestler_player: str = ""
    plot: str = ""
    # The answers to what sending asked.
    chosen: list[str] = []
    uncollected: str = ""
    cards: list[CardAnswer] = []

    def is_play_of(self, said: CardAnswer) -> bool:
        """Whether this is the row of a plot card that a match's answer names."""
        same_card = self.kind == "plot" and name_key(self.plot) == name_key(said.name)
        return same_card and name_key(self.player) == name_key(said.player)

    @property
    def is_blank(self) -> bool:
        values = [
            value for name, value in self if name not in ("id", "kind", "chosen", "uncollected", "cards")
        ]
        # A list may hold only blanks.
        return not any(map(any, values))


class Night(BaseModel):
    # The same on every device that the night is pasted into.
    id: Annotated[str, Field(alias=_KEY, pattern=r"^[0-9a-z]{12,32}$")]
    date: str = ""
    players: list[PlayerLine] = []
    rounds: list[list[Row]] = []
    # The new cards that were said to be territories. Any other is taken for a wrestler.
    territories: list[str] = []


def is_night(tree: Any) -> bool:
    """Whether a document is an offline notepad's text, and not a score sheet."""
    return isinstance(tree, dict) and _KEY in tree


def read_night(tree: Any) -> Night:
    try:
        return Night.model_validate(tree)
    except ValidationError:
        raise Refusal(NOT_A_NIGHT) from None
