"""What a blank sheet knows before the night begins."""

from dataclasses import dataclass

from django.db.models import Max

from league.models import Campaign, Seat, Session
from league.records.cards.box import Box, Person, load_box
from league.records.order import latest_session
from league.records.titles.champions import HeldBelt, load_belts


@dataclass(frozen=True)
class NextNight:
    number: int
    box: Box
    belts: list[HeldBelt]
    last_players: list[Person]

    @property
    def people(self) -> list[Person]:
        """Those who played last time come first."""
        return sorted(self.box.people(), key=lambda person: person not in self.last_players)


def load_next_night(campaign: Campaign) -> NextNight:
    box = load_box(campaign, stickers=False)
    last = Session.live.filter(campaign=campaign).aggregate(last=Max("number"))["last"] or 0
    seats = Seat.live.filter(session=latest_session(campaign)).order_by("number")
    players = {box.players[pk].id: box.players[pk] for pk in seats.values_list("player_id", flat=True)}
    return NextNight(
        number=max(last + 1, campaign.first_session),
        box=box,
        belts=[belt for belt in load_belts(campaign, box) if not belt.retired],
        last_players=list(players.values()),
    )
