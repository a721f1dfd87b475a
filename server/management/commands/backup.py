import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand

from server import locks, prepare, stopping
from server.backups import saving
from server.backups.problems import FAILURES, Empty, Refused, is_damage, reason


class Command(BaseCommand):
    help = "Save the whole site to one private file. The site can keep running."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path, help="an earlier backup of this name is replaced")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        stopping.on_signal(lambda: sys.exit("The backup was stopped."))
        try:
            target = file.expanduser().resolve()
            locks.share()
            saving.save(target)
        except Refused as refusal:
            sys.exit(str(refusal))
        except Empty:
            sys.exit(f"There is nothing to back up: the database that {prepare.database_setting()} names has no site.")
        except FAILURES as error:
            sys.exit(prepare.how_to_restore() if is_damage(error) else f"{file} was not written: {reason(error)}.")
        self.stdout.write(f"Saved the whole site to {target}. Keep it private: it holds sign-ins and hidden cards.")
