from importlib import import_module

from django.apps import AppConfig


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        for receivers in ("games.live.announce", "games.room.quiz"):
            import_module(receivers)
