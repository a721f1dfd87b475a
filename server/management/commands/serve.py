import io
import sys
import threading
import webbrowser
from argparse import ArgumentParser
from contextlib import suppress
from typing import Any

import segno
from channels.routing import get_default_application
from django.conf import settings
from django.contrib.auth.models import User
from django.core.management.base import BaseCommand
from django.db import connection

from accounts import old_address
from daily import dealing
from games.web import addresses
from server import runner, static_files, stopping
from server.problems import program

EVERYWHERE = ("0.0.0.0", "::")
MOVED = """\
  This machine's address has changed. To get its games back, a phone scans the code below, or opens
  {}
"""
STOPPED = "\nStopped. Every game is saved.\n"


class Command(BaseCommand):
    help = "Serve the whole site from one process."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="0.0.0.0", help="address to listen on (default: all, so phones can join)")
        parser.add_argument("--port", type=int, default=8000, help="default: 8000")
        parser.add_argument("--open", action="store_true", help="open the site in a browser once it is ready")

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        host, port = runner.free_address(host, port)
        addresses.listen_on(host)
        # Screening takes seconds in a process of its own. Start-up overlaps it, so that no visitor waits for it.
        with dealing.making_todays():
            static_files.collect()
            application = get_default_application()
            has_admin = User.objects.filter(is_superuser=True).exists()
            way_back = old_address.way_back()
            connection.close()
            stopping.on_signal(lambda: stopping.leave(STOPPED))  # until daphne takes the signals over
        self.start_helpers()

        def when_ready() -> None:
            print(welcome(host, port, has_admin, way_back), flush=True)
            if options["open"]:
                # In a thread, as opening some browsers waits until they are closed.
                link = settings.SITE_URL or owners_link(host, port)
                threading.Thread(target=webbrowser.open, args=[link], name="browser", daemon=True).start()

        with suppress(KeyboardInterrupt):
            runner.serve(host, port, when_ready=when_ready, application=application)
        stopping.leave(STOPPED)

    def start_helpers(self) -> None:
        runner.start_worker_and_beat()


def welcome(host: str, port: int, has_admin: bool, way_back: str) -> str:
    lines = ["", "Cheat Table is ready.", "", *where_to_find_it(host, port, way_back)]
    if not has_admin:
        lines.append(f"There is no admin yet. For the Daily Deal dashboard, make one: {program()} createsuperuser")
    return "\n".join([*lines, "Press Ctrl-C to stop."])


def where_to_find_it(host: str, port: int, way_back: str) -> list[str]:
    if settings.SITE_URL:
        return [f"  Public address:   {settings.SITE_URL}/", f"  Listening on:     {host}, port {port}", ""]
    here = f"  On this machine:  {on_this_machine(host, port)}"
    if addresses.is_loopback(host):
        return [here, "  Phones cannot join: it is listening on this machine only. Leave out --host to let them.", ""]
    home = addresses.home_address() if host in EVERYWHERE else host
    other = [f"  To give phones another address, open a table from {owners_link(host, port)}", ""]
    other = other if addresses.alternatives() else []
    if not home:
        return [here, "  Phones can join once this machine is on your home network.", "", *other]
    link, back = f"http://{home}:{port}/", f"http://{home}:{port}{way_back}"
    return [
        here,
        f"  Phones at home:   {link}",
        f"  Or by name:       http://{addresses.local_name()}:{port}/",
        "                    (the name keeps a phone's saved games if the router changes the address)",
        "",
        *other,
        *qr_code(link),
        *([MOVED.format(back), *qr_code(back)] if way_back else []),
    ]


def on_this_machine(host: str, port: int) -> str:
    name = "localhost" if host in EVERYWHERE else f"[{host}]" if ":" in host else host
    return f"http://{name}:{port}/"


def owners_link(host: str, port: int) -> str:
    return f"{on_this_machine(host, port)}?owner={addresses.owner_key()}"


def qr_code(link: str) -> list[str]:
    """Empty if the terminal's encoding has no block characters. The lobby shows a code too."""
    code = io.StringIO()
    segno.make(link, micro=False).terminal(code, compact=True, border=2)
    try:
        code.getvalue().encode(getattr(sys.stdout, "encoding", None) or "utf-8")
    except UnicodeEncodeError:
        return []
    return [code.getvalue()]
