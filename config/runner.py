"""Daphne, a Celery worker and beat, in one process."""

import errno
import socket
import sys
import threading
from collections.abc import Callable

from celery.beat import EmbeddedService, Scheduler
from channels.routing import get_default_application
from daphne.endpoints import build_endpoint_description_strings
from daphne.server import Server

from config.celery import app
from games.choices import MOST_BYTES


def free_address(host: str, port: int) -> tuple[str, int]:
    """Tried before anything starts, so that a busy port is one clear line."""
    try:
        with socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET) as trial:
            return trial.getsockname()[0], trial.getsockname()[1]
    except OverflowError:
        sys.exit("--port must be a number from 0 to 65535.")
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            sys.exit(f"Port {port} is already in use. Stop what is using it, or add: --port {port + 1}")
        sys.exit(f"Cannot listen on {host}, port {port}: check --host and --port ({error.strerror}).")


def start_worker_and_beat() -> None:
    """Both end with the process: a turn is one transaction, and the sweep finds any that was cut short."""
    worker = app.WorkController(
        pool_cls="threads", concurrency=4, without_heartbeat=True, without_mingle=True, without_gossip=True
    )
    threading.Thread(target=worker.start, name="worker", daemon=True).start()
    EmbeddedService(app, thread=True, scheduler_cls=Scheduler).start()  # type: ignore[union-attr]


def serve(host: str, port: int, when_ready: Callable[[], None]) -> None:
    [endpoint] = build_endpoint_description_strings(host, port)
    Server(
        get_default_application(),
        endpoints=[f"{endpoint}:backlog=1024"],
        websocket_max_message_size=64 * 1024,  # this one also limits what we send
        websocket_max_frame_size=MOST_BYTES,
        ready_callable=when_ready,
    ).run()
