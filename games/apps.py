from importlib import import_module

from django.apps import AppConfig
from django.utils.module_loading import autodiscover_modules


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        for receivers in ("games.live.announce", "games.room.quiz"):
            import_module(receivers)
        # The modules in which any app registers what it adds. See docs/design.md.
        autodiscover_modules("kinds", "belongings", "tile", "tasks")
