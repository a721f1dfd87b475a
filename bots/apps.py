from importlib import import_module

from django.apps import AppConfig


class BotsConfig(AppConfig):
    name = "bots"

    def ready(self) -> None:
        import_module("bots.tasks")  # connects the receiver
