"""Checks and upgrades the database before a command uses it. This is quick when there is nothing to do."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.management import call_command
from django.db import connection, transaction
from filelock import FileLock

from server import locks
from server.backups import files, saving, schema
from server.problems import FAILURES, Refused, is_damage, program, reason


def database(*, check: bool = False, migrate: bool = True) -> None:
    """Processes that start together take turns, on one machine or several."""
    on_sqlite = connection.vendor == "sqlite"
    with failing_as(f"The database that {database_setting()} names cannot be used"):
        locks.share()
        with FileLock(settings.DATA_DIR / "setup.lock"):
            if check and on_sqlite:
                files.check_integrity(files.live_database())
            applied, known = schema.applied(), schema.known()
            if applied - known:
                raise Refused(
                    "The database is from a newer version of Cheat Table. Upgrade this one, "
                    f"or put back a backup from before the upgrade with: {program()} restore FILE"
                )
            if known - applied:
                if on_sqlite and schema.FIRST_MIGRATION in applied:
                    _back_up(applied)
                if migrate:
                    _migrate()
        connection.close()


@contextmanager
def failing_as(what_happened: str) -> Iterator[None]:
    """Turns a failure of the site's database or its disk into one line."""
    try:
        with connection.wrap_database_errors:
            yield
    except FAILURES as error:
        raise Refused(_how_to_restore() if is_damage(error) else f"{what_happened}: {reason(error)}.") from error


def database_setting() -> str:
    return "DATABASE_URL" if os.environ.get("DATABASE_URL", "").strip() else "DATA_DIR"


def _how_to_restore() -> str:
    folder = settings.DATA_DIR / "backups"
    where = f" (automatic ones are in {folder})" if any(folder.glob("*.backup")) else ""
    return f"The database {files.live_database()} is damaged. Put a backup back{where} with: {program()} restore FILE"


def _back_up(applied: schema.Migrations) -> None:
    with failing_as("The database was not upgraded, as it could not be backed up first"):
        # Named for its schema, so that a migration that keeps failing cannot push out the copy from before it.
        target = saving.automatic("before-upgrade", f"from-schema-{len(applied)}")
        saving.save(target)
    saving.forget_oldest("before-upgrade")
    print(f"Backed up the database to {target} before upgrading it.", file=sys.stderr)


def _migrate() -> None:
    print("Preparing the database.", file=sys.stderr)
    if connection.vendor == "sqlite":
        call_command("migrate", interactive=False, verbosity=0)
        return
    # All or nothing, so that a failed upgrade leaves a database that the earlier version still runs on.
    with locks.migrations(), transaction.atomic():
        schema.build(schema.known())
        call_command("migrate", interactive=False, verbosity=0)  # which adds content types and permissions
