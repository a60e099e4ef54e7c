"""Coming in by an invite, and leaving."""

import secrets

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from league.actions import devices as actions
from league.actions.deeds import locked
from league.forms.sign_in import SeatForm
from league.models import Campaign, Device, Invite, Player
from league.names import name_key
from league.records.cards.box import load_box
from league.records.cards.decks import PLAYERS
from league.records.play.devices import player_of, players_with_phones
from league.views.access import DEVICE_COOKIE, Role, device_key, devices_of, remember_device, visit_of, way_in
from league.views.doors import door, form_page, posted, refusals_on, to
from league.views.sign_in import turned_away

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


@way_in
def join(request: HttpRequest, code: str) -> HttpResponse:
    campaign = _invited_to(Invite.Kind.PLAYER, code)
    if campaign is None:
        # A code that was typed by itself does not say which kind it is.
        if "invite" in request.GET and _invited_to(Invite.Kind.SPECTATOR, code):
            return redirect("watch", code)
        return turned_away(request, "That invite no longer works. Ask the owner to show the new one.")
    form = SeatForm(posted(request))
    device, taken = devices_of(request).filter(campaign=campaign).first(), None
    if form.is_valid():
        with refusals_on(request, form), locked(campaign):
            if not (taken := _taken_unawares(campaign, form, device)):
                return _seat(request, campaign, form.cleaned_data["name"])
    response = form_page(
        request,
        form,
        "phones/join.html",
        inviting=campaign,
        people=load_box(campaign, stickers=False).people(),
        with_phones=players_with_phones(campaign),
        device=device,
        taken=taken,
    )
    # The invite was right, so a missing name is no wrong guess.
    response.status_code = 200
    return response


@way_in
def watch(request: HttpRequest, code: str) -> HttpResponse:
    campaign = _invited_to(Invite.Kind.SPECTATOR, code)
    if campaign is None:
        return turned_away(request, "That spectator link no longer works. Ask the owner for the new one.")
    secret = _secret(request)
    actions.let_watch(campaign, key=device_key(secret), make=_make(request))
    return remember_device(redirect(to(campaign, "big-screen")), secret)


@door(post=Role.SPECTATOR)
def this_device(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    device_id = visit_of(request).device_id
    if request.method == "POST" and device_id:
        actions.remove_device(campaign, device_id)
        messages.success(request, f"This device has given up its place in {campaign.name}.")
        return redirect("front")
    return render(request, "phones/this_device.html", {"in_others": devices_of(request).count() > 1})


def _taken_unawares(campaign: Campaign, form: SeatForm, device: Device | None) -> Player | None:
    """The player whose seat this would be, where nothing on the page said that it was somebody's."""
    player, free = PLAYERS.find(campaign, form.cleaned_data["name"]), form.cleaned_data["free"]
    if player is None or (device and player_of(device) == player):
        return None
    has_phone, shown_free = player.pk in players_with_phones(campaign), player.pk in free
    tapped = bool(form.cleaned_data.get("player"))
    unaware = (has_phone and shown_free) if tapped else (has_phone or shown_free)
    return player if unaware else None


def _seat(request: HttpRequest, campaign: Campaign, name: str) -> HttpResponse:
    secret = _secret(request)
    device = actions.seat_device(campaign, key=device_key(secret), make=_make(request), name=name)
    messages.success(request, f"You are in as {device.player}.")
    return remember_device(redirect(to(campaign, "table")), secret)


def _invited_to(kind: str, code: str) -> Campaign | None:
    invite = Invite.objects.filter(kind=kind, code=name_key(code)).select_related("campaign").first()
    return invite.campaign if invite else None


def _secret(request: HttpRequest) -> str:
    """One cookie serves every campaign. One that this server does not know is not trusted to be secret."""
    return request.COOKIES[DEVICE_COOKIE] if devices_of(request).exists() else secrets.token_urlsafe(32)


def _make(request: HttpRequest) -> str:
    agent = request.headers.get("User-Agent", "")
    return next((make for word, make in _MAKES.items() if word in agent), "Browser")
