"""What must be in place before the site can run. Each step is quick when there is nothing to do."""

import hashlib
import sys

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.core.management import call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor
from filelock import FileLock


def database() -> None:
    try:
        with FileLock(settings.DATA_DIR / "setup.lock"):
            executor = MigrationExecutor(connection)
            if executor.migration_plan(executor.loader.graph.leaf_nodes()):
                print("Preparing the database.", file=sys.stderr)
                call_command("migrate", interactive=False, verbosity=0)
    except DatabaseError as error:
        sys.exit(f"The database in DATA_DIR cannot be used: {str(error).splitlines()[0]}")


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
