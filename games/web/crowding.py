"""Whether the site is falling behind. While it is, games in progress come before new ones."""

from collections import deque
from datetime import timedelta
from time import monotonic

from django.utils import timezone

from games.models import Table

MANY = 20  # tables. A family's laptop never has so many, so a hiccup there turns nobody away.
LATE = timedelta(seconds=0.5)
STUCK = timedelta(seconds=30)  # a turn that is later than this has met a fault, not a crowd
LATELY_SECONDS = 5

_slow_moves: deque[float] = deque(maxlen=MANY)


class Crowded(Exception):
    """A new game was not dealt."""


def note_a_slow_move() -> None:
    _slow_moves.append(monotonic())


def is_crowded() -> bool:
    if len(_slow_moves) == MANY and _slow_moves[0] > monotonic() - LATELY_SECONDS:
        return True
    now = timezone.now()
    return Table.objects.filter(due_at__range=(now - STUCK, now - LATE))[:MANY].count() == MANY
