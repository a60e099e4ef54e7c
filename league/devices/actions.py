"""Letting phones in and out. Each change advances the revision, so open pages show it."""

import secrets

from league.cards.actions.cards import add_card, checked_name
from league.cards.queries.decks import PLAYERS
from league.devices.queries import load_devices
from league.journal.actions.entries import Stamp, advance, locked
from league.models import Campaign, Device, Invite
from league.refusal import Refusal

# Short, and with no lookalikes, because a television's link must be typed.
_CODE_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"
_CODE_LENGTH = 12


def standing_invite(campaign: Campaign, kind: str) -> Invite:
    """The campaign's invite of that kind, which is made the first time it is asked for."""
    new = {"code": _new_code()}
    invite, _ = Invite.objects.get_or_create(campaign=campaign, kind=kind, defaults=new)
    return invite


def renew_invite(campaign: Campaign, kind: str) -> None:
    """The old link stops working. Players who are in stay in; spectators go out with their link."""
    with locked(campaign):
        Invite.objects.update_or_create(campaign=campaign, kind=kind, defaults={"code": _new_code()})
        if kind == Invite.Kind.SPECTATOR:
            Device.objects.filter(campaign=campaign, player=None).delete()
        advance(campaign)


def seat_device(campaign: Campaign, *, key: str, make: str, name: str) -> Device:
    """Gives a player's seat to this phone.

    A seat has one phone, so nobody can look at another's hand without signing them out.
    """
    name = checked_name(name)
    with locked(campaign):
        player = PLAYERS.find(campaign, name)
        if player is None:
            player = add_card(Stamp(campaign, name), deck=PLAYERS, values={"name": name})
        for device, holder in load_devices(campaign):
            if holder == player or device.key == key:
                device.delete()
        advance(campaign)
        return Device.objects.create(campaign=campaign, key=key, make=make, player=player)


def let_watch(campaign: Campaign, *, key: str, make: str) -> None:
    """Lets a device in as a spectator. A player's phone keeps its seat."""
    with locked(campaign):
        _, is_new = Device.objects.get_or_create(campaign=campaign, key=key, defaults={"make": make})
        if is_new:
            advance(campaign)


def remove_device(campaign: Campaign, device_id: int) -> None:
    with locked(campaign):
        removed, _ = Device.objects.filter(campaign=campaign, pk=device_id).delete()
        if not removed:
            raise Refusal("That device is out already.")
        advance(campaign)


def _new_code() -> str:
    return "".join(secrets.choice(_CODE_LETTERS) for _ in range(_CODE_LENGTH))
