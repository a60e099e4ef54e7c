"""What a blank offline notepad knows: the coming night's number, its players and its cards."""

from dataclasses import dataclass

from league.cards.queries.catalogue import Catalogue, Person, load_catalogue
from league.journal.queries.order import latest_session, next_session_number
from league.models import Campaign, Seat
from league.titles.queries.champions import HeldBelt, load_belts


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
    seats = Seat.live.filter(session=latest_session(campaign)).order_by("number")
    people = [catalogue.players[pk] for pk in seats.values_list("player_id", flat=True)]
    by_id = {person.id: person for person in people}
    return NextNight(
        number=next_session_number(campaign),
        catalogue=catalogue,
        belts=[belt for belt in load_belts(campaign, catalogue) if not belt.retired],
        last_players=list(by_id.values()),
    )
