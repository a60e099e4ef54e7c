"""Whose phones are in a campaign."""

import datetime
from dataclasses import dataclass

from django.db.models import CharField, DateTimeField, Exists, Q, QuerySet
from django.db.models.functions import Coalesce
from django.utils import timezone

from league.cards.queries.decks import PLAYERS
from league.cards.queries.identity import renames
from league.models import Campaign, Device, Player, Seat
from league.prepared import Blank, Prepared


def _ours() -> QuerySet[Device]:
    return Device.objects.filter(campaign=Blank("campaign")).select_related("campaign", "player")


def _may_have_moves() -> Exists:
    """It rides on the query that every page begins with, so that most pages need no other."""
    renamed = Q(player__voided=True) | Q(player__merged_into__isnull=False)
    moved = Q(confirmed=False) | Q(moved_at__gt=Blank("since", DateTimeField())) | renamed
    return Exists(Device.objects.filter(moved, campaign=Blank("campaign")))


_DEVICE = Prepared(lambda: _ours().filter(key=Blank("key", CharField())).annotate(moves=_may_have_moves()))
_CAMPAIGN = Prepared(lambda: Campaign.objects.filter(pk=Blank("campaign")).annotate(moves=_may_have_moves()))
_DEVICES = Prepared(lambda: _ours().order_by("id"))


def moves_shown_since() -> datetime.datetime:
    """The table goes on telling of a seat's move for a few minutes after it is settled."""
    return timezone.now() - datetime.timedelta(minutes=3)


def find_device(campaign_id: int, key: str) -> Device | None:
    """With its campaign and player, in the one query that every page on a phone begins with."""
    return next(iter(_DEVICE.objects(campaign=campaign_id, key=key, since=moves_shown_since())), None)


def find_campaign(campaign_id: int) -> Campaign | None:
    """For the owner, who needs no device."""
    return next(iter(_CAMPAIGN.objects(campaign=campaign_id, since=moves_shown_since())), None)


def may_have_moves(found: Device | Campaign) -> bool:
    """For what `find_device` or `find_campaign` gave: whether the table may have a seat's move to tell of."""
    return bool(vars(found)["moves"])


def player_of(device: Device) -> Player | None:
    """Follows a merge, and finds a player whose first session was undone and begun again."""
    player = device.player
    if player and (player.voided or player.merged_into_id):
        return PLAYERS.find(device.campaign, player.name) or player
    return player


def is_confirmed(device: Device, player: Player | None) -> bool:
    """Whether it may see that player's secrets.

    It follows a merge or a session begun again, unless that would take another phone's seat.
    It never follows its name to somebody who was renamed.
    """
    if player is None or player.pk == device.player_id or not device.confirmed:
        return device.confirmed
    if device.player and device.player.voided and player.pk in dict(renames(Player, device.campaign_id)):
        return False
    return not Device.objects.filter(player=player, confirmed=True).exists()


@dataclass(frozen=True)
class Place:
    """A device, and whose seat it is in. A spectator's has no player."""

    device: Device
    player: Player | None
    is_confirmed: bool

    @property
    def is_settled_player(self) -> bool:
        return self.player is not None and self.is_confirmed


def load_places(campaign: Campaign) -> list[Place]:
    """In the order they joined."""
    places = []
    for device in _DEVICES.objects(campaign=campaign.pk):
        player = player_of(device)
        places.append(Place(device, player, is_confirmed(device, player)))
    return places


def players_with_phones(campaign: Campaign) -> set[int]:
    """A phone that nobody has agreed to yet does not count."""
    return {place.player.pk for place in load_places(campaign) if place.player and place.is_confirmed}


def computer_players(campaign: Campaign) -> set[int]:
    """The ids of those whom the computer plays tonight, or has played on all their nights."""
    seats = Seat.live.filter(campaign=campaign)
    as_people = seats.filter(computer=False).values("player")
    theirs = seats.filter(Q(session__ended=False) | ~Q(player__in=as_people), computer=True)
    return set(theirs.values_list(Coalesce("player__merged_into", "player"), flat=True))


def real_seats(devices: QuerySet[Device]) -> QuerySet[Device]:
    """Those that are a player's or an organiser's, in a campaign that is no practice."""
    return devices.filter(Q(player__isnull=False) | Q(organises=True), campaign__practice=False)
