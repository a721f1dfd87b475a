"""What must be in place before the site can run. Each step is quick when there is nothing to do."""

import hashlib
import os
import sys

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.core.management import call_command
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from filelock import FileLock

from server import locks
from server.backups import files, saving, schema
from server.backups.problems import FAILURES, Refused, is_damage, program, reason


def database(*, check: bool = False, migrate: bool = True) -> None:
    """Processes that start together take turns, on one machine or several."""
    on_sqlite = connection.vendor == "sqlite"
    try:
        locks.share()
        with FileLock(settings.DATA_DIR / "setup.lock"):
            if check and on_sqlite:
                files.check_integrity(files.live_database())
            if schema.applied() - schema.known():
                raise Refused(
                    "The database is from a newer version of Cheat Table. Upgrade this one, "
                    f"or put back a backup from before the upgrade with: {program()} restore FILE"
                )
            if _behind():
                if on_sqlite:
                    _back_up()
                if migrate:
                    _migrate()
        connection.close()
    except Refused as refusal:
        sys.exit(str(refusal))
    except FAILURES as error:
        if is_damage(error):
            sys.exit(how_to_restore())
        sys.exit(f"The database that {database_setting()} names cannot be used: {reason(error)}")


def database_setting() -> str:
    return "DATABASE_URL" if os.environ.get("DATABASE_URL", "").strip() else "DATA_DIR"


def how_to_restore() -> str:
    folder = settings.DATA_DIR / "backups"
    where = f" (automatic ones are in {folder})" if any(folder.glob("*.backup")) else ""
    return f"The database {files.live_database()} is damaged. Put a backup back{where} with: {program()} restore FILE"


def _back_up() -> None:
    migrations = schema.applied()
    if schema.FIRST_MIGRATION not in migrations:
        return
    try:
        # Named for its schema, so that a migration that keeps failing cannot push out the copy from before it.
        target = saving.automatic("before-upgrade", f"from-schema-{len(migrations)}")
        saving.save(target)
    except FAILURES as error:
        if is_damage(error):
            raise
        raise Refused(f"The database was not upgraded, as it could not be backed up first: {reason(error)}.") from error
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


def _behind() -> bool:
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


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
