"""The address at which phones can reach this server. Finding it contacts nobody."""

import ipaddress
import re
from collections.abc import Sequence
from typing import NamedTuple
from urllib.parse import urlsplit

from flask import request

from .settings import current_settings

# By an adapter's name, or on Windows its description.
_VIRTUAL = re.compile(
    r"^(?:docker|br-|bridge|veth|virbr|vbox|vme?net|lx[cd]|cni|flannel|podman|u?tun|tap|wg|zt|ppp|ipsec"
    r"|awdl|llw|feth|ap\d|p2p)|virtual|vmware|hyper-v|wi-?fi direct|wireguard|wintun|tunnel|\btap\b"
    r"|vpn|tailscale|zerotier|hamachi|bluetooth|loopback|\*",
    re.IGNORECASE,
)
_PHYSICAL = re.compile(r"^(?:wl|en|eth)|wi-?fi|wireless|wlan|802\.11|ethernet|gbe", re.IGNORECASE)


def lan_addresses() -> list[str]:
    """This machine's addresses, the likeliest on the home network first."""
    import ifaddr  # It asks the operating system, which a phone's browser does not have.

    found = []
    for adapter in ifaddr.get_adapters():
        for ip in adapter.ips:
            if isinstance(ip.ip, str) and not (address := ipaddress.IPv4Address(ip.ip)).is_loopback:
                rank = (
                    address.is_link_local,
                    bool(_VIRTUAL.search(adapter.nice_name)),
                    not address.is_private,
                    ip.ip.endswith(".1"),  # The machine has made this network itself.
                    not _PHYSICAL.search(adapter.nice_name),
                    not ip.ip.startswith("192.168."),
                )
                found.append((rank, ip.ip))
    return list(dict.fromkeys(address for _, address in sorted(found)))


def lan_address() -> str | None:
    return next(iter(lan_addresses()), None)


def hosts_for_phones(listening_on: str) -> list[str]:
    if is_wildcard(listening_on):
        return list(dict.fromkeys(filter(None, [lan_address(), *lan_addresses()])))
    return [] if is_loopback(listening_on) else [listening_on]


def plain_address(host: str) -> str:
    """A socket for both families reports 192.0.2.1 as ::ffff:192.0.2.1."""
    try:
        address = ipaddress.IPv6Address(host)
    except ValueError:
        return host
    return str(address.ipv4_mapped or address)


def is_wildcard(host: str) -> bool:
    return host in ("0.0.0.0", "::", "")


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(plain_address(host)).is_loopback
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")


def origin(host: str, port: int | None, scheme: str = "http") -> str:
    return f"{scheme}://{f'[{host}]' if ':' in host else host}{f':{port}' if port else ''}"


def invitation_at(address: str, key: str) -> str:
    return f"{address.rstrip('/')}/join/{key}"


class Reach(NamedTuple):
    """The address that a page's links carry, and the other hosts that they could."""

    address: str
    others: Sequence[str] = ()

    @property
    def is_only_here(self) -> bool:
        return is_loopback(urlsplit(self.address).hostname or "")

    def link(self, key: str) -> str:
        return invitation_at(self.address, key)


def reach() -> Reach:
    """One that works on another device, even if this browser came by way of localhost."""
    settings = current_settings()
    if settings.public_url or settings.pocket:
        return Reach(settings.public_url or request.url_root)
    parts, hosts = urlsplit(request.url_root), hosts_for_phones(settings.host)
    own = parts.hostname or ""
    if not hosts or not (own in hosts or is_loopback(own) or is_wildcard(own)):
        return Reach(request.url_root)
    host = next(each for each in (request.args.get("address"), own, hosts[0]) if each in hosts)
    return Reach(
        origin(host, parts.port, parts.scheme) + parts.path, [each for each in hosts if each != host]
    )


def link_for(key: str) -> str:
    return reach().link(key)


def client_network() -> str:
    """Whom a request is counted against. One household has a whole IPv6 /64."""
    address = plain_address(request.remote_addr or "")
    try:
        return str(ipaddress.IPv6Network((int(ipaddress.IPv6Address(address)), 64), strict=False))
    except ValueError:
        return address
