"""The shape of a session's score sheet. docs/reference/score-sheets.md describes each key."""

from collections.abc import Sized
from functools import cached_property
from itertools import chain
from typing import Annotated, Any, Self

from django.utils import timezone
from pydantic import BeforeValidator, Field, model_validator

from league.goals.queries.wording import WITH_AN_AMOUNT
from league.models import GoalKind, HouseRules
from league.score_sheets.match_shape import Did, MatchStep
from league.score_sheets.parts import (
    Count,
    Date,
    Name,
    Note,
    Number,
    Part,
    Rules,
    Several,
    Text,
    one_of,
    short_for,
)
from league.yaml_text import Blank

MOST_STEPS = 2000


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
    promo: Note = ""


class CallOut(Part):
    from_: Name = Field(alias="from")
    to: Name
    promo: Note = ""


class Sticker(Part):
    name: Name
    card: Name
    earned_by: Name | None = None


class Cash(Part):
    player: Name
    amount: Number
    reason: Text = ""
    in_full: bool = False


class Play(Part):
    """A plot card that is carried out as it would be between matches."""

    name: Name
    player: Name
    chosen: Several[Name] = []
    die: Count | None = None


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
    """One thing that happened. Just one of its keys is given."""

    match: MatchStep | None = None
    award: Award | None = None
    vacate: Annotated[Vacate, short_for("title")] | None = None
    challenge: Challenge | None = None
    sticker: Sticker | None = None
    cash: Cash | None = None
    play: Play | None = None
    plot: Did | None = None
    count: Pile | None = None
    trade: Trade | None = None
    release: Annotated[Release, short_for("card")] | None = None
    pick: Pick | None = None
    join: Annotated[Seat, short_for("player")] | None = None
    leave: Annotated[Seat, short_for("player")] | None = None
    order: list[Annotated[list[Name], BeforeValidator(_group)]] | None = None

    @model_validator(mode="after")
    def _one_kind(self) -> Self:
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
                least = ", from 1 up" if key == "amount" else ""
                raise ValueError(f"{this} needs its “{key}”{least}.")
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
    show: Note = ""
    write_up: Note = ""
    call_outs: list[CallOut] = Field([], exclude=True)
    players: list[Name]
    computers: Several[Name] = []
    effects: bool | None = None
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
    def steps_at_the_table(self) -> list[Step]:
        """Those during the draft, then those of each round."""
        return list(chain(self.during_draft, *self.rounds))

    def digest(self) -> str:
        """A sheet that has gained `effects: false` is the same night as it was without."""
        return Part.digest(self.model_copy(update={"effects": self.effects or None}))

    def works_out(self, match: MatchStep | None, *, switched_on: bool) -> bool:
        """Whether cards' effects are worked out for a match, or else a plot card.

        `switched_on` is the campaign's switch.
        """
        if self.effects is not None:
            return self.effects
        return switched_on and not (match and match.states_a_purse) and not self._is_an_export

    @cached_property
    def _is_an_export(self) -> bool:
        """Exports once had no `effects` key. They give every house rule, and state every purse."""
        if not self.rules.keys() >= set(HouseRules.FIRST_NAMES):
            return False
        for step in self.steps_at_the_table:
            match = step.match
            if step.play or (match and (match.every_use or match.leaves_a_purse_to_the_dice)):
                return False
        return True

    @property
    def has_match_money(self) -> bool:
        return any(step.match.has_money for step in chain(*self.rounds) if step.match)

    @property
    def notes(self) -> dict[str, list[str | int | None]]:
        """All that the group wrote or left blank, by kind, in the sheet's order."""
        steps = self.steps_at_the_table
        return {
            "night": [self.show, self.write_up],
            "call-outs": [line.promo for line in self.call_outs],
            "notes": [step.match.note for step in steps if step.match],
            "stars": [step.match.stars for step in steps if step.match],
            "promos": [step.challenge.promo for step in steps if step.challenge],
        }

    @property
    def length(self) -> int:
        """In steps, each round and each pick counting as one."""
        lists: list[Sized] = [
            self.rounds,
            self.call_outs,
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
