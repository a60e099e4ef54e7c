"""The Phones and TV page: the codes to scan, the devices that have come in, and the organisers."""

from dataclasses import dataclass

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from league.devices.actions import remove_device, renew_invite, set_organiser, standing_invite
from league.devices.network import lan_port, shared_origins
from league.devices.owner_links import start_token
from league.devices.queries import load_places
from league.models import Campaign, Device, Invite
from league.refusal import Refusal
from league.web.access import Role, visit_of
from league.web.decorators import campaign_view, stamp_of
from league.web.middleware import outside_one_moment
from league.web.responses import done, to

_RENEWED = {
    "player": "This is a new invite. The old one no longer works; phones that are in stay in.",
    "spectator": "There is a new spectator link. The old one no longer works, and its spectators are out.",
}


@dataclass(frozen=True)
class Link:
    origin: str
    path: str

    def __str__(self) -> str:
        return self.origin + self.path

    def picture(self) -> str:
        """Its QR code, as a data address."""
        import segno

        return segno.make(str(self), micro=False).svg_data_uri(border=4, light="#fff", omitsize=True)


@outside_one_moment
@campaign_view(get=Role.ORGANISER)
def invite(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    is_owner = visit_of(request).is_owner
    here = f"{request.scheme}://{request.get_host()}"
    # The address that this device came by is known to work.
    origins = sorted(shared_origins(), key=lambda origin: origin != here)
    if not is_owner:
        # The server's other networks are the owner's business.
        origins = origins[:1]
    wanted = request.GET.get("at", "")
    origin = wanted if wanted in origins else next(iter(origins), here)
    places = load_places(campaign)

    def link(route: str, kind: str) -> Link:
        return Link(origin, reverse(route, args=[standing_invite(campaign, kind).code]))

    context = {
        "reachable": bool(origins),
        "lan_port": lan_port(),
        "other_origins": [other for other in origins if other != origin],
        "players": link("join", Invite.Kind.PLAYER),
        "spectators": link("watch", Invite.Kind.SPECTATOR),
        "places": places,
    }
    if is_owner:
        token = start_token()
        context |= {
            "owners": Link(origin, reverse("owner-link", args=[token]) if token else reverse("sign-in")),
            "signs_in": bool(token),
            "candidates": [place for place in places if place.is_settled_player or place.device.organises],
        }
    return render(request, "devices/invite.html", context)


@campaign_view(get=Role.ORGANISER)
@require_POST
def renew(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    kind = request.POST.get("kind", "")
    if kind not in _RENEWED:
        raise Refusal("An invite is for a player or for a spectator.")
    renew_invite(campaign, kind)
    messages.success(request, _RENEWED[kind])
    return redirect(to(campaign, "invite"))


@campaign_view(get=Role.ORGANISER)
@require_POST
def remove(request: HttpRequest, campaign: Campaign, device_id: int) -> HttpResponse:
    visit = visit_of(request)
    is_organisers = Device.objects.filter(campaign=campaign, pk=device_id, organises=True).exists()
    if is_organisers and not visit.is_owner:
        raise Refusal("Only the owner can remove an organiser’s phone.")
    remove_device(campaign, device_id)
    messages.success(
        request, "That device is out. To keep it from coming back, replace the link it came in by."
    )
    return redirect(to(campaign, "invite"))


@campaign_view(get=Role.OWNER)
@require_POST
def organiser(request: HttpRequest, campaign: Campaign, device_id: int) -> HttpResponse:
    """Makes a phone an organiser of this campaign, or takes that back."""
    entry = set_organiser(stamp_of(request), device_id, organises=request.POST.get("organises") == "yes")
    return done(request, entry, then=to(campaign, "invite"))
