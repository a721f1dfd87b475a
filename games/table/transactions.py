"""A transaction that waits its turn, but never for long, so that one table's trouble stays there."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from contextvars import ContextVar

from django.db import OperationalError, connection, transaction

# On PostgreSQL, in milliseconds.
LOCK_TIMEOUT = 3000
BRIEF_LOCK_TIMEOUT = 10
IDLE_TIMEOUT = 8000  # after which a transaction that is doing nothing is ended, and its locks are freed

LOCK_NOT_AVAILABLE = "55P03"

lock_timeout = ContextVar("lock_timeout", default=LOCK_TIMEOUT)
_writing = threading.RLock()


class Busy(OperationalError):
    """Another transaction holds a lock. Nothing was changed, so it is safe to try again."""


@contextmanager
def in_turn() -> Iterator[None]:
    """SQLite has one writer at a time, and the others sleep for up to 100 ms between tries. A lock wakes them at once.

    A thread that is already in a transaction holds SQLite's own lock, so it must not wait for this one.
    """
    queues = connection.vendor == "sqlite" and not connection.in_atomic_block
    with _writing if queues else nullcontext(), transaction.atomic():
        yield


@contextmanager
def without_waiting() -> Iterator[None]:
    """For a thread that many tables share. A transaction that begins inside raises Busy when it meets a lock."""
    before = lock_timeout.set(BRIEF_LOCK_TIMEOUT)
    try:
        yield
    except OperationalError as error:
        if getattr(error.__cause__, "sqlstate", None) == LOCK_NOT_AVAILABLE:
            raise Busy from error.__cause__
        raise
    finally:
        lock_timeout.reset(before)


def end_abandoned() -> None:
    """The site's own transactions time out. This ends any other of its role's that sits idle on a table or a room."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(
                """
                SELECT pg_terminate_backend(pid) FROM pg_stat_activity
                WHERE datname = current_database() AND usename = current_user AND backend_xid IS NOT NULL
                AND state = 'idle in transaction' AND state_change < now() - %s * interval '1 ms'
                AND pid IN (
                    SELECT pid FROM pg_locks WHERE mode IN ('RowShareLock', 'RowExclusiveLock')
                    AND relation IN ('games_table'::regclass, 'games_room'::regclass)
                )
                """,
                [IDLE_TIMEOUT],
            )
