"""The address that a code carries."""

import re
from types import SimpleNamespace

import ifaddr
import pytest

from scorekeeper.web import addresses

from ..support.games import hearts_game
from ..support.visitor import ApiGame, text_of


@pytest.fixture
def machine_has(monkeypatch):
    def have(adapters):
        found = [
            SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)]) for name, ip in adapters.items()
        ]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)

    return have


@pytest.mark.parametrize("real", ["en0", "wlp3s0", "Intel(R) Wi-Fi 6 AX201 160MHz", "br0"])
@pytest.mark.parametrize(
    ("other", "address"),
    [
        ("docker0", "172.17.0.1"),
        ("eth0", "169.254.1.1"),
        ("bridge100", "192.168.64.3"),
        ("Microsoft Wi-Fi Direct Virtual Adapter #2", "192.168.137.3"),
        ("WireGuard Tunnel", "192.168.2.2"),
        ("TAP-Windows Adapter V9", "192.168.255.6"),
        ("tailscale0", "100.100.1.2"),
        ("something new", "192.168.56.1"),
    ],
)
def test_the_home_network_comes_first(machine_has, real, other, address):
    machine_has({"lo": "127.0.0.1", other: address, real: "10.0.0.5"})
    assert addresses.lan_addresses() == ["10.0.0.5", address]


def hosts_in(page):
    return set(re.findall(r"http://([\w.]+)/join/", page.text))


def test_share_and_the_invitation_offer_the_other_addresses(machine_has, new_game):
    machine_has({"en0": "10.0.0.5", "bridge100": "192.168.64.1"})
    game = new_game(hearts_game())
    member = game.member()
    for path in (f"{game.path}/share", member.group):
        page = member.get(path)
        assert hosts_in(page) == {"10.0.0.5"} == hosts_in(member.get(f"{path}?address=example.org"))
        (other,) = re.findall(r'href="([^"]*address=[^"]*)"', page.text)
        assert hosts_in(member.get(other)) == {"192.168.64.1"}


@pytest.mark.parametrize(("host", "shown"), [("127.0.0.1", "localhost"), ("192.168.64.1", "192.168.64.1")])
def test_share_shows_only_an_address_that_is_listened_on(machine_has, make_app, host, shown):
    machine_has({"en0": "10.0.0.5", "bridge100": "192.168.64.1"})
    game = ApiGame(make_app(host=host), hearts_game())
    page = game.member().get(f"{game.path}/share")
    assert (hosts_in(page), "10.0.0.5" in page.text) == ({shown}, False)
    assert ("Other phones cannot reach" in text_of(page)) == (shown == "localhost")
