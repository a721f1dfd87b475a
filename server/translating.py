"""Keeping translations/*.po in step with the source. Only this needs the gettext programs."""

import re
import tempfile
from collections import Counter
from collections.abc import Iterator
from contextlib import chdir
from pathlib import Path

import polib
from django.conf import settings
from django.core.management import call_command
from django.test import override_settings
from django.utils.translation import to_locale

FOLDER = settings.BASE_DIR / "translations"
NOT_FOR_PLAYERS = ["tests", "benchmarks", "build", "docs", "templates/admin", "migrations", "weights", "admin.py"]

PLACEHOLDER = re.compile(r"%\(\w+\)[sd]|%.?")
MARKUP = re.compile(r'<[^>]*>|["<>&]')  # templates do not escape a translation
COUNTS = {"%(count)d", "%(count)s", "%(number)s"}


def extract() -> polib.POFile:
    """Every message in the source, by Django's own makemessages."""
    with tempfile.TemporaryDirectory() as folder, chdir(settings.BASE_DIR), override_settings(LOCALE_PATHS=[folder]):
        options = {"extension": ["py", "html", "json"], "ignore": NOT_FOR_PLAYERS, "add_location": "file"}
        call_command("makemessages", locale=["en"], verbosity=0, **options)
        return polib.pofile(Path(folder) / "en/LC_MESSAGES/django.po")


def files() -> list[Path]:
    return [FOLDER / f"{to_locale(code)}.po" for code, _ in settings.LANGUAGES if code != settings.LANGUAGE_CODE]


def update(path: Path, source: polib.POFile) -> None:
    """New messages come in empty, and those that are no longer used go."""
    earlier = polib.pofile(path) if path.exists() else polib.POFile()
    known, updated = {_key(entry): entry for entry in earlier}, polib.POFile(wrapwidth=120)
    updated.metadata = {
        "Language": path.stem,
        "Content-Type": "text/plain; charset=UTF-8",
        "Plural-Forms": "nplurals=2; plural=(n != 1);",
    } | earlier.metadata
    updated.header = earlier.header
    for wanted in source:
        entry = known.get(_key(wanted)) or polib.POEntry(
            msgctxt=wanted.msgctxt,
            msgid=wanted.msgid,
            msgid_plural=wanted.msgid_plural,
            msgstr_plural=dict.fromkeys(range(_forms(updated)), "") if wanted.msgid_plural else {},
        )
        entry.comment, entry.occurrences = wanted.comment, wanted.occurrences
        updated.append(entry)
    updated.save(str(path))


def faults(catalog: polib.POFile, source: polib.POFile) -> Iterator[str]:
    wanted, held = {_key(entry) for entry in source}, {_key(entry) for entry in catalog if not entry.obsolete}
    yield from (f"missing: {key[1]}" for key in sorted(wanted - held))
    for entry in catalog:
        if entry.obsolete or _key(entry) not in wanted:
            yield f"stale: {entry.msgid}"
        elif entry.fuzzy:
            yield f"fuzzy: {entry.msgid}"
        elif fault := _fault(entry, _forms(catalog)):
            yield f"{fault}: {entry.msgid}"


def _fault(entry: polib.POEntry, forms: int) -> str:
    texts = list(entry.msgstr_plural.values()) if entry.msgid_plural else [entry.msgstr]
    if not all(texts) or len(texts) != (forms if entry.msgid_plural else 1):
        return "missing"
    english = entry.msgid_plural or entry.msgid
    offered = set(PLACEHOLDER.findall(english)) - {"%%"}
    for form, text in enumerate(texts):
        # The form for one may spell its number out.
        needed = (offered & set(PLACEHOLDER.findall(entry.msgid))) - COUNTS if form == 0 < len(texts) - 1 else offered
        if not needed <= set(PLACEHOLDER.findall(text)) - {"%%"} <= offered:
            return "placeholders differ"
        if Counter(MARKUP.findall(text)) not in (Counter(MARKUP.findall(one)) for one in (entry.msgid, english)):
            return "markup differs"
    return ""


def _key(entry: polib.POEntry) -> tuple[str, str, str]:
    return entry.msgctxt or "", entry.msgid, entry.msgid_plural


def _forms(catalog: polib.POFile) -> int:
    return int(re.findall(r"nplurals=(\d+)", catalog.metadata["Plural-Forms"])[0])
