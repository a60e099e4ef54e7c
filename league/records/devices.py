"""Whose phones are in a campaign."""

from typing import Any

from django.db import DEFAULT_DB_ALIAS
from django.db.models import CharField, Model

from league.models import Campaign, Player
from league.models.devices import Device
from league.records.decks import PLAYERS
from league.records.prepared import Blank, Prepared


def _columns(model: type[Model]) -> list[str]:
    return [column.attname for column in model._meta.concrete_fields]


_JOINED: dict[str, type[Model]] = {"": Device, "campaign__": Campaign, "player__": Player}
_DEVICE = Prepared(
    lambda: Device.objects.filter(campaign=Blank("campaign"), key=Blank("key", CharField())).values_list(
        *(path + name for path, model in _JOINED.items() for name in _columns(model))
    )
)


def find_device(campaign_id: int, key: str) -> Device | None:
    """With its campaign and player, in the one query that every page on a phone begins with."""
    for row in _DEVICE.rows(campaign=campaign_id, key=key):
        values = iter(row)
        parts: list[Any] = [
            model.from_db(DEFAULT_DB_ALIAS, _columns(model), [next(values) for _ in _columns(model)])
            for model in _JOINED.values()
        ]
        device: Device = parts[0]
        device.campaign, device.player = parts[1], parts[2] if device.player_id else None
        return device
    return None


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
