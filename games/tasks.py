import logging
import time
from collections.abc import Callable, Iterable
from datetime import timedelta
from typing import Any

from celery import shared_task
from celery.signals import beat_init
from django.core.management import call_command
from django.db import InterfaceError, OperationalError, transaction
from django.utils import timezone

from games.models import Member, Room, Table
from games.room import presence, quiz
from games.room.locking import changing_room
from games.rules import Refused
from games.table import after_game, discarding, pacing, packing, pauses, transactions
from games.table.locking import changing_table
from games.web import crowding

logger = logging.getLogger(__name__)

LOBBY_LIFE = timedelta(days=7)
SHIFT = 2.0  # seconds, after which a long job begins nothing further until its next run

_idleness = crowding.Idleness()


@shared_task
def sweep() -> None:
    """Notices what the passing of time has changed: who is away, and who has been kept waiting."""
    transactions.end_abandoned()
    now = timezone.now()
    gone_quiet = Member.objects.filter(here_until__lt=now).order_by().values_list("room_id", flat=True)
    _each({*gone_quiet, *Room.objects.filter(wake_at__lt=now).values_list("id", flat=True)}, _wake_room)
    _each(Table.objects.filter(wake_at__lt=now).values_list("id", flat=True), _wake_table)

    # A timer runs only while this sweep keeps finding a phone in touch. After any break, the time starts again.
    in_touch = Table.objects.filter(
        due_at__isnull=False, timer__gt=0, room__members__here_until__gt=now + presence.SPARE
    )
    with transactions.in_turn():
        reached = in_touch.filter(reached_at__gt=now - pacing.OUTAGE).values("id")
        unlocked = Table.objects.select_for_update(skip_locked=True).filter(id__in=reached)
        Table.objects.filter(id__in=unlocked.values("id")).update(reached_at=now)
    _each(set(in_touch.filter(reached_at__lte=now - pacing.OUTAGE).values_list("id", flat=True)), _restart_timer)


def _each(ids: Iterable[str], change: Callable[[str], None]) -> None:
    """One that fails does not stop the rest."""
    for one in ids:
        try:
            with transactions.without_waiting():
                change(one)
        except (Refused, transactions.Busy):
            pass  # it has just been deleted, or the next sweep will find it
        except (OperationalError, InterfaceError):
            raise
        except Exception:
            logger.exception("Table %s: the sweep failed", one)


def _wake_room(room_id: str) -> None:
    with changing_room(room_id) as room:
        presence.mark_the_quiet_away(room)
        quiz.move_on(room)


def _wake_table(table_id: str) -> None:
    with changing_table(table_id):
        pass


def _restart_timer(table_id: str) -> None:
    with changing_table(table_id) as table:
        if table.phase == Table.Phase.PLAYING:
            pacing.restart(table)


@shared_task
def read_games() -> None:
    if _idleness.since_last_asked():
        _work_a_shift(lambda: after_game.read_next() or packing.pack_next())


@shared_task
def erase_games() -> None:
    _work_a_shift(discarding.erase_some)


def _work_a_shift(step: Callable[[], bool]) -> None:
    ends = time.monotonic() + SHIFT
    while step() and time.monotonic() < ends:
        time.sleep(10 * pauses.REST)  # long enough for a writer that is not in the queue, too


@shared_task
def tidy() -> None:
    """A room that has dealt a game is never removed."""
    call_command("clearsessions")
    forgotten = Room.objects.filter(active_at__lt=timezone.now() - LOBBY_LIFE)
    for room_id in list(forgotten.filter(tables=None).values_list("id", flat=True)):
        with transaction.atomic():
            # Unless someone has come back to it since.
            if room := forgotten.select_for_update().filter(id=room_id).first():
                room.delete()


@beat_init.connect
def tidy_at_start(**signal: Any) -> None:
    """A laptop is seldom on at night."""
    tidy.delay()
