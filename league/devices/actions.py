"""Letting phones in and out. Each change advances the revision, so open pages show it."""

import secrets

from django.utils import timezone

from league.cards.actions.cards import add_card, checked_name
from league.cards.queries.decks import PLAYERS
from league.devices.queries import Place, load_places
from league.journal.actions.entries import Stamp, advance, journal_entry, locked
from league.models import Campaign, Device, Entry, Invite
from league.refusal import AlreadyRecorded, Refusal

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
            Device.objects.filter(campaign=campaign, player=None, organises=False).delete()
        advance(campaign)


def seat_device(
    campaign: Campaign, *, key: str, make: str, name: str, address: str = "", has_secrets: bool = False
) -> Place:
    """Puts this phone in a player's seat.

    If the seat has a phone or secrets, the move is journalled and waits for `confirm_move`.
    An organiser's phone that leaves one seat for another may have changed hands, so it
    stops being the organiser's.
    """
    name = checked_name(name)
    with locked(campaign):
        player = PLAYERS.find(campaign, name)
        if player is None:
            player = add_card(Stamp(campaign, name), deck=PLAYERS, values={"name": name})
        in_the_seat = [place for place in load_places(campaign) if place.player == player]
        for place in in_the_seat:
            if place.device.key == key:
                return place
        before = Device.objects.filter(campaign=campaign, key=key)
        organises = before.filter(organises=True, player=None).exists()
        before.delete()
        device = Device(campaign=campaign, key=key, make=make, player=player, organises=organises)
        if in_the_seat or has_secrets:
            device.confirmed, device.address = False, address
            _journal(Stamp(campaign, player.name), f"A new phone ({make}) took {player.name}’s seat")
        else:
            advance(campaign)
        device.save()
        return Place(device, player, device.confirmed)


def confirm_move(stamp: Stamp, move: Place) -> None:
    """Opens the seat's secrets to its new phone, and signs its other phones out."""
    device, player = move.device, move.player
    with locked(stamp.campaign):
        for place in load_places(stamp.campaign):
            if place.player == player and place.device != device:
                place.device.delete()
        device.player, device.confirmed, device.address = player, True, ""
        device.agreed_by, device.moved_at = stamp.author, timezone.now()
        device.save()
        _journal(stamp, f"{stamp.author} agreed that the new phone ({device.make}) is {player}’s")


def refuse_move(stamp: Stamp, move: Place) -> None:
    """Signs the new phone out."""
    with locked(stamp.campaign):
        move.device.delete()
        phone = f"the new phone ({move.device.make})"
        _journal(stamp, f"{stamp.author} signed {phone} out of {move.player}’s seat")


def set_organiser(stamp: Stamp, device_id: int, *, organises: bool) -> Entry:
    """Lets a player's phone run the campaign, or takes that back. No Undo or restore reverses it."""
    with locked(stamp.campaign):
        places = {place.device.pk: place for place in load_places(stamp.campaign)}
        if (place := places.get(device_id)) is None:
            raise Refusal("That phone has left its seat, so it is not an organiser.")
        device = place.device
        phone = f"{place.player}’s phone ({device.make})" if place.player else f"a phone ({device.make})"
        if device.organises == organises:
            raise AlreadyRecorded(f"That phone is {'an' if organises else 'no'} organiser already.")
        if organises and not place.is_settled_player:
            raise Refusal("Only a player’s phone can be an organiser, once its seat has been agreed.")
        device.organises = organises
        device.save(update_fields=["organises"])
        did = f"made {phone} an organiser" if organises else f"took the organiser’s role back from {phone}"
        return _journal(stamp, f"{stamp.author} {did}")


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


def _journal(stamp: Stamp, summary: str) -> Entry:
    with journal_entry(stamp, Entry.SEAT_MOVE) as writer:
        writer.says(summary)
    return writer.entry


def _new_code() -> str:
    return "".join(secrets.choice(_CODE_LETTERS) for _ in range(_CODE_LENGTH))
