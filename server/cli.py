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
        sys.stdout.reconfigure(errors="backslashreplace")  # redirected output on Windows has few characters
    program, *arguments = sys.argv
    if not arguments or arguments[0].startswith("-"):
        arguments.insert(0, "serve")
    try:
        django.setup()
        if arguments[0] not in UNPREPARED:
            prepare.database(check=arguments[0] in SITE, migrate=arguments[0] != "migrate")
        settings.LIMIT_TRANSACTIONS = arguments[0] in SITE
        execute_from_command_line([program, *arguments])
    except KeyboardInterrupt:
        sys.exit(130)
