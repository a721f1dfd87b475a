"""Whether the site is falling behind. While it is, games in progress come before new ones."""

from datetime import timedelta
from time import monotonic, process_time

from django.utils import timezone

from games.models import Table

MANY = 20  # tables. A family's laptop never has so many, so a hiccup there turns nobody away.
LATE = timedelta(seconds=0.5)
STUCK = timedelta(seconds=30)  # a turn that is later than this has met a fault, not a crowd
LATELY_SECONDS = 5

_kept_waiting: dict[str, float] = {}  # when a move at each of the last few tables was slow, the latest last


class Crowded(Exception):
    """A new game was not dealt."""


def note_a_slow_move(table_id: str) -> None:
    _kept_waiting.pop(table_id, None)
    _kept_waiting[table_id] = monotonic()
    if len(_kept_waiting) > MANY:
        del _kept_waiting[next(iter(_kept_waiting))]


def moves_are_slow() -> bool:
    times = list(_kept_waiting.values())  # a copy, as moves are noted on another thread
    return len(times) >= MANY and times[-MANY] > monotonic() - LATELY_SECONDS


class Idleness:
    """Whether there is time for work that can wait. Threads share one interpreter, so it would slow the tables."""

    MOST_OF_A_CORE = 0.5

    def __init__(self) -> None:
        self.asked_at, self.used = monotonic(), process_time()

    def since_last_asked(self) -> bool:
        earlier, used_earlier = self.asked_at, self.used
        self.asked_at, self.used = monotonic(), process_time()
        return self.used - used_earlier <= self.MOST_OF_A_CORE * (self.asked_at - earlier)


def is_crowded() -> bool:
    if moves_are_slow():
        return True
    now = timezone.now()
    return Table.objects.filter(due_at__range=(now - STUCK, now - LATE))[:MANY].count() == MANY
