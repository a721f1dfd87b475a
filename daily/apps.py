from importlib import import_module

from django.apps import AppConfig


class DailyConfig(AppConfig):
    name = "daily"

    def ready(self) -> None:
        import_module("daily.belongings")  # connects the receivers
