"""A transaction that waits its turn."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext

from django.db import connection, transaction

_writing = threading.RLock()


@contextmanager
def in_turn() -> Iterator[None]:
    """SQLite has one writer at a time, and the others sleep for up to 100 ms between tries. A lock wakes them at once.

    A thread that is already in a transaction holds SQLite's own lock, so it must not wait for this one.
    """
    queues = connection.vendor == "sqlite" and not connection.in_atomic_block
    with _writing if queues else nullcontext(), transaction.atomic():
        yield
