"""Where other devices can reach this server."""

import os
import re
from ipaddress import IPv4Address

from django.conf import settings

# Set by `serve --lan`. The server's workers are separate processes, so it reaches them through the environment.
LAN_PORT_VARIABLE = "RINGSIDE_LAN_PORT"

_VIRTUAL = re.compile(
    r"^(br-|bridge|docker|lxc|lxd|podman|ppp|tap|tun|utun|veth|virbr|vmenet|vnic|wg|zt)|hyper-v|tailscale|vbox|virtual|vmnet|vpn",
    re.IGNORECASE,
)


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
