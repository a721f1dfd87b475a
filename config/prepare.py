"""What must be in place before the site can run. Each step is quick when there is nothing to do."""

import hashlib
import sys

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.core.management import call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor
from filelock import FileLock

MIGRATING = 0x43686561  # our PostgreSQL advisory lock


def database() -> None:
    """Processes that start together take turns, on one machine or several."""
    try:
        with FileLock(settings.DATA_DIR / "setup.lock"):
            if _behind():
                _lock("pg_advisory_lock")
                print("Preparing the database.", file=sys.stderr)
                call_command("migrate", interactive=False, verbosity=0)
                _lock("pg_advisory_unlock")
        connection.close()
    except DatabaseError as error:
        setting = "DATA_DIR" if connection.vendor == "sqlite" else "DATABASE_URL"
        sys.exit(f"The database that {setting} names cannot be used: {str(error).splitlines()[0]}")


def _behind() -> bool:
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def _lock(function: str) -> None:
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(f"SELECT {function}(%s)", [MIGRATING])


def shared_broker(command: str) -> None:
    if not settings.REDIS_URL:
        sys.exit(f"REDIS_URL must be set for `{command}`. Without it, run the whole site in one process.")


def static_files() -> None:
    contents = hashlib.sha256()
    for finder in get_finders():
        for name, storage in finder.list([]):
            with storage.open(name) as file:
                contents.update(name.encode() + file.read())
    stamp = settings.STATIC_ROOT / contents.hexdigest()
    with FileLock(settings.DATA_DIR / "setup.lock"):
        if not stamp.exists():
            call_command("collectstatic", interactive=False, clear=True, verbosity=0)
            stamp.touch()
