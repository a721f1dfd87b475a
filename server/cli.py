"""The entry point: with no command it serves the site, otherwise it runs a Django command."""

import io
import os
import sys

import django
from django.conf import settings
from django.core.management import execute_from_command_line

from server import prepare

# These need no database, or manage it themselves.
UNPREPARED = {
    "arena",
    "backup",
    "check",
    "collectstatic",
    "help",
    "makemigrations",
    "restore",
    "showmigrations",
    "translations",
}
SITE = {"serve", "web", "worker", "beat"}


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    if isinstance(sys.stdout, io.TextIOWrapper) and sys.stdout.errors == "strict":
        sys.stdout.reconfigure(errors="backslashreplace")  # Windows writes redirected output in cp1252
    program, *arguments = sys.argv
    if not arguments or arguments[0].startswith("-"):
        arguments.insert(0, "serve")
    command = arguments[0]
    try:
        django.setup()
        if command not in UNPREPARED:
            prepare.database(check=command in SITE, migrate=command != "migrate")
        settings.LIMIT_TRANSACTIONS = command in SITE
        execute_from_command_line([program, *arguments])
    except KeyboardInterrupt:
        sys.exit(130)
