"""The addresses at which phones can reach this server."""

import os
import re
from ipaddress import IPv4Address

from django.conf import settings

# `serve --lan` sets it. Workers are separate processes, so it goes by the environment.
LAN_PORT_VARIABLE = "RINGSIDE_LAN_PORT"
_VIRTUAL_ADAPTER = re.compile(
    r"^(br-|bridge|docker|lxc|lxd|podman|ppp|tap|tun|utun|veth|virbr|vmenet|vnic|wg|zt)"
    r"|hyper-v|tailscale|vbox|virtual|vmnet|vpn",
    re.IGNORECASE,
)


def shared_origins() -> list[str]:
    """Empty when only this computer can reach the server."""
    if settings.RINGSIDE_URL:
        return [settings.RINGSIDE_URL]
    if port := lan_port():
        return [f"http://{address}:{port}" for address in lan_addresses()]
    return []


def lan_port() -> str:
    """Empty unless the server was started with --lan."""
    return os.environ.get(LAN_PORT_VARIABLE, "")


def lan_addresses() -> list[str]:
    """This computer's own, the likeliest to be the Wi-Fi first."""
    import ifaddr

    ranked = []
    for adapter in ifaddr.get_adapters():
        is_virtual = bool(_VIRTUAL_ADAPTER.search(adapter.nice_name))
        addresses = [IPv4Address(ip.ip) for ip in adapter.ips if isinstance(ip.ip, str)]
        for address in addresses:
            if address.is_loopback or address.is_link_local or address.is_unspecified:
                continue
            is_home_network = str(address).startswith("192.168.")
            ranked.append((is_virtual, not address.is_private, not is_home_network, str(address)))
    return list(dict.fromkeys(address for *_, address in sorted(ranked)))
