import io
from argparse import ArgumentParser
from typing import Any

import segno
from django.contrib.auth.models import User
from django.core.management.base import BaseCommand

from config import prepare, runner
from games import addresses


class Command(BaseCommand):
    help = "Serve the whole site from one process."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="0.0.0.0", help="address to listen on (default: all, so phones can join)")
        parser.add_argument("--port", type=int, default=8000, help="default: 8000")

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        host, port = runner.free_address(host, port)
        prepare.static_files()
        has_admin = User.objects.filter(is_superuser=True).exists()
        runner.start_worker_and_beat()
        runner.serve(host, port, when_ready=lambda: self.welcome(host, port, has_admin))
        self.stdout.write("\nStopped. Every game is saved.")

    def welcome(self, host: str, port: int, has_admin: bool) -> None:
        everywhere = host == "0.0.0.0"
        lines = ["", "Cheat Table is ready.", ""]
        lines.append(f"  On this machine:  http://{'localhost' if everywhere else host}:{port}/")
        if addresses.is_loopback(host):
            lines.append("  Phones cannot join: it is listening on this machine only. Leave out --host to let them.")
        elif home := (addresses.home_address() if everywhere else host):
            link = f"http://{home}:{port}/"
            code = io.StringIO()
            segno.make(link, micro=False).terminal(code, compact=True, border=2)
            lines += [
                f"  Phones at home:   {link}",
                f"  Or by name:       http://{addresses.local_name()}:{port}/",
                "                    (the name keeps a phone's saved games if the router changes the address)",
                "",
                code.getvalue(),
            ]
        else:
            lines.append("  Phones can join once this machine is on your home network.")
        if not has_admin:
            lines.append("There is no admin yet. For the Daily Deal dashboard, make one: bin/run createsuperuser")
        self.stdout.write("\n".join([*lines, "Press Ctrl-C to stop."]))
        self.stdout.flush()
