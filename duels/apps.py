from django.apps import AppConfig

from games.web import additions


class DuelsConfig(AppConfig):
    name = "duels"

    def ready(self) -> None:
        from duels import progress  # noqa: F401, PLC0415  (it listens for finished games, and needs the models)

        for place in ("home_tiles", "table_head", "result_top", "after_a_duel", "review_top"):
            additions.add(place, f"duels/additions/{place}.html")
