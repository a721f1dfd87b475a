"""Keeps a restore and a running site apart. Every process shares one lock, and a restore needs it alone.

The operating system or PostgreSQL frees a lock whose process has died, so a crash leaves nothing to clear up.
On PostgreSQL each lock belongs to a transaction that is kept open. PgBouncer would give a session's lock away.
"""

import os
import sqlite3
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING

from django.db import Error, connection

from server.backups import files
from server.problems import Refused

if TYPE_CHECKING:
    from psycopg import Connection

# Our PostgreSQL advisory locks.
MIGRATING = 0x43686561
USING = MIGRATING + 1

IN_USE = "The site is running, or something else is using its database. Stop it, then restore."
RESTORING = "A backup is being restored. Try again when that has finished."

_held: list[sqlite3.Connection] = []


def share() -> None:
    """Holds the shared lock until this process ends."""
    if connection.vendor == "sqlite":
        _held.append(_lock_file("BEGIN; SELECT * FROM sqlite_master", RESTORING))
    else:
        threading.Thread(target=_keep_sharing, args=[_share_postgres()], name="lock", daemon=True).start()


def sole_use() -> "closing[sqlite3.Connection | Connection]":
    if connection.vendor == "sqlite":
        return closing(_lock_file("PRAGMA journal_mode=MEMORY; BEGIN EXCLUSIVE", IN_USE))
    return closing(_lock_postgres("pg_try_advisory_xact_lock", IN_USE))


@contextmanager
def migrations(shared: bool = False) -> Iterator[None]:
    """Waits for any migration of PostgreSQL, and keeps others from starting."""
    with closing(_open_transaction()) as holder:
        holder.execute(f"SELECT pg_advisory_xact_lock{'_shared' if shared else ''}({MIGRATING})")
        yield


def _lock_file(statements: str, refusal: str) -> sqlite3.Connection:
    """The lock file is an empty SQLite database, because SQLite has shared locks on every operating system."""
    path = files.live_database().with_suffix(".lock")
    if not path.exists():
        path.touch(mode=0o600)
    holder = sqlite3.connect(path, timeout=1, isolation_level=None)
    try:
        holder.executescript(statements)
    except sqlite3.OperationalError as error:
        holder.close()
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise Refused(refusal) from error
        raise
    return holder


def _open_transaction() -> "Connection":
    """On a connection of its own, as the pool replaces its connections. It keeps no snapshot, so vacuum goes on."""
    import psycopg  # noqa: PLC0415  (home play does without it)

    holder = psycopg.connect(**connection.get_connection_params(), autocommit=True)
    holder.execute("BEGIN ISOLATION LEVEL READ COMMITTED; SET LOCAL idle_in_transaction_session_timeout=0")
    # PostgreSQL would otherwise take hours to notice a machine that lost its power.
    holder.execute("SET LOCAL tcp_keepalives_idle=10; SET LOCAL tcp_keepalives_interval=5")
    holder.execute("SET LOCAL tcp_keepalives_count=3; SET LOCAL tcp_user_timeout=25000")
    return holder


def _lock_postgres(function: str, refusal: str) -> "Connection":
    holder = _open_transaction()
    for _ in range(10):  # it takes a moment to notice a process that has just died
        if holder.execute(f"SELECT {function}({USING})").fetchone() == (True,):
            return holder
        time.sleep(0.1)
    holder.close()
    raise Refused(refusal)


def _share_postgres() -> "Connection":
    return _lock_postgres("pg_try_advisory_xact_lock_shared", RESTORING)


def _keep_sharing(holder: "Connection") -> None:
    """Takes the lock again whenever PostgreSQL has restarted, which frees every lock."""
    while True:
        time.sleep(0.5)
        try:
            with connection.wrap_database_errors:
                if holder.closed:
                    holder = _share_postgres()
                holder.execute("SELECT 1")
        except Error:
            holder.close()  # a transaction that has failed has lost its lock too
        except Refused as refusal:
            print(refusal, file=sys.stderr, flush=True)
            os._exit(1)
