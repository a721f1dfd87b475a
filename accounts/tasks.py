"""Work that is too long for a request. Its queues are in the database, so a lost or doubled task does no harm."""

import time

from celery import shared_task

from accounts import pauses, tallies
from games.models import Seat
from games.table import discarding
from games.web import crowding

SHIFT = 2.0  # seconds, after which nothing further is begun until the next run

_idleness = crowding.Idleness()


@shared_task
def erase_games() -> None:
    ends = time.monotonic() + SHIFT
    while discarding.erase_some() and time.monotonic() < ends:
        time.sleep(10 * pauses.REST)  # long enough for a writer that is not in the queue, too


@shared_task
def tally_games_if_idle() -> None:
    if _idleness.since_last_asked():
        tally_games()


def tally_games() -> None:
    ends = time.monotonic() + SHIFT
    finished = Seat.objects.filter(place__isnull=False, player__isnull=False)
    while time.monotonic() < ends and tallies.store_some(finished):
        pass
