"""Whose phones are in a campaign."""

from django.db.models import CharField, QuerySet

from league.cards.queries.decks import PLAYERS
from league.models import Campaign, Device, Player
from league.prepared import Blank, Prepared


def _ours() -> QuerySet[Device]:
    return Device.objects.filter(campaign=Blank("campaign")).select_related("campaign", "player")


_DEVICE = Prepared(lambda: _ours().filter(key=Blank("key", CharField())))
_DEVICES = Prepared(lambda: _ours().order_by("id"))


def find_device(campaign_id: int, key: str) -> Device | None:
    """With its campaign and player, in the one query that every page on a phone begins with."""
    return next(iter(_DEVICE.objects(campaign=campaign_id, key=key)), None)


def player_of(device: Device) -> Player | None:
    """Follows a merge, and finds a player whose first session was undone and begun again."""
    player = device.player
    if player and (player.voided or player.merged_into_id):
        return PLAYERS.find(device.campaign, player.name) or player
    return player


def load_devices(campaign: Campaign) -> list[tuple[Device, Player | None]]:
    """In the order they joined. A spectator's has no player."""
    return [(device, player_of(device)) for device in _DEVICES.objects(campaign=campaign.pk)]


def players_with_phones(campaign: Campaign) -> set[int]:
    return {player.pk for _, player in load_devices(campaign) if player}
