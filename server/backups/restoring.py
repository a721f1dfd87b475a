"""Putting a backup back. All the work is done on a copy, which takes the database's place in one last step."""

import os
import re
import shutil
import sqlite3
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path

from django import db
from django.conf import settings
from django.contrib.auth.models import User
from django.contrib.sessions.models import Session
from django.core.management import call_command
from django.db import connection, transaction
from django.utils import timezone

from server import locks
from server.backups import checking, files, postgres, saving, schema
from server.problems import FAILURES, Empty, Refused, is_damage, reason

KIND = "before-restore"
SIGNATURE = re.compile(r"\b[0-9a-f]{64}\b")


def restore(source: Path, confirm: Callable[[], None]) -> Path | None:
    """Returns where the site that it replaced is kept, if there is such a copy."""
    on_sqlite, key_file = connection.vendor == "sqlite", settings.DATA_DIR / "secret_key"
    with ExitStack() as stack:
        draft = stack.enter_context(files.draft_of(files.live_database() if on_sqlite else key_file))
        checking.copy_and_check(source, draft)
        stack.enter_context(locks.sole_use())
        confirm()

        key = files.unseal(draft) or _key_beside(source) or settings.SECRET_KEY
        schema.fit(draft)
        key_is_fixed = bool(os.environ.get("SECRET_KEY"))
        with schema.working_on(draft):
            call_command("migrate", interactive=False, verbosity=0)
            if key_is_fixed and key != settings.SECRET_KEY:
                _sign_sessions_again(key)
        key_draft = stack.enter_context(files.draft_of(key_file))
        key_draft.write_text(key)

        kept = saving.automatic(KIND, f"{timezone.localtime():%Y-%m-%d-%H%M%S-%f}"[:-3])
        if on_sqlite:
            _replace_sqlite(draft, kept)
        else:
            _replace_postgres(draft, kept)
        if not key_is_fixed:
            files.put_in_place(key_draft, key_file)
    with suppress(OSError):  # the restore has succeeded, whatever becomes of this
        saving.forget_oldest(KIND)
    return kept if kept.exists() else None


def _key_beside(source: Path) -> str | None:
    """A copy of a whole DATA_DIR has the key in a file of its own."""
    key_file = source.with_name("secret_key")
    return key_file.read_text().strip() if key_file.is_file() else None


@transaction.atomic
def _sign_sessions_again(old_key: str) -> None:
    """Keeps people signed in under this site's key. A session that a change of password had ended stays ended."""
    renewed = {
        user._get_session_auth_hash(secret=old_key): user.get_session_auth_hash()  # type: ignore[attr-defined]
        for user in User.objects.iterator()
    }
    for session in Session.objects.filter(session_data__regex=SIGNATURE.pattern):
        session.session_data = SIGNATURE.sub(lambda found: renewed.get(found[0], found[0]), session.session_data)
        session.save(update_fields=["session_data"])


def _replace_sqlite(draft: Path, kept: Path) -> None:
    live = files.live_database()
    try:
        saving.save(kept)
        _close_log(live)
    except Empty:
        pass
    except FAILURES as error:
        if not is_damage(error):
            raise
        _keep_as_it_is(live, kept)
    # SQLite would replay a leftover journal over the new database.
    for journal in files.journals(live):
        journal.unlink(missing_ok=True)
    files.put_in_place(draft, live)


def _close_log(live: Path) -> None:
    """Moves the -wal file into the database. SQLite refuses to while another program has the database open."""
    with files.opened(live) as database:
        database.execute("PRAGMA busy_timeout=1000")
        try:
            database.execute("PRAGMA journal_mode=DELETE")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise Refused(locks.IN_USE) from error
            raise


def _keep_as_it_is(live: Path, kept: Path) -> None:
    """Copies a damaged database byte for byte, as much of it may still be recovered."""
    for source, target in zip((live, *files.journals(live)), (kept, *files.journals(kept)), strict=True):
        if source.exists():
            with files.draft_of(target) as draft:
                shutil.copyfile(source, draft)
                files.put_in_place(draft, target)


def _replace_postgres(draft: Path, kept: Path) -> None:
    try:
        with suppress(Empty):
            saving.save(kept, even_if_broken=True)
    except db.Error as error:
        raise Refused(f"The database could not be saved first: {reason(error)}. Restore into an empty one.") from error
    postgres.replace_with(draft)
