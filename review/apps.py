from django.apps import AppConfig

from games.web import additions


class ReviewConfig(AppConfig):
    name = "review"

    def ready(self) -> None:
        from review import marks  # noqa: F401, PLC0415  (it listens for finished games, and needs the models)

        additions.add("past_game", "review/additions/past_game.html")
        additions.add("hint_button", "review/additions/hint_button.html")
        additions.add("result_links", "review/additions/result_links.html")
