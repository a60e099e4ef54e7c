"""Who sat down last time, and so is expected next time."""

from dataclasses import dataclass

from league.cards.queries.catalogue import Catalogue
from league.models import Seat


@dataclass(frozen=True)
class Regular:
    name: str
    goal: str = ""
    computer: bool = False


def regulars_of(session_id: int, catalogue: Catalogue) -> list[Regular]:
    """In draft order, without those who have since retired."""
    seats = Seat.live.filter(session=session_id).order_by("number")
    regulars = []
    for player_id, goal, computer in seats.values_list("player_id", "goal", "computer"):
        person = catalogue.players[player_id]
        if not person.retired:
            regulars.append(Regular(person.name, goal, computer))
    return regulars
