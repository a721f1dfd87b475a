"""Settings from the environment. A bad value stops start-up with one line that names it."""

import os
import platform
import secrets
import sys
from collections.abc import Callable
from importlib import import_module
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo

import dj_database_url
import platformdirs
from django.http.request import split_domain_port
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
    if not 0 <= number <= 100:
        raise ValueError(text)
    return number


def time_zone(text: str) -> str:
    return ZoneInfo(text).key


def site_url(text: str) -> str:
    """Just the origin, as a browser would write it."""
    if not text:
        return ""
    url = urlsplit(text)
    if url.scheme not in ("http", "https") or not url.hostname or url.path.strip("/") or url.query or url.username:
        raise ValueError(text)
    host = f"[{url.hostname}]" if ":" in url.hostname else url.hostname.encode("idna").decode()
    if not split_domain_port(host)[0]:
        raise ValueError(text)
    port = "" if url.port in (None, {"http": 80, "https": 443}[url.scheme]) else f":{url.port}"
    return f"{url.scheme}://{host}{port}"


def redis_url(text: str) -> str:
    url = urlsplit(text)
    if text and not (url.scheme in ("redis", "rediss") and url.hostname and url.port != 0):
        raise ValueError(text)
    int(url.path.strip("/") or 0)
    return text


def database(text: str) -> dict[str, Any]:
    if text and urlsplit(text).scheme not in ("postgres", "postgresql", "sqlite"):
        raise ValueError(text)
    found = dict(dj_database_url.parse(text)) if text else {}
    if text and not found["NAME"]:
        raise ValueError(text)
    if urlsplit(text).scheme.startswith("postgres"):
        try:
            import_module("psycopg")
        except ImportError:
            sys.exit("DATABASE_URL names PostgreSQL, whose driver cannot be loaded. Install psycopg[binary], or libpq.")
    return found


def count(text: str) -> int:
    if not text.isdecimal():
        raise ValueError(text)
    return int(text)


def networks(text: str) -> list[IPv4Network | IPv6Network]:
    """Caddy reads the same setting. Its word `private_ranges` is skipped, as the site always trusts those."""
    return [ip_network(word, strict=False) for word in text.split() if word != "private_ranges"]


def usual_folder() -> Path:
    """The Microsoft Store's Python diverts the usual folder into its own, which uninstalling deletes.

    So its site lives in the home folder, and is moved there by whichever Python finds it first.
    """
    usual = Path(platformdirs.user_data_dir("cheat-table"))
    if platform.system() != "Windows":
        return usual
    if (safe := Path.home() / ".cheat-table").exists():
        return safe
    pattern = "Packages/PythonSoftwareFoundation.Python.*/LocalCache/Local/cheat-table/cheat-table"
    diverted = sorted(usual.parent.parent.glob(pattern), key=lambda folder: folder.stat().st_mtime, reverse=True)
    found = next((folder for folder in (usual, *diverted) if (folder / "cheat-table.sqlite3").exists()), usual)
    if found == usual and "PythonSoftwareFoundation.Python." not in sys.base_prefix:
        return usual
    try:
        found.resolve().rename(safe)
    except OSError:
        if found.exists():  # it is in use, so a later start moves it
            return found
    return safe


def private_folder(text: str | Path) -> Path:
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
