"""How often one address or player may do something."""

from functools import cache

from django.http import HttpRequest
from limits import RateLimitItem, parse
from limits.storage import MemoryStorage
from limits.strategies import MovingWindowRateLimiter

WRONG_CODES = parse("30 per 5 minutes")
FAILED_SIGN_INS = parse("10 per 15 minutes")  # from one address
FAILED_SIGN_INS_AS = parse("50 per 15 minutes")  # for one username, from anywhere


@cache
def limiter() -> MovingWindowRateLimiter:
    return MovingWindowRateLimiter(MemoryStorage())


def address(request: HttpRequest) -> str:
    return str(request.META.get("REMOTE_ADDR", ""))


def allows(limit: RateLimitItem, *who: str) -> bool:
    return limiter().test(limit, *who)


def count(limit: RateLimitItem, *who: str) -> bool:
    """Counts one use, and says whether it was within the limit."""
    return limiter().hit(limit, *who)
