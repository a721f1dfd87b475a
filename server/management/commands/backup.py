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
        parser.add_argument("file", metavar="FILE", type=Path, help="an earlier backup of this name is replaced")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        stopping.on_signal(lambda: sys.exit("The backup was stopped."))
        with prepare.failing_as(f"{file} was not written"):
            target = file.expanduser().resolve()
            locks.share()
            try:
                saving.save(target)
            except Empty:
                setting = prepare.database_setting()
                sys.exit(f"There is nothing to back up: the database that {setting} names has no site.")
        self.stdout.write(f"Saved the whole site to {target}. Keep it private: it holds sign-ins and hidden cards.")
