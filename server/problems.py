"""What can go wrong with a database or a backup, each as one line."""

import platform
import sqlite3
import sys
from pathlib import Path

from django import db


class Refused(SystemExit):
    """Ends the program. Its message is one whole line for the operator."""


class Damaged(Exception):
    """A SQLite file fails its checks."""


class Empty(Exception):
    """The database holds no site."""


# SQLite quotes a damaged schema in its error, which Python may then fail to decode.
FAILURES = (Damaged, OSError, UnicodeDecodeError, sqlite3.Error, db.Error)


def reason(error: Exception) -> str:
    text = error.strerror if isinstance(error, OSError) and error.strerror else str(error)
    line, _, rest = text.partition("\n")
    if "depend on" in line:  # PostgreSQL names the dependent on the next line
        line = rest.partition("\n")[0].removeprefix("DETAIL:").strip()
    return line.rstrip(".")


def is_damage(error: Exception) -> bool:
    """As opposed to a full disk or a busy database. Django wraps SQLite's errors in its own."""
    cause = error.__cause__ if isinstance(error, db.Error) else error
    code = getattr(cause, "sqlite_errorcode", 0) & 0xFF
    return isinstance(error, Damaged | UnicodeDecodeError) or code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def program() -> str:
    """The command as the operator types it."""
    if Path(sys.argv[0]).stem == "cheat-table":
        return "cheat-table"
    return r"bin\run.cmd" if platform.system() == "Windows" else "bin/run"
