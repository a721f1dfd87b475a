"""A backup is a SQLite database of the site, with the secret key in one more table and a checksum in its header."""

import os
import shutil
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings

from server.problems import Damaged

SQLITE = b"SQLite format 3\0"
OURS = b"Chea"

# Places in SQLite's header. The last two are the fields that it leaves to applications.
HEADER_BYTES = 100
JOURNAL_MODE = slice(18, 19)
CHECKSUM = slice(60, 64)
APPLICATION = slice(68, 72)


def live_database() -> Path:
    """Only on SQLite."""
    return Path(str(settings.DATABASES["default"]["NAME"])).resolve()


def journals(database: Path) -> list[Path]:
    return [Path(f"{database}-{ending}") for ending in ("wal", "shm", "journal")]


def opened(database: Path) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(database, timeout=20, isolation_level=None))


@contextmanager
def draft_of(target: Path) -> Iterator[Path]:
    """An empty private file on the same disk. It is removed, with its journals, unless it is put in place."""
    with TemporaryDirectory(prefix=".unfinished-", dir=target.parent, ignore_cleanup_errors=True) as folder:
        draft = Path(folder) / "draft"
        draft.touch(mode=0o600)
        yield draft


def put_in_place(draft: Path, target: Path) -> None:
    """After a power cut, the target is either what it was or the whole draft."""
    with draft.open("r+b") as file:
        os.fsync(file.fileno())
    draft.replace(target)
    with suppress(OSError):  # Windows and some network disks cannot sync a folder
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def copy_with_log(source: Path, target: Path) -> None:
    """A database that was copied by hand may have its latest moves in the -wal file beside it."""
    shutil.copyfile(source, target)
    log = Path(f"{source}-wal")
    if _uses_log(header(target)) and log.exists():
        shutil.copyfile(log, f"{target}-wal")


def header(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(HEADER_BYTES)


def check_integrity(database: Path) -> None:
    with opened(database) as connection:
        if connection.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
            raise Damaged


def check_length(database: Path) -> None:
    """SQLite reads the missing end of a last page as zeros."""
    with opened(database) as connection:
        [page_size] = connection.execute("PRAGMA page_size").fetchone()
    if database.stat().st_size % page_size:
        raise Damaged


def seal(draft: Path, secret_key: str) -> None:
    with opened(draft) as connection:
        connection.execute("PRAGMA journal_mode=DELETE")
        connection.execute("DROP TABLE IF EXISTS backup_key")
        connection.execute("CREATE TABLE backup_key AS SELECT ? AS secret_key", [secret_key])
    checksum = _checksum(draft)
    with draft.open("r+b") as file:
        for place, value in ((CHECKSUM, checksum), (APPLICATION, OURS)):
            file.seek(place.start)
            file.write(value)


def seal_is_broken(path: Path) -> bool:
    """SQLite checks its structure, but not the values in it. A database that a site has run on has no seal."""
    start = header(path)
    return start[APPLICATION] == OURS and not _uses_log(start) and start[CHECKSUM] != _checksum(path)


def unseal(draft: Path) -> str | None:
    """Leaves an ordinary database, and returns the secret key if it held one."""
    with opened(draft) as connection:
        connection.execute("PRAGMA application_id=0")
        connection.execute("PRAGMA user_version=0")
        if not connection.execute("SELECT 1 FROM sqlite_master WHERE name = 'backup_key'").fetchone():
            return None
        [secret_key] = connection.execute("SELECT secret_key FROM backup_key").fetchone()
        connection.execute("PRAGMA secure_delete=ON")
        connection.execute("DROP TABLE backup_key")
        return str(secret_key)


def _uses_log(start: bytes) -> bool:
    return start[JOURNAL_MODE] == b"\2"


def _checksum(path: Path) -> bytes:
    checksum = 0
    with path.open("rb") as file:
        file.seek(HEADER_BYTES)
        while chunk := file.read(1 << 20):
            checksum = zlib.crc32(chunk, checksum)
    return checksum.to_bytes(4)
