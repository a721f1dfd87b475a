"""Tells a screen that was opened before an upgrade from one that was opened after it."""

import hashlib
from pathlib import Path

from django.conf import settings


def fingerprint(root: Path) -> str:
    """Of the files that a page and its later parts must agree on. It is the same on every machine that has them."""
    found = hashlib.sha256()
    for folder in ("static", "templates"):
        for file in sorted((root / folder).rglob("*"), key=Path.as_posix):
            if file.suffix in (".css", ".html", ".js", ".svg"):
                found.update(file.read_bytes())
    return found.hexdigest()[:12]


# Read at start-up, because an upgrade may replace the files while this process is still serving.
RELEASE = fingerprint(settings.BASE_DIR)
