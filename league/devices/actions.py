"""Letting phones in and out. Each change advances the revision, so that open pages show it."""

import secrets

from league.cards.actions.cards import add_card, checked_name
from league.cards.queries.decks import PLAYERS
from league.devices.queries import load_devices
from league.journal.actions.entries import Stamp, advance, locked
from league.models import Campaign, Device, Invite
from league.refusal import Refusal

# Short, and with no lookalikes, because a television has no camera and its link must be typed.
_CODE_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"
_CODE_LENGTH = 12


def standing_invite(campaign: Campaign, kind: str) -> Invite:
    return Invite.objects.get_or_create(campaign=campaign, kind=kind, defaults={"code": _new_code()})[0]


def renew_invite(campaign: Campaign, kind: str) -> None:
    """The old link stops working. Players who are in stay in; spectators go out with their link."""
    with locked(campaign):
        Invite.objects.update_or_create(campaign=campaign, kind=kind, defaults={"code": _new_code()})
        if kind == Invite.Kind.SPECTATOR:
            Device.objects.filter(campaign=campaign, player=None).delete()
        advance(campaign)


def seat_device(campaign: Campaign, *, key: str, make: str, name: str) -> Device:
    """A seat has one phone, so nobody can look at another's hand without that player being signed out."""
    name = checked_name(name)
    with locked(campaign):
        player = PLAYERS.find(campaign, name) or add_card(
            Stamp(campaign, name), deck=PLAYERS, values={"name": name}
        )
        for device, holder in load_devices(campaign):
            if holder == player or device.key == key:
                device.delete()
        advance(campaign)
        return Device.objects.create(campaign=campaign, key=key, make=make, player=player)


def let_watch(campaign: Campaign, *, key: str, make: str) -> None:
    """A player's phone keeps its seat."""
    with locked(campaign):
        if Device.objects.get_or_create(campaign=campaign, key=key, defaults={"make": make})[1]:
            advance(campaign)


def remove_device(campaign: Campaign, device_id: int) -> None:
    with locked(campaign):
        if not Device.objects.filter(campaign=campaign, pk=device_id).delete()[0]:
            raise Refusal("That device is out already.")
        advance(campaign)


def _new_code() -> str:
    return "".join(secrets.choice(_CODE_LETTERS) for _ in range(_CODE_LENGTH))
