import hashlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.core.files.base import ContentFile
from django.core.management import call_command
from filelock import FileLock
from whitenoise.middleware import WhiteNoiseMiddleware  # type: ignore[import-untyped]
from whitenoise.storage import CompressedManifestStaticFilesStorage  # type: ignore[import-untyped]

from server import bundling

SOURCE = settings.BASE_DIR / "static"
NOT_A_MODULE = SOURCE / "js/before-paint.js"


class StaticFiles(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    """Joins each of our style sheets and scripts with its imports, before it is hashed and compressed."""

    def post_process(self, paths: dict[str, Any], dry_run: bool = False, **options: Any) -> Iterator[Any]:
        for name in () if dry_run else paths:
            if text := as_served(SOURCE / name):
                self.delete(name)
                self.save(name, ContentFile(text.encode()))
                paths[name] = (self, name)
        yield from super().post_process(paths, dry_run=dry_run, **options)


def as_served(file: Path) -> str | None:
    if file.suffix not in (".css", ".js") or not file.exists():  # a picture, or another app's
        return None
    if file.suffix == ".css":
        return bundling.style_sheet(file)
    return bundling.plain_script(file) if file == NOT_A_MODULE else bundling.script(file, SOURCE)


class Shortcut:
    """Sends WhiteNoise's answer for a collected file from the event loop, where Django would start a thread for it.

    The files are small, so reading one is quicker than handing it over. With DEBUG, the middleware serves the source.
    """

    def __init__(self, application: Any) -> None:
        self.application, self.files = application, WhiteNoiseMiddleware().files

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        if scope["path"] not in self.files:
            await self.application(scope, receive, send)
            return
        asked = {
            "HTTP_" + name.decode("latin-1").upper().replace("-", "_"): value.decode("latin-1")
            for name, value in scope["headers"]
        }
        answer, body = self.files[scope["path"]].get_response(scope["method"], asked), b""
        if answer.file:
            with answer.file:
                body = answer.file.read()
        headers = [(name.encode(), value.encode()) for name, value in answer.headers]
        headers.append((b"X-Content-Type-Options", b"nosniff"))
        await send({"type": "http.response.start", "status": int(answer.status), "headers": headers})
        await send({"type": "http.response.body", "body": body})


def collect() -> None:
    """Runs collectstatic, unless no file has changed since it last ran."""
    contents = hashlib.sha256(Path(bundling.__file__).read_bytes())
    for finder in get_finders():
        for name, storage in finder.list([]):
            with storage.open(name) as file:
                contents.update(name.encode() + file.read())
    stamp = settings.STATIC_ROOT / contents.hexdigest()
    with FileLock(settings.DATA_DIR / "setup.lock"):
        if not stamp.exists():
            call_command("collectstatic", interactive=False, clear=True, verbosity=0)
            stamp.touch()
