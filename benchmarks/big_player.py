"""What the requests of a player with 3,000 games cost another table: python -m benchmarks.big_player"""

import os
import signal
import sys
import tempfile
from asyncio import run
from importlib import import_module

import django

from benchmarks.servers import MANAGE, Site

MOST_SECONDS = 240


def main() -> None:
    # Never a database that someone's games might be in.
    for name in ("DATABASE_URL", "REDIS_URL", "SITE_URL", "DEBUG"):
        os.environ.pop(name, None)
    for ending in (signal.SIGALRM, signal.SIGTERM):
        signal.signal(ending, lambda *_: sys.exit("Stopped before the figures were in."))
    signal.alarm(MOST_SECONDS)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        os.environ.update(DATA_DIR=folder, DJANGO_SETTINGS_MODULE="config.settings")
        django.setup()
        import_module("config.prepare").database()
        import_module("daily.dealing").roll()  # or the server would be screening deals meanwhile
        load = import_module("benchmarks.big_player_load")
        cast = load.fill()
        site = Site(*MANAGE, "serve")
        try:
            run(load.measure(site.start(), cast))
        finally:
            site.kill()
            print(site.output().partition("Ctrl-C to stop.\n")[2], end="", file=sys.stderr)


if __name__ == "__main__":
    main()
