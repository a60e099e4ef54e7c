"""Whose phones are in a campaign."""

from league.models import Campaign, Player
from league.models.devices import Device
from league.records.decks import PLAYERS


def player_of(device: Device) -> Player | None:
    """Follows a merge, and finds a player again whose first session was undone and started afresh."""
    player = device.player
    if player and (player.voided or player.merged_into_id):
        return PLAYERS.find(device.campaign, player.name) or player
    return player


def load_devices(campaign: Campaign) -> list[tuple[Device, Player | None]]:
    """In the order they joined. A spectator's has no player."""
    devices = Device.objects.filter(campaign=campaign).select_related("campaign", "player").order_by("id")
    return [(device, player_of(device)) for device in devices]


def players_with_phones(campaign: Campaign) -> set[int]:
    return {player.pk for _, player in load_devices(campaign) if player}
