"""This machine's network addresses, and which of them phones at home can reach. Nothing is sent to find out."""

import platform
import re
import subprocess
import time
from functools import lru_cache
from ipaddress import ip_address, ip_network
from pathlib import Path
from typing import NamedTuple

import ifaddr

# Linux and macOS give an adapter a short name. Windows gives its driver's description.
SWITCH = re.compile(r"^(docker|podman|cni|lx[cd]|br-|bridge|veth|virbr|vbox|vm|vnic)|hyper-v|virtualbox|parallels")
VPN_OR_VIRTUAL = re.compile(
    r"^(u?tun|tap|wg|zt|feth|ppp|ipsec|ham\d|gpd|cscotun)|vpn|virtual|tunnel|tap-|wintun|wireguard|nordlynx|proton"
    r"|mullvad|surfshark|windscribe|tailscale|zerotier|hamachi|cloudflare|anyconnect|fortinet|loopback"
)
CARRIERS = ip_network("100.64.0.0/10")  # which mesh VPNs use too
ROUTES_LAST_SECONDS = 600


class Address(NamedTuple):
    ip: str
    adapter: str
    at_home: bool


def addresses() -> list[Address]:
    """The likeliest first."""
    found = [
        (ip.ip, ip.network_prefix, adapter.nice_name)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not ip_address(ip.ip).is_loopback and not ip_address(ip.ip).is_link_local
    ]
    routes = _routes_of(tuple(found), int(time.monotonic()) // ROUTES_LAST_SECONDS) if found else []
    ranked = []
    for ip, prefix, name in found:
        place = min((routes.index(way) for way in (ip, name) if way in routes), default=len(routes))
        # A VPN may own the default route, so that proves nothing. A virtual switch that has one is the real network.
        real = place < len(routes) if SWITCH.search(name.lower()) else not VPN_OR_VIRTUAL.search(name.lower())
        at_home = real and prefix < 31 and (place < len(routes) or ip_address(ip) not in CARRIERS)
        ranked.append((not at_home, place, not ip.startswith("192.168."), Address(ip, name, at_home)))
    return [entry[-1] for entry in sorted(ranked)]


@lru_cache(maxsize=1)
def _routes_of(found: tuple[object, ...], period: int) -> list[str]:
    """Kept while the addresses stay the same. On Windows and macOS a program is asked, and every table waits for it."""
    return default_routes()


def default_routes() -> list[str]:
    """The adapters, by name or address, that lead to a router: the preferred one first. Most tunnels have no router."""
    if platform.system() == "Windows":
        rows = re.findall(r"^ *0\.0\.0\.0 +0\.0\.0\.0 +[\d.]+ +([\d.]+) +(\d+)", ask("route", "print", "-4"), re.M)
    elif platform.system() == "Darwin":
        table = ask("/usr/sbin/netstat", "-rn", "-f", "inet")
        return re.findall(r"^default +[\d.]+ +\S+ +(?:\d+ +)*([a-z]\w+)", table, re.M)
    else:
        rows = re.findall(r"^(\S+)\t0{8}\t(?!0{8})\w+\t\w+\t\d+\t\d+\t(\d+)\t0{8}", _linux_routes(), re.M)
    return [way for way, metric in sorted(rows, key=lambda row: int(row[1]))]


def ask(*command: str) -> str:
    """What one of the system's own programs prints, or nothing if it fails."""
    try:
        return subprocess.run(command, capture_output=True, timeout=2).stdout.decode("ascii", "replace")
    except (OSError, subprocess.TimeoutExpired):
        return ""


def _linux_routes() -> str:
    try:
        return Path("/proc/net/route").read_text(encoding="utf-8", errors="replace")
    except OSError:
        return ""
