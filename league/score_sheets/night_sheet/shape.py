"""A night as the night sheet's page keeps it, all text just as it was typed, and what a blank one knows.

A night as the night sheet's page keeps it. Every value is text, just as it was typed.
"""

from dataclasses import dataclass
from typing import Annotated, Any, Literal

from django.db.models import Max
from pydantic import BaseModel, Field, ValidationError

from league.cards.queries.catalogue import Catalogue, Person, load_catalogue
from league.journal.queries.order import latest_session
from league.models import Campaign, Seat, Session
from league.refusal import Refusal
from league.titles.queries.champions import HeldBelt, load_belts

_KEY = "night_sheet"
NOT_A_NIGHT = "This is not the whole text of a night sheet. Copy it again, from its first line to its last."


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


class Row(BaseModel):
    """Each kind uses a few of the fields."""

    id: str = ""
    kind: Literal["match", "challenge", "sticker", "award", "vacate", "cash", "trade", "join", "leave"] = (
        "match"
    )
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

    @property
    def is_blank(self) -> bool:
        return not any(any(value) for name, value in self if name not in ("id", "kind"))


class Night(BaseModel):
    # The same on every device that the night is pasted into.
    id: Annotated[str, Field(alias=_KEY, pattern=r"^[0-9a-z]{12,32}$")]
    date: str = ""
    players: list[PlayerLine] = []
    rounds: list[list[Row]] = []
    # The new cards that were said to be territories. Any other is taken for a wrestler.
    territories: list[str] = []


def is_night(tree: Any) -> bool:
    return isinstance(tree, dict) and _KEY in tree


def read_night(tree: Any) -> Night:
    try:
        return Night.model_validate(tree)
    except ValidationError:
        raise Refusal(NOT_A_NIGHT) from None


@dataclass(frozen=True)
class NextNight:
    number: int
    catalogue: Catalogue
    belts: list[HeldBelt]
    last_players: list[Person]

    @property
    def people(self) -> list[Person]:
        """Those who played last time come first."""
        return sorted(self.catalogue.people(), key=lambda person: person not in self.last_players)


def load_next_night(campaign: Campaign) -> NextNight:
    catalogue = load_catalogue(campaign, stickers=False)
    last = Session.live.filter(campaign=campaign).aggregate(last=Max("number"))["last"] or 0
    seats = Seat.live.filter(session=latest_session(campaign)).order_by("number")
    players = {
        catalogue.players[pk].id: catalogue.players[pk] for pk in seats.values_list("player_id", flat=True)
    }
    return NextNight(
        number=max(last + 1, campaign.first_session),
        catalogue=catalogue,
        belts=[belt for belt in load_belts(campaign, catalogue) if not belt.retired],
        last_players=list(players.values()),
    )
