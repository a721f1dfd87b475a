"""Compiles the translations in Python, so that running the site needs no gettext programs."""

import hashlib
from pathlib import Path

import polib
from filelock import FileLock


def compile_all(sources: Path, target: Path) -> None:
    """`sources/es.po` becomes the catalog that Django looks for under `target`, unless it is already that."""
    for source in sources.glob("*.po"):
        folder = target / source.stem / "LC_MESSAGES"
        stamp = folder / hashlib.sha256(source.read_bytes()).hexdigest()
        if stamp.exists():
            continue
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(target / "compiling.lock"):
            draft = folder / "draft"
            polib.pofile(source).save_as_mofile(str(draft))
            draft.replace(folder / "django.mo")  # another process may be reading it
            for earlier in folder.glob("?" * 64):
                earlier.unlink()
            stamp.touch()
