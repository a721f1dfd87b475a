from django.apps import AppConfig

from games.web import additions


class DailyConfig(AppConfig):
    name = "daily"

    def ready(self) -> None:
        from daily import tile  # noqa: PLC0415  (it needs the models)

        additions.HOME_TILES[self.name] = tile.for_home
        additions.add("table_head", "daily/additions/table_head.html")
        additions.add("result_top", "daily/additions/result_top.html")
        additions.add("result_note", "daily/additions/result_note.html")
