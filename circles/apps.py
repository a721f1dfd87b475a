from django.apps import AppConfig

from games.web import additions


class CirclesConfig(AppConfig):
    name = "circles"

    def ready(self) -> None:
        from circles import membership  # noqa: PLC0415  (these need the models)
        from daily import tile  # noqa: PLC0415

        tile.EXPECTED.add(membership.of)
        for place in ("home_footer", "daily_tile", "daily_result", "dashboard", "under_people"):
            additions.add(place, f"circles/additions/{place}.html")
