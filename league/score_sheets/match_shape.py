"""The shape of a match in a score sheet, with its dice and its cards' effects."""

from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, model_validator

from league.score_sheets.parts import (
    Count,
    Name,
    Note,
    Number,
    Part,
    Several,
    Text,
    one_of,
    short_for,
)
from league.spaces import WRESTLER_SPACES
from league.throws import Roll

_HOW_TO_ROLL = "Give the dice as a list, such as [4, 5], or as {dice: 2, total: 9}."


class Dice(Part):
    faces: list[Number] = []
    dice: Count | None = None
    total: Count | None = None

    @model_validator(mode="after")
    def _one_way(self) -> Self:
        if (self.dice is None) != (self.total is None) or (self.faces and self.dice is not None):
            raise ValueError(_HOW_TO_ROLL)
        return self

    def roll(self) -> Roll:
        return Roll.of(self.faces) if self.dice is None else Roll(self.dice, self.total or 0)


def _faces(value: Any) -> Any:
    if isinstance(value, str):
        raise ValueError(_HOW_TO_ROLL)
    return {"faces": value} if isinstance(value, list) else value


Rolled = Annotated[Dice, BeforeValidator(_faces)]


class Use(Part):
    """An optional effect that was used."""

    name: Name
    player: Name | None = None
    chosen: Name | None = None
    die: Count | None = None
    # Which of the card's effects, from 1, where only one was used.
    effect: Count | None = None
    # Whether it applied, where the sheet cannot answer its test or the players switched it off.
    applied: bool | None = None


def _uses(value: Any) -> Any:
    return [value] if isinstance(value, dict) else value


Uses = Annotated[Several[Annotated[Use, short_for("name")]], BeforeValidator(_uses)]


class Paid(Part):
    player: Name
    amount: Number
    reason: Text = ""
    earned: bool = False
    first: bool = False


class Did(Part):
    """What an effect did, stated in full."""

    name: Name
    wrestler: Name | None = None
    event: Name | None = None
    territory: Name | None = None
    plot: Name | None = None
    space: Annotated[str, one_of(**dict.fromkeys(WRESTLER_SPACES, ()))] = ""
    sticker: Name | None = None
    player: Name | None = None
    sentence: str = ""
    decided: bool = False
    chosen: Name | None = None
    chosen_corner: Annotated[str, one_of(red=(), blue=())] = ""
    die: Annotated[Count, Field(le=999)] | None = None
    payments: list[Paid] = []
    tag: Annotated[str, Field(max_length=24)] = ""


class Corner(Part):
    wrestler: Name
    ring_name: Name | None = None
    player: Name | None = None
    allowed: Annotated[Count, Field(ge=1, le=999)] | None = None
    roll: Rolled | None = None
    tiebreak: Several[Number] = []
    purse: Rolled | None = None
    paid: Number | None = None
    uses: Uses = []
    added: Annotated[Number, Field(ge=-9999, le=9999)] = 0


class Take(Part):
    """What a territory collected."""

    paid: Count
    player: Name | None = None


class Billing(Part):
    """An event's name and city on the night, where its card has changed since."""

    name: Name
    city: Name | None = None


class MatchStep(Part):
    event: Name | None = None
    billed: Billing | None = None
    red: Annotated[Corner, short_for("wrestler")]
    blue: Annotated[Corner, short_for("wrestler")]
    winner: Name | None = None
    no_contest: bool = False
    dice: Number | None = None
    takes: dict[Name, Annotated[Take, short_for("paid")]] | None = None
    other_territories_collect: bool = False
    declines: Several[Name] = []
    for_: Several[Name] = Field([], alias="for")
    wins: Several[Name] = []
    # No part of the digest, so that a sheet which an earlier release exported is still known again.
    how_won: dict[Name, Annotated[str, one_of(from_loser=(), put_up=())]] = Field({}, exclude=True)
    other_belts_stay: bool = False
    non_title: bool = False
    uses: Uses = []
    effects: list[Did] | None = None
    red_odds: Annotated[float, Field(ge=0, le=1)] | None = None
    note: Note = ""
    stars: Annotated[Count | None, Field(exclude=True)] = None

    @model_validator(mode="after")
    def _stated_or_worked_out(self) -> Self:
        if self.effects is None:
            if self.red.added or self.blue.added or self.red_odds is not None:
                raise ValueError("“added” and “red_odds” go only in a match that lists its “effects”.")
        elif self.every_use:
            raise ValueError("This match lists what its “effects” did, so it cannot have “uses” too.")
        elif not (self.winner or self.no_contest):
            raise ValueError("A match that lists its “effects” needs its “winner”, or “no_contest: true”.")
        return self

    @model_validator(mode="after")
    def _for_a_title_or_not(self) -> Self:
        if self.non_title and (self.for_ or self.wins):
            raise ValueError("No belt moves in a non-title match, so it cannot have “for” or “wins”.")
        return self

    @property
    def has_money(self) -> bool:
        purses = (corner.purse or corner.paid is not None for corner in (self.red, self.blue))
        return bool(any(purses) or self.takes or any(did.payments for did in self.effects or ()))

    @property
    def states_a_purse(self) -> bool:
        return self.red.paid is not None or self.blue.paid is not None

    @property
    def leaves_a_purse_to_the_dice(self) -> bool:
        return any(corner.purse and corner.paid is None for corner in (self.red, self.blue))

    @property
    def every_use(self) -> list[tuple[str, Use]]:
        """Each with its corner, which is blank for the match's own."""
        every = []
        for side, uses in (("red", self.red.uses), ("blue", self.blue.uses), ("", self.uses)):
            every += [(side, use) for use in uses]
        return every
