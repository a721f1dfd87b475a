from typing import Any

from django.conf import settings
from django.contrib.sitemaps import Sitemap
from django.urls import reverse

from games import rules
from games.views import lessons

PAGES = ["home", "daily", "new_game", "friends", "type_code", "road", "rivals", "circles", "privacy"]


class PublicPages(Sitemap):  # type: ignore[type-arg]
    def items(self) -> list[str]:
        return [*map(reverse, PAGES), *(path for game in rules.GAMES for path in lessons.addresses(game).values())]

    def location(self, item: str) -> str:
        return item

    def get_protocol(self, protocol: str | None = None) -> str:
        return settings.SITE_URL.partition("://")[0] or super().get_protocol(protocol)

    def get_domain(self, site: Any = None) -> str:
        return settings.SITE_URL.partition("://")[2] or super().get_domain(site)
