"""The shape of a session's score sheet. docs/score-sheets.md describes each key."""

from collections.abc import Sized
from typing import Annotated, Any, Self

from django.utils import timezone
from pydantic import BeforeValidator, Field, model_validator

from league.goals.queries.judging import WITH_AN_AMOUNT
from league.models import GoalKind
from league.score_sheets.document import Blank
from league.score_sheets.parts import Count, Date, Name, Number, Part, Rules, Several, Text, one_of, short_for
from league.table.queries.proposed import Roll

MOST_STEPS = 2000

# Left out of a sheet's digest, since a night is the same night whatever is written about it later.
Words = Annotated[str, Field(exclude=True)]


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


_HOW_TO_ROLL = "Give the dice as a list, such as [4, 5], or as {dice: 2, total: 9}."


def _faces(value: Any) -> Any:
    if isinstance(value, str):
        raise ValueError(_HOW_TO_ROLL)
    return {"faces": value} if isinstance(value, list) else value


Rolled = Annotated[Dice, BeforeValidator(_faces)]


class Use(Part):
    name: Name
    player: Name | None = None
    chosen: Name | None = None
    die: Count | None = None
    # Which of the card's effects, from 1, where only one was used.
    effect: Count | None = None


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
    space: Annotated[str, one_of(ability=(), persona=(), item=())] = ""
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
    other_belts_stay: bool = False
    uses: Uses = []
    effects: list[Did] | None = None
    red_odds: Annotated[float, Field(ge=0, le=1)] | None = None
    note: Words = ""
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

    @property
    def has_money(self) -> bool:
        purses = (corner.purse or corner.paid is not None for corner in (self.red, self.blue))
        return bool(any(purses) or self.takes or any(did.payments for did in self.effects or ()))

    @property
    def every_use(self) -> list[tuple[str, Use]]:
        """Each with its corner, which is blank for the match's own."""
        lists = (("red", self.red.uses), ("blue", self.blue.uses), ("", self.uses))
        return [(side, use) for side, uses in lists for use in uses]


class Award(Part):
    title: Name
    to: Name
    ring_name: Name | None = None
    player: Name | None = None
    no_player: bool = False
    note: Text = ""


class Vacate(Part):
    title: Name
    note: Text = ""


class Challenge(Part):
    from_: Name = Field(alias="from")
    to: Name
    offer: Number
    answer: Annotated[str, one_of(accepted=("accept", "yes", "true"), declined=("decline", "no", "false"))]
    paid: Count | None = None
    promo: Words = ""


class Sticker(Part):
    name: Name
    card: Name
    earned_by: Name | None = None


class Cash(Part):
    player: Name
    amount: Number
    reason: Text = ""
    in_full: bool = False


class Pile(Part):
    player: Name
    cash: Number


class Trade(Part):
    card: Name
    to: Name
    for_: Name | None = Field(None, alias="for")


class Release(Part):
    card: Name


class Pick(Part):
    player: Name
    card: Name | None = None
    money: Count | None = None

    @model_validator(mode="after")
    def _one_thing(self) -> Self:
        if (self.card is None) == (self.money is None):
            raise ValueError("A pick is either a card or money.")
        return self


class Seat(Part):
    player: Name


def _group(value: Any) -> Any:
    return [value] if isinstance(value, str) else value


class Step(Part):
    match: MatchStep | None = None
    award: Award | None = None
    vacate: Annotated[Vacate, short_for("title")] | None = None
    challenge: Challenge | None = None
    sticker: Sticker | None = None
    cash: Cash | None = None
    plot: Did | None = None
    count: Pile | None = None
    trade: Trade | None = None
    release: Annotated[Release, short_for("card")] | None = None
    pick: Pick | None = None
    join: Annotated[Seat, short_for("player")] | None = None
    leave: Annotated[Seat, short_for("player")] | None = None
    order: list[Annotated[list[Name], BeforeValidator(_group)]] | None = None

    @model_validator(mode="after")
    def _one_entry(self) -> Self:
        if not self.model_fields_set:
            raise ValueError("This step is empty.")
        if len(self.model_fields_set) > 1:
            kinds = " and ".join(sorted(self.model_fields_set))
            raise ValueError(f"A step is one thing, and this has {kinds}. Put a dash before each.")
        return self

    @property
    def kind(self) -> str:
        return next(iter(self.model_fields_set))


_GOAL_SUBJECTS: dict[str, str] = {
    GoalKind.BELT: "title",
    GoalKind.BEAT_PLAYER: "rival",
    GoalKind.BEAT_WRESTLER: "wrestler",
    GoalKind.WIN_WITH: "wrestler",
}


class SheetGoal(Part):
    text: Text = ""
    met: bool | None = None
    kind: Annotated[str, one_of(**dict.fromkeys(GoalKind.values, ()))] = ""
    amount: Count | None = None
    title: Name | None = None
    wrestler: Name | None = None
    rival: Name | None = None
    overruled: bool = False
    reward_skipped: bool = False

    @model_validator(mode="after")
    def _fits_its_kind(self) -> Self:
        takes = {_GOAL_SUBJECTS.get(self.kind), "amount" if self.kind in WITH_AN_AMOUNT else None}
        this = f"A goal of the kind {self.kind}" if self.kind else "A goal with no “kind”"
        for key in ("amount", "title", "wrestler", "rival"):
            if key not in takes and getattr(self, key) is not None:
                raise ValueError(f"{this} cannot have “{key}”.")
            if key in takes - {"title"} and not getattr(self, key):
                raise ValueError(f"{this} needs its “{key}”{', from 1 up' * (key == 'amount')}.")
        if self.overruled and self.met is None:
            raise ValueError("An overruled goal needs “met: true” or “met: false”.")
        return self

    @property
    def subject(self) -> str:
        return self.title or self.wrestler or self.rival or ""


def _round(value: Any) -> Any:
    if isinstance(value, dict):
        raise ValueError("A round is a list of steps, so its first step has two dashes: “- - match: …”.")
    return [] if isinstance(value, Blank) else value


class SessionSheet(Part):
    game: Annotated[str, one_of(campaign=(), galaxy=())] = "campaign"
    date: Date = Field(default_factory=timezone.localdate)
    # No part of the digest: a night is the same night whichever season it is filed under.
    season: Name | None = Field(None, exclude=True)
    next_season: Name | None = Field(None, exclude=True)
    show: Words = ""
    write_up: Words = ""
    players: list[Name]
    effects: bool = False
    results_only: bool | None = None
    rules: Rules = {}
    goals: dict[Name, Annotated[SheetGoal, short_for("text")]] = {}
    carried: dict[Name, Number] = {}
    before: list[Step] = []
    draft: dict[Name, Several[Name]] = {}
    during_draft: list[Step] = []
    dormant: Several[Name] = []
    rounds: list[Annotated[list[Step], BeforeValidator(_round)]] = []
    after: list[Step] = []

    @property
    def has_match_money(self) -> bool:
        return any(step.match.has_money for steps in self.rounds for step in steps if step.match)

    @property
    def words(self) -> dict[str, list[str | int | None]]:
        """All that the group wrote or left blank, by kind, in the sheet's order."""
        steps = [step for steps in (self.during_draft, *self.rounds) for step in steps]
        return {
            "night": [self.show, self.write_up],
            "notes": [step.match.note for step in steps if step.match],
            "stars": [step.match.stars for step in steps if step.match],
            "promos": [step.challenge.promo for step in steps if step.challenge],
        }

    @property
    def length(self) -> int:
        """In steps, each round and each pick counting as one."""
        lists: list[Sized] = [
            self.rounds,
            self.before,
            self.during_draft,
            self.after,
            *self.rounds,
            *self.draft.values(),
        ]
        return sum(map(len, lists))

    @model_validator(mode="after")
    def _of_one_night(self) -> Self:
        if self.length > MOST_STEPS:
            raise ValueError(f"A score sheet can have {MOST_STEPS} steps at most.")
        return self
