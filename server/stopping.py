"""Ending a process so that its SQLite database is left as one whole file."""

import ctypes
import os
import signal
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NoReturn

from django.db import connection

from server import checkpoint
from server.backups import files

CONSOLE_CLOSED = 2  # Windows numbers Ctrl-C and Ctrl-Break below this, and logging off and shutting down above

_console_handlers: list[Any] = []  # keeps them alive, as Windows holds only pointers to them


def on_signal(stop: Callable[[], object]) -> None:
    for number in _signals():
        signal.signal(number, lambda *details: stop())


def hang_up_like_sigterm() -> None:
    """Daphne handles SIGINT and SIGTERM itself, but not the signal that closing the terminal sends."""
    for number in _hang_up():
        signal.signal(number, lambda *details: signal.raise_signal(signal.SIGTERM))


def save_when_the_console_closes() -> None:
    """Windows sends no signal. It calls a handler on a new thread, and ends the process when that returns."""

    def handle(event: int) -> bool:
        if event >= CONSOLE_CLOSED:
            checkpoint.main(str(files.live_database()), farewell="")
        return False

    if sys.platform == "win32" and connection.vendor == "sqlite":
        _console_handlers.append(ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_uint)(handle))
        ctypes.windll.kernel32.SetConsoleCtrlHandler(_console_handlers[-1], True)


def leave(farewell: str = "") -> NoReturn:
    """Exits at once. A normal exit would wait for the worker's threads, which may be in a long task."""
    for number in _signals():
        signal.signal(number, signal.SIG_IGN)
    if connection.vendor == "sqlite":
        # Other threads hold connections, which cannot safely be closed from here. A new program has none of them.
        command = [sys.executable, "-I", checkpoint.__file__, str(files.live_database()), farewell]
        with suppress(OSError):
            if os.name == "posix":
                os.execv(sys.executable, command)
            subprocess.Popen(command)
            os._exit(0)
    with suppress(OSError):  # the terminal may have been closed
        print(farewell, end="", flush=True)
    os._exit(0)


def _signals() -> list[signal.Signals]:
    return [signal.SIGINT, signal.SIGTERM, *_hang_up()]


def _hang_up() -> list[signal.Signals]:
    """What closing the terminal sends. Windows has no such signal, and `nohup` asks for it to be ignored."""
    heeded = hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN
    return [signal.SIGHUP] if heeded else []
