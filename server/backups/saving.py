"""Making a backup: on request, and before anything that rewrites the database."""

import sqlite3
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.utils import timezone

from server.backups import files, postgres, schema
from server.problems import Empty, Refused

KEPT_OF_EACH_KIND = 5


def save(target: Path, even_if_broken: bool = False) -> None:
    """An earlier file of that name stays until the new one is whole and checked."""
    if not target.parent.is_dir():
        raise Refused(f"There is no folder {target.parent}. Make it first, or choose another.")
    if target.exists() and not target.is_file():
        raise Refused(f"{target} is not a file. Name the backup itself, such as cheat-table.backup.")
    if is_in_use(target):
        raise Refused(f"{target} is one of the site's own files. Choose another name for the backup.")
    if target.exists() and not _may_replace(target):
        raise Refused(f"{target} exists, and is not a backup. Choose another name.")
    with files.draft_of(target) as draft:
        if connection.vendor == "sqlite":
            _copy_sqlite(draft)
        else:
            _copy_postgres(draft, even_if_broken)
        files.check_integrity(draft)
        files.seal(draft, settings.SECRET_KEY)
        files.put_in_place(draft, target)


def _may_replace(path: Path) -> bool:
    """An earlier backup, or an empty file such as mktemp makes. The locks in DATA_DIR are empty too."""
    start = files.header(path)
    return start[files.APPLICATION] == files.OURS or not (start or path.suffix == ".lock")


def is_in_use(path: Path) -> bool:
    own = [settings.DATA_DIR / "secret_key"]
    if connection.vendor == "sqlite":
        own += [files.live_database(), *files.journals(files.live_database())]
    return any(path == file or (path.exists() and file.exists() and path.samefile(file)) for file in own)


def automatic(kind: str, label: str) -> Path:
    """The path for a backup that the site makes by itself."""
    folder = settings.DATA_DIR / "backups"
    folder.mkdir(mode=0o700, exist_ok=True)
    return folder / f"{kind}-{label}.backup"


def save_nightly() -> Path:
    """A second run in a day has one name of its own, so that it replaces no night's copy and pushes out none."""
    target = automatic("nightly", str(timezone.localdate()))
    if target.exists():
        save(target := automatic("latest", "extra"))
        return target
    save(target)
    forget_oldest("nightly")
    return target


def forget_oldest(kind: str) -> None:
    kept = (settings.DATA_DIR / "backups").glob(f"{kind}-*.backup")
    for path in sorted(kept, key=lambda path: path.stat().st_mtime)[:-KEPT_OF_EACH_KIND]:
        for file in (path, *files.journals(path)):
            file.unlink(missing_ok=True)


def _copy_sqlite(draft: Path) -> None:
    if not files.live_database().exists():
        raise Empty
    with files.opened(files.live_database()) as live:
        live.execute("VACUUM INTO ?", [str(draft)])  # one snapshot, without the remains of deleted rows
    with schema.working_on(draft):
        if schema.FIRST_MIGRATION not in schema.applied():
            raise Empty


def _copy_postgres(draft: Path, even_if_broken: bool) -> None:
    """A newer version's tables are left without keys or indexes, which that version adds when it restores them."""
    postgres.export(draft)
    migrations = schema.applied()
    if schema.FIRST_MIGRATION not in migrations and not even_if_broken:
        raise Empty
    if schema.FIRST_MIGRATION in migrations and migrations <= schema.known():
        try:
            schema.fit(draft)
        except sqlite3.DatabaseError:
            if not even_if_broken:
                raise
