"""The address that goes into links for other devices."""

import platform
import socket
import time
from contextlib import suppress
from functools import lru_cache
from ipaddress import ip_address

from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port
from django.utils.crypto import constant_time_compare, salted_hmac

from games.web import adapters
from games.web.adapters import Address

OWNER_COOKIE = "cheat_table_owner"
CHOICE_FILE = "address"

_listening_on = "0.0.0.0"


def listen_on(host: str) -> None:
    global _listening_on
    _listening_on = host


def home_address() -> str | None:
    return _look_up_lately()[0]


def alternatives() -> list[Address]:
    """This machine's addresses, if there is a choice between them."""
    if settings.SITE_URL or is_loopback(_listening_on):
        return []
    current, found = _look_up_lately()
    return found if any(address.ip != current for address in found) else []


def choices(request: HttpRequest) -> list[Address]:
    """The alternatives, which are shown only to whoever started the site."""
    return alternatives() if is_owner_key(request.COOKIES.get(OWNER_COOKIE, "")) else []


def choose(ip: str) -> None:
    """Remembers the choice, which applies whenever the machine has that address."""
    (settings.DATA_DIR / CHOICE_FILE).write_text(ip, encoding="utf-8")
    _look_up.cache_clear()


def _look_up_lately() -> tuple[str | None, list[Address]]:
    """The address for phones, and all that the machine has. They are looked up at most every ten seconds."""
    return _look_up(int(time.monotonic()) // 10)


@lru_cache(maxsize=1)
def _look_up(moment: int) -> tuple[str | None, list[Address]]:
    found, chosen = adapters.addresses(), ""
    with suppress(OSError, ValueError):
        chosen = (settings.DATA_DIR / CHOICE_FILE).read_text(encoding="utf-8")
    usable = [address for address in found if address.ip == chosen] or [address for address in found if address.at_home]
    return usable[0].ip if usable else None, found


def owner_key() -> str:
    """Printed only at start-up. The sender's address proves nothing, as a forwarded port makes anyone look local."""
    return salted_hmac("owner of the machine", "").hexdigest()[:16]


def is_owner_key(text: str) -> bool:
    return constant_time_compare(text, owner_key())


def local_name() -> str:
    """A Mac announces a name of its own, which need not be its host name."""
    bonjour = adapters.ask("/usr/sbin/scutil", "--get", "LocalHostName") if platform.system() == "Darwin" else ""
    return (bonjour.strip() or socket.gethostname()).split(".")[0].lower() + ".local"


@lru_cache(maxsize=64)
def is_loopback(host: str) -> bool:
    try:
        return ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")


@lru_cache(maxsize=64)
def reach(origin: str) -> str:
    """From where a link can be opened: "machine", "home" or "anywhere"."""
    name = split_domain_port(origin.partition("://")[2])[0]
    if is_loopback(name) or name == "0.0.0.0":
        return "machine"
    try:
        at_home = ip_address(name.strip("[]")).is_private
    except ValueError:
        at_home = "." not in name or name.endswith((".local", ".lan", ".home", ".home.arpa", ".fritz.box"))
    return "home" if at_home else "anywhere"


def for_phones(scheme: str, host: str) -> str:
    """The start of a link for other devices, given the Host that this one asked for."""
    if settings.SITE_URL:
        return settings.SITE_URL
    origin = f"{scheme}://{host}"
    if reach(origin) == "machine" and not is_loopback(_listening_on) and (home := home_address()):
        port = split_domain_port(host)[1]
        return f"{scheme}://{home}:{port}" if port else f"{scheme}://{home}"
    return origin


def own() -> list[str]:
    """Every address that a home machine has now. A public site has none that could change."""
    return [] if settings.SITE_URL else [address.ip for address in _look_up_lately()[1]]
