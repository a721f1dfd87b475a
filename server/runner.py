"""Running daphne, a Celery worker and beat: all in one process, or each in its own."""

import errno
import signal
import socket
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from celery import current_app
from celery.beat import EmbeddedService
from channels.routing import get_default_application
from daphne.endpoints import build_endpoint_description_strings
from daphne.server import Server
from django.conf import settings
from django.core.signals import request_finished
from django.db import connections

from games.table.move_input import MOST_BYTES
from server import garbage, protocols, stopping
from server.status.heartbeats import Scheduler


def free_address(host: str, port: int) -> tuple[str, int]:
    """Binds the port once before anything starts, so that a busy one is reported in one clear line."""
    try:
        with socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET) as trial:
            address, port = trial.getsockname()[:2]
        if _is_answered(address, port):
            raise OSError(errno.EADDRINUSE, "in use")
        return address, port
    except OverflowError:
        sys.exit("--port must be a number from 0 to 65535.")
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            sys.exit(
                f"Port {port} is already in use. If Cheat Table is running in another window, use that one. "
                f"Otherwise stop what is using the port, or add: --port {port + 1}"
            )
        sys.exit(f"Cannot listen on {host}, port {port}: check --host and --port ({error.strerror}).")


def _is_answered(address: str, port: int) -> bool:
    """macOS and Windows let one program listen on every address while another has the same port on loopback."""
    for host in ("127.0.0.1", "::1") if address in ("0.0.0.0", "::") else (address,):
        with suppress(OSError), socket.create_connection((host, port), timeout=0.2):
            return True
    return False


def require_redis(command: str) -> None:
    if not settings.REDIS_URL:
        sys.exit(f"REDIS_URL must be set for `{command}`. Without it, run the whole site in one process.")


def worker() -> Any:
    return current_app.WorkController(without_heartbeat=True, without_mingle=True, without_gossip=True)


def start_worker_and_beat() -> None:
    """Neither needs stopping: a turn is one transaction, and the sweep finds any that was cut short."""
    threading.Thread(target=worker().start, name="worker", daemon=True).start()
    EmbeddedService(current_app, thread=True, scheduler_cls=Scheduler).start()  # type: ignore[union-attr]


def serve(host: str, port: int, when_ready: Callable[[], None], application: Any = None) -> None:
    _allow_many_sockets()
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a shell ignores it for what it starts in the background
    stopping.hang_up_like_sigterm()
    stopping.save_when_the_console_closes()
    protocols.install()
    request_finished.connect(_close_connections)
    [endpoint] = build_endpoint_description_strings(host, port)
    server = Server(
        application or get_default_application(),
        endpoints=[f"{endpoint}:backlog=1024"],
        websocket_max_message_size=64 * 1024,  # this one also limits what we send
        websocket_max_frame_size=MOST_BYTES,
        ping_interval=25,
        ping_timeout=15,  # a client that has stopped reading is dropped within these two
        ready_callable=when_ready,
    )
    garbage.take_over()
    server.run()


def _close_connections(**details: Any) -> None:
    """SQLite connections are kept for reuse, but a request's thread ends with it and would leave its own open."""
    connections.close_all()


def _allow_many_sockets() -> None:
    """Many systems start a process with room for only 256 or 1,024."""
    with suppress(ImportError, ValueError):
        import resource  # noqa: PLC0415  (Windows has none)

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, 65_536)), hard))
