import hashlib

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.core.management import call_command
from filelock import FileLock
from whitenoise.storage import CompressedManifestStaticFilesStorage  # type: ignore[import-untyped]

IMPORT = (r'(?P<matched>(?P<keyword>from|import) "(?P<url>\.[^"]+)";)', '%(keyword)s "%(url)s";')


class StaticFiles(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    """Puts the hashed names into our scripts' imports too, as the oldest browsers have no import maps.

    Django's `support_js_module_import_aggregation` reads every app's scripts, and fails on one of django-htmx's.
    """

    # On Windows, Django matches this against a path with backslashes.
    patterns = (*CompressedManifestStaticFilesStorage.patterns, (r"js[/\]*.js", (IMPORT,)))


def collect() -> None:
    """Runs collectstatic, unless no file has changed since it last ran."""
    contents = hashlib.sha256()
    for finder in get_finders():
        for name, storage in finder.list([]):
            with storage.open(name) as file:
                contents.update(name.encode() + file.read())
    stamp = settings.STATIC_ROOT / contents.hexdigest()
    with FileLock(settings.DATA_DIR / "setup.lock"):
        if not stamp.exists():
            call_command("collectstatic", interactive=False, clear=True, verbosity=0)
            stamp.touch()
