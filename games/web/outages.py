"""Why the database could not be used, for the player and for the log."""

import logging

from django.db import InterfaceError, OperationalError
from django.utils.translation import gettext as _

logger = logging.getLogger(__name__)

ERRORS = (OperationalError, InterfaceError)
# SQLite reports a full disk in either way, depending on which file it was growing. The last is PostgreSQL's disk_full.
DISK_CODES = ("SQLITE_FULL", "SQLITE_IOERR", "53100")


def is_the_disk(error: Exception) -> bool:
    code = getattr(error.__cause__, "sqlite_errorname", None) or getattr(error.__cause__, "sqlstate", None) or ""
    return code.startswith(DISK_CODES)


def explain(error: Exception) -> str:
    if is_the_disk(error):
        return _("The server’s disk is full or failing, so nothing new can be saved. Tell whoever runs this site.")
    return _("The database is not answering, so nothing can be saved just now. Try again in a moment.")


def log(where: str, error: Exception) -> None:
    """The error's own text is left out, as it may quote a hand."""
    cause = "the disk is full or failing" if is_the_disk(error) else "the database did not answer"
    logger.warning("%s: %s (%s)", where, cause, type(error.__cause__ or error).__name__)
