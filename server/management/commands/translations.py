from argparse import ArgumentParser
from typing import Any

import polib
from django.core.management.base import BaseCommand, CommandError

from server import translating


class Command(BaseCommand):
    help = "Bring translations/*.po into step with the source, and list what is left to translate."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--check", action="store_true", help="change nothing")

    def handle(self, *args: Any, check: bool, **options: Any) -> None:
        source, found = translating.extract(), []
        for path in translating.files():
            if not check:
                translating.update(path, source)
            catalog = polib.pofile(path) if path.exists() else polib.POFile()
            found += [f"{path.name}: {fault}" for fault in translating.faults(catalog, source)]
        if found:
            raise CommandError("\n".join(["The translations are not complete.", *found]))
