"""A new, empty site for a benchmark, so that none touches a database that someone's games might be in."""

import os
import signal
import sys
from importlib import import_module
from tempfile import TemporaryDirectory

import django

_folder = TemporaryDirectory(ignore_cleanup_errors=True)  # removed when the process ends


def set_up(**settings: str) -> None:
    """Starts Django on it. Servers that are started afterwards use it too."""
    for name in ("DATABASE_URL", "REDIS_URL", "SITE_URL", "DEBUG"):
        os.environ.pop(name, None)
    os.environ.update(settings, DATA_DIR=_folder.name, DJANGO_SETTINGS_MODULE="config.settings")
    django.setup()
    import_module("server.prepare").database()
    import_module("daily.dealing").roll()  # or a server would be screening deals under the first load


def stop_after(seconds: int) -> None:
    """Exits by an exception then, or when terminated, so that the benchmark's servers are stopped too."""
    for ending in (signal.SIGALRM, signal.SIGTERM):
        signal.signal(ending, lambda *_: sys.exit("Stopped before the figures were in."))
    signal.alarm(seconds)
