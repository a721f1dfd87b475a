"""Limits, all well above real use. With Redis they hold across processes; while it is down each counts alone."""

import logging
from collections.abc import Callable, Iterable
from functools import cache
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from time import monotonic
from typing import TypeVar
from urllib.parse import urlsplit
from uuid import UUID

from django.conf import settings
from django.core.cache import caches
from django.http import HttpRequest
from django.utils.translation import gettext as _
from limits import RateLimitItem, parse
from limits.storage import storage_from_string
from limits.strategies import MovingWindowRateLimiter
from redis import RedisError

from games.web.counting import ForgetfulStorage

logger = logging.getLogger(__name__)

# A whole class can share one address, and each of them may mistype.
WRONG_CODES = parse("90 per 15 minutes")
SIGN_IN_TRIES = parse("10 per 15 minutes")  # for one username, from one address
FAILED_SIGN_INS_FROM = parse("100 per 15 minutes")  # from one address, for any username
FAILED_SIGN_INS_AS = parse("50 per 15 minutes")  # for one username, from anywhere
TABLES_A_PLAYER = parse("120 per hour")
TABLES_AN_ADDRESS = parse("1000 per hour")
PLAYERS_AN_ADDRESS = parse("3000 per hour")
ACCOUNTS_AN_ADDRESS = parse("200 per hour")
REACTIONS = parse("12 per minute")
REQUESTS = parse("10 per 5 minutes")  # for a seat, by one player
NEW_SOCKETS = parse("120 per minute")  # sockets opened by one player, or by one table's TVs

MOST_SOCKETS = 20  # open at once, for one player or one table's TVs
LEASE_SECONDS = 60  # after which a socket of a process that died stops counting

REST_SECONDS = 5  # for which Redis is left alone once it has failed, as each try at a frozen one takes seconds

T = TypeVar("T")

_resting_until = 0.0
process_cache = caches.create_connection("default")  # Django's own `cache` opens a Redis connection for each thread


class TooMany(Exception):
    """The message is written for the player."""


@cache
def limiter() -> MovingWindowRateLimiter:
    if not settings.REDIS_URL:
        return spare_limiter()
    return MovingWindowRateLimiter(storage_from_string(settings.REDIS_URL, **settings.REDIS_TIMEOUTS))


@cache
def spare_limiter() -> MovingWindowRateLimiter:
    return MovingWindowRateLimiter(ForgetfulStorage())


def address(request: HttpRequest) -> str:
    """On a public site, the address that our own proxies saw. A household has a whole /64 of IPv6."""
    forwarded = [hop for hop in request.headers.get("X-Forwarded-For", "").split(",") if hop.strip()]
    try:
        found = _parse(request.META.get("REMOTE_ADDR", ""))
        for depth, hop in enumerate(forwarded[::-1][: settings.PROXIES]):
            if not (_is_a_known_proxy(found) or (depth == 0 and not settings.PROXIES_ASSUMED)):
                _warn_once()
                break
            found = _parse(hop)
    except ValueError:
        return "unknown"
    return str(ip_network((found, 64), strict=False) if found.version == 6 else found)


def _parse(text: str) -> IPv4Address | IPv6Address:
    """Some proxies add the port: 192.0.2.9:4711, or [2001:db8::5]:4711."""
    text = text.strip()
    if text.startswith("[") or text.count(":") == 1:
        text = urlsplit(f"//{text}").hostname or ""
    found = ip_address(text)
    return getattr(found, "ipv4_mapped", None) or found


def _is_a_known_proxy(sender: IPv4Address | IPv6Address) -> bool:
    return not sender.is_global or any(sender in network for network in settings.TRUSTED_PROXIES)


@cache
def _warn_once() -> None:
    logger.warning("X-Forwarded-For from a public address was ignored. If that is your proxy, set TRUSTED_PROXIES.")


def _ask_redis(question: Callable[[], T], otherwise: Callable[[], T]) -> T:
    global _resting_until
    if monotonic() >= _resting_until:
        try:
            return question()
        except RedisError:
            _resting_until = monotonic() + REST_SECONDS
    return otherwise()


def allows(limit: RateLimitItem, *who: str) -> bool:
    return _ask_redis(lambda: limiter().test(limit, *who), lambda: spare_limiter().test(limit, *who))


def count(limit: RateLimitItem, *who: str) -> bool:
    """Counts one use, and says whether it was within the limit."""
    return _ask_redis(lambda: limiter().hit(limit, *who), lambda: spare_limiter().hit(limit, *who))


def forgive(limit: RateLimitItem, *who: str) -> None:
    spare_limiter().clear(limit, *who)
    _ask_redis(lambda: limiter().clear(limit, *who), lambda: None)


def new_table(request: HttpRequest, player: UUID | None) -> None:
    if player and not count(TABLES_A_PLAYER, "tables", str(player)):
        raise TooMany(_("You have started too many tables in the last hour. Resume one of them, or try again later."))
    if not count(TABLES_AN_ADDRESS, "tables", address(request)):
        raise TooMany(
            _("Too many tables have been started from this network in the last hour. Please try again later.")
        )


def new_player(request: HttpRequest) -> None:
    if not count(PLAYERS_AN_ADDRESS, "players", address(request)):
        raise TooMany(_("Too many new players have come from this network in the last hour. Please try again later."))


def new_account(request: HttpRequest) -> None:
    if not count(ACCOUNTS_AN_ADDRESS, "accounts", address(request)):
        raise TooMany(_("Too many accounts have been made from this network in the last hour. Please try again later."))


def lease_socket(owner: str) -> str:
    """Takes one of the owner's places for a socket."""
    if not count(NEW_SOCKETS, "sockets", owner):
        raise TooMany(_("This page has reconnected too often. It will catch up more slowly for a minute."))
    return _ask_redis(lambda: _take_a_place(owner), str)


def _take_a_place(owner: str) -> str:
    places = [f"socket:{owner}:{number}" for number in range(MOST_SOCKETS)]
    taken = process_cache.get_many(places)
    for place in places:
        if place not in taken and process_cache.add(place, 1, LEASE_SECONDS):
            return place
    raise TooMany(_("Too many pages are open: the most is %(most)d. Close some.") % {"most": MOST_SOCKETS})


def renew_leases(held: Iterable[str]) -> None:
    _ask_redis(lambda: process_cache.set_many(dict.fromkeys(held, 1), LEASE_SECONDS), list)


def end_lease(lease: str) -> None:
    _ask_redis(lambda: process_cache.delete(lease), bool)


class FrameAllowance:
    """Limits one socket's frames. An accepted move costs a tenth of any other, so fast play is never cut off."""

    BURST = 60
    A_SECOND = 10

    def __init__(self) -> None:
        self.left, self.counted_at = float(self.BURST), monotonic()

    def spend(self) -> bool:
        now = monotonic()
        self.left = min(self.BURST, self.left + (now - self.counted_at) * self.A_SECOND) - 1
        self.counted_at = now
        return self.left >= 0

    def it_was_a_move(self) -> None:
        self.left += 0.9
