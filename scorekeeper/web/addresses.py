"""The address at which phones can reach this server. Finding it contacts nobody."""

import ipaddress
from urllib.parse import urlsplit

from flask import request

from .settings import current_settings

_VIRTUAL = (
    "docker",
    "br-",
    "veth",
    "virbr",
    "vbox",
    "virtualbox",
    "vmnet",
    "vmware",
    "hyper-v",
    "tun",
    "utun",
    "wg",
)


def lan_address() -> str | None:
    """This machine's likeliest address on the home network."""
    import ifaddr  # It asks the operating system, which a phone's browser does not have.

    found = []
    for adapter in ifaddr.get_adapters():
        virtual = adapter.nice_name.lower().startswith(_VIRTUAL)
        for ip in adapter.ips:
            if isinstance(ip.ip, str) and not (address := ipaddress.IPv4Address(ip.ip)).is_loopback:
                rank = (
                    address.is_link_local,
                    virtual,
                    not address.is_private,
                    not ip.ip.startswith("192.168."),
                )
                found.append((rank, ip.ip))
    return min(found)[1] if found else None


def is_wildcard(host: str) -> bool:
    return host in ("0.0.0.0", "::", "")


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")


def origin(host: str, port: int | None, scheme: str = "http") -> str:
    return f"{scheme}://{f'[{host}]' if ':' in host else host}{f':{port}' if port else ''}"


def invitation_at(address: str, key: str) -> str:
    return f"{address.rstrip('/')}/join/{key}"


def link_for(key: str) -> str:
    """A link that works on another device, even if this browser came by way of localhost."""
    settings = current_settings()
    address = settings.public_url or request.url_root
    parts = urlsplit(address)
    host = parts.hostname or ""
    if not (settings.public_url or settings.pocket) and (is_loopback(host) or is_wildcard(host)):
        address = origin(lan_address() or host, parts.port, parts.scheme) + parts.path
    return invitation_at(address, key)


def client_network() -> str:
    """Whom a request is counted against. One household has a whole IPv6 /64."""
    address = request.remote_addr or ""
    try:
        v6 = ipaddress.IPv6Address(address)
    except ValueError:
        return address
    return str(v6.ipv4_mapped or ipaddress.IPv6Network((int(v6), 64), strict=False))
