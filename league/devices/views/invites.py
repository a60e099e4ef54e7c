"""The owner's Invite page: where this server can be reached, and the devices that have come in."""

import os
import re
from dataclasses import dataclass
from ipaddress import IPv4Address

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from league.devices.actions import remove_device, renew_invite, standing_invite
from league.devices.queries import load_devices
from league.devices.views.sign_in import OWNER_TOKEN_VARIABLE
from league.models import Campaign, Invite
from league.refusal import Refusal
from league.web.access import Role
from league.web.decorators import campaign_view
from league.web.middleware import outside_one_moment
from league.web.responses import to

# Set by `serve --lan`. The server's workers are separate processes, so it reaches them through the environment.
LAN_PORT_VARIABLE = "RINGSIDE_LAN_PORT"
_VIRTUAL = re.compile(
    r"^(br-|bridge|docker|lxc|lxd|podman|ppp|tap|tun|utun|veth|virbr|vmenet|vnic|wg|zt)|hyper-v|tailscale|vbox|virtual|vmnet|vpn",
    re.IGNORECASE,
)
_RENEWED = {
    "player": "This is a new invite. The old one no longer works; phones that are in stay in.",
    "spectator": "There is a new spectator link. The old one no longer works, and its spectators are out.",
}


def lan_port() -> str:
    return os.environ.get(LAN_PORT_VARIABLE, "")


def lan_addresses() -> list[str]:
    """This computer's own, the likeliest to be the Wi-Fi first."""
    import ifaddr

    ranked = []
    for adapter in ifaddr.get_adapters():
        for address in (IPv4Address(ip.ip) for ip in adapter.ips if isinstance(ip.ip, str)):
            if not (address.is_loopback or address.is_link_local or address.is_unspecified):
                virtual, text = bool(_VIRTUAL.search(adapter.nice_name)), str(address)
                ranked.append((virtual, not address.is_private, not text.startswith("192.168."), text))
    return list(dict.fromkeys(rank[-1] for rank in sorted(ranked)))


def shared_origins() -> list[str]:
    """Empty when only this computer can reach the server."""
    if settings.RINGSIDE_URL:
        return [settings.RINGSIDE_URL]
    return [f"http://{address}:{lan_port()}" for address in lan_addresses()] if lan_port() else []


@dataclass(frozen=True)
class Link:
    origin: str
    path: str

    def __str__(self) -> str:
        return self.origin + self.path

    def picture(self) -> str:
        import segno

        return segno.make(str(self), micro=False).svg_data_uri(border=4, light="#fff", omitsize=True)


@outside_one_moment
@campaign_view(get=Role.OWNER)
def invite(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    origins = shared_origins()
    wanted = request.GET.get("at", "")
    origin = wanted if wanted in origins else next(iter(origins), f"{request.scheme}://{request.get_host()}")
    token = os.environ.get(OWNER_TOKEN_VARIABLE)

    def link(route: str, kind: str) -> Link:
        return Link(origin, reverse(route, args=[standing_invite(campaign, kind).code]))

    context = {
        "reachable": bool(origins),
        "lan_port": lan_port(),
        "other_origins": [other for other in origins if other != origin],
        "players": link("join", Invite.Kind.PLAYER),
        "spectators": link("watch", Invite.Kind.SPECTATOR),
        "owners": token and Link(origin, reverse("owner-link", args=[token])),
        "devices": load_devices(campaign),
    }
    return render(request, "devices/invite.html", context)


@campaign_view(get=Role.OWNER)
@require_POST
def renew(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    kind = request.POST.get("kind", "")
    if kind not in _RENEWED:
        raise Refusal("An invite is for a player or for a spectator.")
    renew_invite(campaign, kind)
    messages.success(request, _RENEWED[kind])
    return redirect(to(campaign, "invite"))


@campaign_view(get=Role.OWNER)
@require_POST
def remove(request: HttpRequest, campaign: Campaign, device_id: int) -> HttpResponse:
    remove_device(campaign, device_id)
    messages.success(
        request, "That device is out. To keep it from coming back, replace the link it came in by."
    )
    return redirect(to(campaign, "invite"))
