import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand
from django.db import connection

from server import stopping
from server.backups import restoring
from server.problems import FAILURES, Refused, reason


class Command(BaseCommand):
    help = "Replace the whole site with a backup. Stop the site first."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path, help="a backup, or a copy of a site's SQLite database")
        parser.add_argument("--noinput", "--no-input", action="store_true", help="do not ask first")

    def handle(self, *args: Any, file: Path, noinput: bool, **options: Any) -> None:
        stopping.on_signal(lambda: sys.exit("The restore was stopped."))
        try:
            source = file.expanduser().resolve()
            with connection.wrap_database_errors:
                kept = restoring.restore(source, confirm=lambda: None if noinput else ask(source))
        except Refused as refusal:
            sys.exit(f"{refusal} Nothing was changed.")
        except FAILURES as error:
            sys.exit(f"{file} was not restored: {reason(error)}. Nothing was changed.")
        self.stdout.write(f"Restored {source}. You can start the site.")
        if kept:
            self.stdout.write(f"What it replaced is kept in {kept}.")


def ask(source: Path) -> None:
    if not (sys.stdin and sys.stdin.isatty()):
        raise Refused("There is no terminal to ask on. To restore without being asked, add --noinput.")
    try:
        answer = input(f"Replace every game, player and account on this site with those in {source}? (yes/no) ")
    except EOFError:
        answer = ""
    if answer.strip().lower() not in ("y", "yes"):
        raise Refused("Cancelled.")
