"""Whether a file can be restored. The checks run on a copy, so the file itself is never changed."""

import sqlite3
from pathlib import Path

from server.backups import files, saving, schema
from server.problems import FAILURES, Damaged, Refused, is_damage


def copy_and_check(source: Path, draft: Path) -> None:
    if not source.is_file():
        raise Refused(f"{source} is not a file." if source.exists() else f"There is no file {source}.")
    if saving.is_in_use(source):
        raise Refused(f"{source} is one of the site's own files, not a backup of it.")
    start = files.header(source)
    if start.startswith(b"PGDMP"):
        raise Refused(f"{source} was made by pg_dump. Load it into an empty database with pg_restore.")
    if not start.startswith(files.SQLITE):
        raise _foreign(source)
    files.copy_with_log(source, draft)
    try:
        _check(source, draft)
    except FAILURES as error:
        if is_damage(error) or files.seal_is_broken(draft):
            raise Refused(f"{source} is damaged or cut short. Try another backup.") from error
        raise


def _check(source: Path, draft: Path) -> None:
    files.check_integrity(draft)
    files.check_length(draft)
    with schema.working_on(draft):
        migrations = schema.applied()
    if schema.FIRST_MIGRATION not in migrations:
        raise _foreign(source)
    if migrations - schema.known():
        raise Refused(f"{source} is from a newer version of Cheat Table. Upgrade this one, then restore it.")
    if files.seal_is_broken(draft):
        raise Damaged
    with files.opened(draft) as database:
        try:
            for model in schema.models(migrations):
                database.execute(f"{schema.select_all(model)} LIMIT 0")
        except sqlite3.OperationalError as error:
            raise _foreign(source) from error


def _foreign(source: Path) -> Refused:
    return Refused(f"{source} is not a backup of Cheat Table.")
