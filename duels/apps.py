from django.apps import AppConfig

from games.web import additions


class DuelsConfig(AppConfig):
    name = "duels"

    def ready(self) -> None:
        from duels import progress  # noqa: PLC0415  (it needs the models)

        additions.HOME_TILES[self.name] = progress.tile
        for place in ("table_head", "result_top", "after_a_duel", "review_top"):
            additions.add(place, f"duels/additions/{place}.html")
