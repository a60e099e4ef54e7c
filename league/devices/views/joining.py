"""Coming in by an invite, scanned or typed, and leaving."""

import re
import secrets

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from league.cards.queries.catalogue import load_catalogue
from league.cards.queries.decks import PLAYERS
from league.devices.actions import confirm_move, let_watch, remove_device, seat_device
from league.devices.forms import SeatForm
from league.devices.queries import computer_players, player_of, players_with_phones
from league.devices.views.seat_moves import has_secrets, wifi_address
from league.devices.views.sign_in import turned_away
from league.journal.actions.entries import Stamp, locked
from league.models import Campaign, Device, Invite, Player
from league.names import name_key
from league.refusal import Refusal
from league.web.access import (
    DEVICE_COOKIE,
    OWNER_NAME,
    Role,
    device_key,
    devices_of,
    remember_device,
    visit_of,
    way_in,
)
from league.web.decorators import campaign_view
from league.web.middleware import outside_one_moment
from league.web.responses import form_page, posted, refusals_on, to

# What a browser calls itself, and what its owner would. The first that matches wins.
_MAKES = {
    "TV": "Television",
    "iPhone": "iPhone",
    "iPad": "iPad",
    "Android": "Android device",
    "CrOS": "Chromebook",
    "Macintosh": "Mac or iPad",
    "Windows": "Windows computer",
    "Linux": "Linux computer",
}
_LINK = re.compile(r"/(join|watch|sign-in)/([\w-]+)", re.ASCII | re.IGNORECASE)
_ROUTES = {"join": "join", "watch": "watch", "sign-in": "owner-link"}


@way_in
def join(request: HttpRequest, code: str) -> HttpResponse:
    """Asks a player who they are, and gives their phone that seat."""
    campaign = _invited_to(Invite.Kind.PLAYER, code)
    if campaign is None:
        # A code that was typed by itself does not say which kind it is.
        if "invite" in request.GET and _invited_to(Invite.Kind.SPECTATOR, code):
            return redirect("watch", code)
        return turned_away(
            request, "That invite no longer works. Ask whoever runs the campaign for the new one."
        )
    form = SeatForm(posted(request))
    device, taken = devices_of(request).filter(campaign=campaign).first(), None
    computers = computer_players(campaign)
    if form.is_valid():
        with refusals_on(request, form), locked(campaign):
            player = PLAYERS.find(campaign, form.cleaned_data["name"])
            if player and player.pk in computers:
                raise Refusal(f"The computer plays as {player.name}. Choose another name.", field="name")
            if not (taken := _taken_unawares(campaign, player, form, device)):
                return _seat(request, campaign, form.cleaned_data["name"])
    people = load_catalogue(campaign, stickers=False).people()
    response = form_page(
        request,
        form,
        "devices/join.html",
        inviting=campaign,
        people=[person for person in people if person.id not in computers],
        with_phones=players_with_phones(campaign),
        device=device,
        taken=taken,
    )
    # The invite was right, so a missing name is no wrong guess.
    response.status_code = 200
    return response


@way_in
def watch(request: HttpRequest, code: str) -> HttpResponse:
    """Lets a spectator in, and shows the big screen."""
    campaign = _invited_to(Invite.Kind.SPECTATOR, code)
    if campaign is None:
        return turned_away(
            request, "That spectator link no longer works. Ask whoever runs the campaign for the new one."
        )
    secret = _secret(request)
    let_watch(campaign, key=device_key(secret), make=_make(request))
    return remember_device(redirect(to(campaign, "big-screen")), secret)


@outside_one_moment
@login_not_required
def typed_invite(request: HttpRequest) -> HttpResponse:
    """Leads to the link's own page, which judges the code and limits guesses."""
    typed = request.GET.get("invite", "")[:500]
    # The page that turns it away shows it again, to be put right.
    again = {"invite": typed}
    if link := _LINK.search(typed):
        return redirect(reverse(_ROUTES[link[1].lower()], args=[link[2]], query=again))
    if code := re.fullmatch(r"/?([A-Za-z0-9]+)/?", "".join(typed.split())):
        return redirect(reverse("join", args=[code[1]], query=again))
    return turned_away(request, "That is not an invite. Type the link under the code on Phones and TV.")


@campaign_view(post=Role.SPECTATOR)
def this_device(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    """Says who this device is in as, and lets it leave."""
    device_id = visit_of(request).device_id
    if request.method == "POST" and device_id:
        remove_device(campaign, device_id)
        messages.success(request, f"This device has given up its place in {campaign.name}.")
        return redirect("front")
    others = devices_of(request).filter(campaign__practice=False).exclude(campaign=campaign)
    return render(request, "devices/this_device.html", {"in_others": others.exists()})


def _taken_unawares(
    campaign: Campaign, player: Player | None, form: SeatForm, device: Device | None
) -> Player | None:
    """The player, if the page did not say that their seat was somebody's."""
    if player is None or (device and player_of(device) == player):
        return None
    has_phone = player.pk in players_with_phones(campaign)
    shown_free = player.pk in form.cleaned_data["free"]
    tapped = bool(form.cleaned_data.get("player"))
    unaware = (has_phone and shown_free) if tapped else (has_phone or shown_free)
    return player if unaware else None


def _seat(request: HttpRequest, campaign: Campaign, name: str) -> HttpResponse:
    secret = _secret(request)
    place = seat_device(
        campaign,
        key=device_key(secret),
        make=_make(request),
        name=name,
        address=wifi_address(request),
        has_secrets=has_secrets(campaign, name),
    )
    if request.user.is_superuser and not place.is_confirmed:
        confirm_move(Stamp(campaign, OWNER_NAME), place)
    messages.success(request, f"You are in as {place.player}.")
    return remember_device(redirect(to(campaign, "table")), secret)


def _invited_to(kind: str, code: str) -> Campaign | None:
    invite = Invite.objects.filter(kind=kind, code=name_key(code)).select_related("campaign").first()
    return invite.campaign if invite else None


def _secret(request: HttpRequest) -> str:
    """One cookie serves every campaign. One that is not known here may be no secret."""
    if devices_of(request).exists():
        return request.COOKIES[DEVICE_COOKIE]
    return secrets.token_urlsafe(32)


def _make(request: HttpRequest) -> str:
    agent = request.headers.get("User-Agent", "")
    return next((make for word, make in _MAKES.items() if word in agent), "Browser")
