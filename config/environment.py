"""Settings from the environment. A bad value stops start-up with one line that names it."""

import math
import os
import secrets
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar
from zoneinfo import ZoneInfo

from filelock import FileLock

T = TypeVar("T")


def read(name: str, parse: Callable[[str], T], expected: str, default: str = "") -> T:
    try:
        return parse(os.environ.get(name, "").strip() or default)
    except (ValueError, KeyError, OSError):
        # The value is left out of the message, as it may hold a password.
        sys.exit(f"{name} must be {expected}.")


def switch(text: str) -> bool:
    on = dict.fromkeys(["1", "true", "yes", "on"], True)
    off = dict.fromkeys(["0", "false", "no", "off"], False)
    return (on | off)[text.lower()]


def pace(text: str) -> float:
    number = float(text)
    if math.isnan(number) or not 0 <= number <= 100:
        raise ValueError(text)
    return number


def time_zone(text: str) -> str:
    return ZoneInfo(text).key


def private_folder(text: str) -> Path:
    folder = Path(text).expanduser().resolve()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    (folder / "static").mkdir(exist_ok=True)
    if not os.access(folder, os.W_OK):
        raise PermissionError(text)
    return folder


def private_file(path: Path) -> Path:
    if not path.exists():
        path.touch(mode=0o600)
    return path


def kept_secret_key(folder: Path) -> str:
    with FileLock(folder / "secret_key.lock"):
        path = private_file(folder / "secret_key")
        if not path.read_text():
            path.write_text(secrets.token_urlsafe(50))
        return path.read_text().strip()
