import pytest
from django.test import Client
from ifaddr import IP, Adapter

from games.web import adapters, addresses
from tests.tables import room_of

WIFI, CABLE = ("wlan0", "10.0.0.7", 24), ("eth0", "192.168.9.2", 24)
HERE = {"Host": "localhost:8000"}
ROUTES = {
    "Linux": "Iface\tDestination\tGateway \tFlags\tRefCnt\tUse\tMetric\tMask\n"
    "work\t00000000\t00000000\t0001\t0\t0\t50\t00000000\t0\t0\t0\n"
    "eth0\t00000000\t0109A8C0\t0003\t0\t0\t1000\t00000000\t0\t0\t0\n"
    "wlan0\t00000000\t0100000A\t0003\t0\t0\t600\t00000000\t0\t0\t0\n"
    "work\t00000000\t0100080A\t0003\t0\t0\t0\t00000080\t0\t0\t0\n",
    "Darwin": "Destination        Gateway            Flags               Netif Expire\n"
    "default            link#22            UCSg                 work\n"
    "default            10.0.0.1           UGScIg              wlan0\n"
    "default            192.168.9.1        UGScI        3    0  eth0\n",
    "Windows": "     Netzwerkziel    Netzwerkmaske          Gateway    Schnittstelle Metrik\r\n"
    "          0.0.0.0          0.0.0.0   Auf Verbindung      192.168.0.5      0\r\n"
    "          0.0.0.0          0.0.0.0      192.168.9.1      192.168.9.2    281\r\n"
    "          0.0.0.0          0.0.0.0         10.0.0.1         10.0.0.7     35\r\n",
}


@pytest.fixture
def machine(monkeypatch, settings, tmp_path):
    settings.DATA_DIR = tmp_path

    def has(*found, routes=None):
        listed = [Adapter(name, name, [IP(ip, prefix, name)]) for name, ip, prefix in found]
        monkeypatch.setattr("ifaddr.get_adapters", lambda: listed)
        if routes is not None:
            monkeypatch.setattr(adapters, "default_routes", lambda: routes)
        adapters._routes_of.cache_clear()
        addresses._look_up.cache_clear()
        return addresses.home_address()

    yield has
    adapters._routes_of.cache_clear()
    addresses._look_up.cache_clear()


@pytest.mark.parametrize("system", ROUTES)
def test_the_best_route_to_a_router_wins(machine, monkeypatch, system):
    monkeypatch.setattr("platform.system", lambda: system)
    monkeypatch.setattr(adapters, "ask", lambda *command: ROUTES[system])
    monkeypatch.setattr(adapters, "_linux_routes", lambda: ROUTES[system])
    assert machine(("work", "192.168.0.5", 24), CABLE, WIFI) == "10.0.0.7"
    assert len(adapters.default_routes()) == 2


@pytest.mark.parametrize(
    "name",
    [
        *(
            "nordlynx",
            "proton0",
            "ztks5abcde",
            "utun4",
            "tailscale0",
            "ZeroTier Virtual Port",
            "Wintun Userspace Tunnel",
        ),
        *("TAP-Windows Adapter V9", "Microsoft Wi-Fi Direct Virtual Adapter #2", "PANGP Virtual Ethernet Adapter"),
    ],
)
def test_a_vpn_is_passed_over_even_when_it_owns_the_default_route(machine, name):
    assert machine((name, "192.168.0.5", 24), WIFI, routes=[name]) == "10.0.0.7"
    assert machine((name, "192.168.0.5", 24), routes=[name]) is None


def test_a_virtual_switch_counts_only_when_it_leads_to_the_router(machine):
    switch = ("Hyper-V Virtual Ethernet Adapter", "192.168.0.5", 24)
    assert machine(switch, WIFI, routes=[]) == "10.0.0.7"
    assert machine(switch, WIFI, routes=["192.168.0.5"]) == "192.168.0.5"


def test_the_routes_are_asked_for_again_only_when_the_addresses_change(machine, monkeypatch):
    asked = []
    monkeypatch.setattr(adapters, "ROUTES_LAST_SECONDS", 10**12)
    monkeypatch.setattr(adapters, "default_routes", lambda: asked.append(1) or ["eth0"])
    machine(WIFI, CABLE)
    assert (adapters.addresses()[0].ip, len(asked)) == ("192.168.9.2", 1)
    monkeypatch.setattr("ifaddr.get_adapters", lambda: [Adapter("wlan0", "wlan0", [IP("10.0.0.7", 24, "wlan0")])])
    assert (adapters.addresses()[0].ip, len(asked)) == ("10.0.0.7", 2)


def test_a_mac_gives_its_bonjour_name(monkeypatch):
    monkeypatch.setattr("platform.system", lambda: "Darwin")
    monkeypatch.setattr(adapters, "ask", lambda *command: "Anns-MacBook\n")
    assert addresses.local_name() == "anns-macbook.local"


def test_the_owner_picks_another_address_and_it_holds_while_the_machine_has_it(machine, lobby):
    machine(WIFI, CABLE, routes=["wlan0"])
    page = lobby.table.get_absolute_url()
    assert lobby.ann.get("/", {"owner": addresses.owner_key()}).url == "/"
    assert 'name="address" value="192.168.9.2"' in lobby.ann.get(page, headers=HERE).text
    version = room_of(lobby.table).version
    for ip, status in [("203.0.113.9", 403), ("192.168.9.2", 302)]:
        assert lobby.ann.post(page + "address/", {"address": ip}, headers=HERE).status_code == status
    assert 'value="http://192.168.9.2:8000/join/' in lobby.ann.get(page, headers=HERE).text
    assert room_of(lobby.table).version > version  # so a TV draws its code again
    assert machine(WIFI) == "10.0.0.7"
    assert "Phones can’t connect?" not in lobby.ann.get(page, headers=HERE).text
    assert machine(WIFI, CABLE) == "192.168.9.2"


def test_nobody_else_sees_or_picks_an_address(machine, lobby, settings):
    machine(WIFI, CABLE, routes=["wlan0"])
    page = lobby.table.get_absolute_url()

    def is_kept_out(**request):
        refused = lobby.ann.post(page + "address/", {"address": "192.168.9.2"}, **request).status_code == 403
        return refused and "192.168.9.2" not in lobby.ann.get(page, **request).text

    assert is_kept_out(headers=HERE)  # which is just how a visitor through a forwarded port looks
    lobby.ann.get("/", {"owner": "a guess, é"})
    assert is_kept_out(headers=HERE)
    lobby.ann.get("/", {"owner": addresses.owner_key()})
    assert Client().post(page + "address/", {"address": "192.168.9.2"}, headers=HERE).status_code == 403
    settings.SITE_URL = "http://cheat.example"
    assert is_kept_out(headers=HERE)


def test_the_lobby_says_how_far_its_link_reaches(machine, lobby):
    def seen_at(host):
        html = lobby.ann.get(lobby.table.get_absolute_url(), headers={"Host": host}).text
        return [words for words in ("only on this Wi-Fi", "plug the laptop", "only on this computer") if words in html]

    machine(WIFI, routes=[])
    for host in ("localhost:8000", "10.0.0.7:8000", "kitchen.local"):
        assert seen_at(host) == ["only on this Wi-Fi", "plug the laptop"]
    assert seen_at("tunnel.example") == []
    machine()
    assert seen_at("localhost:8000") == ["only on this computer"]
