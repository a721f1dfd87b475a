import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand

from server import locks, prepare, stopping
from server.backups import saving
from server.problems import Empty


class Command(BaseCommand):
    help = "Save the whole site to one private file. The site can keep running."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        where = parser.add_mutually_exclusive_group(required=True)
        where.add_argument(
            "file", metavar="FILE", nargs="?", type=Path, help="an earlier backup of this name is replaced"
        )
        where.add_argument(
            "--nightly",
            action="store_true",
            help=f"save it in DATA_DIR/backups under today's date, and keep the newest {saving.KEPT_OF_EACH_KIND}",
        )

    def handle(self, *args: Any, file: Path | None, **options: Any) -> None:
        stopping.on_signal(lambda: sys.exit("The backup was stopped."))
        with prepare.failing_as(f"{file or 'The backup'} was not written"):
            locks.share()
            try:
                if file:
                    saving.save(target := file.expanduser().resolve())
                else:
                    target = saving.save_nightly()
            except Empty:
                setting = prepare.database_setting()
                sys.exit(f"There is nothing to back up: the database that {setting} names has no site.")
        self.stdout.write(f"Saved the whole site to {target}. Keep it private: it holds sign-ins and hidden cards.")
