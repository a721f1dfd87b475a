"""The coach's marking. Its queue is in the database, so a task that is lost or runs twice does no harm."""

import logging
import time

from celery import shared_task
from django.db import InterfaceError, OperationalError

from games.models import Seat
from games.web import crowding
from review import marks
from review.models import Mark

logger = logging.getLogger(__name__)

SHIFT = 2.0  # seconds, after which no further game is begun until the next run
REST = 0.001  # seconds after each key decision. Threads share one interpreter, and this lets live moves go first.


_idleness = crowding.Idleness()


@shared_task
def mark_games_if_idle() -> None:
    if _idleness.since_last_asked():
        mark_games()


def mark_games() -> None:
    """Newest first, so that a backlog does not keep the game that has just ended off its player's record."""
    ends = time.monotonic() + SHIFT
    waiting = Mark.objects.filter(decisions=None).select_related("seat__table").order_by("-seat_id")
    while time.monotonic() < ends and (mark := waiting.first()):
        verdicts = _verdicts(mark.seat)
        Mark.objects.filter(pk=mark.pk).update(decisions=len(verdicts), sound=sum(verdicts))


def _verdicts(seat: Seat) -> list[bool]:
    """A game that cannot be marked is left out, so that it does not hold up the rest."""
    verdicts = []
    try:
        for is_good in marks.judge(seat):
            verdicts.append(is_good)
            time.sleep(REST)
    except (OperationalError, InterfaceError):
        raise
    except Exception:
        logger.exception("Table %s: the coach could not mark it", seat.table_id)
        return []
    return verdicts
