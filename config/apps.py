from django.apps import AppConfig
from django.conf import settings

from config import catalogs


class SiteConfig(AppConfig):
    name = "config"

    def ready(self) -> None:
        catalogs.compile_all(settings.BASE_DIR / "translations", settings.LOCALE_PATHS[0])
