"""How late the bots are. It is sampled from the turns that are due, so that no turn pays for being measured."""

from django.utils import timezone

from games.models import Table
from games.web import crowding
from games.web.limits import process_cache

KEY = "lateness"
MINUTES = 60


def seconds_now() -> float:
    now = timezone.now()
    oldest = Table.objects.filter(due_at__lt=now).order_by("due_at").values_list("due_at", flat=True).first()
    return (now - oldest).total_seconds() if oldest else 0


def tables_waiting() -> int:
    return Table.objects.filter(due_at__lt=timezone.now() - crowding.LATE).count()


def sample() -> None:
    worst, minute = _worst_by_minute(), _minute()
    worst[minute] = max(worst.get(minute, 0), seconds_now())
    process_cache.set(KEY, worst, MINUTES * 60)


def worst_lately() -> float:
    return max([seconds_now(), *_worst_by_minute().values()])


def _minute() -> int:
    return int(timezone.now().timestamp()) // 60


def _worst_by_minute() -> dict[int, float]:
    too_old = _minute() - MINUTES
    return {minute: seconds for minute, seconds in process_cache.get(KEY, {}).items() if minute > too_old}
