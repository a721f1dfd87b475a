"""What the apps above `games` add to its pages.

A template marks a place with `{% additions "home_footer" %}`. An app fills it with APP/additions/home_footer.html,
which sees the same context. Its `tile` module can put a tile on Home. Both appear in the order of INSTALLED_APPS.
"""

from collections.abc import Callable, Mapping
from functools import cache
from typing import NamedTuple
from uuid import UUID

from django.apps import apps
from django.conf import settings

from games.models import Player, Table


class Tile(NamedTuple):
    """A way to play, on Home."""

    template: str
    facts: Mapping[str, object]
    comes_first: bool  # it is what this person has probably come for
    knows_you: bool = False  # so Home leaves out its words for a newcomer


PLAY_NOW: list[Callable[[Player], Table]] = []  # the last deals the usual game, when Play now is tapped
TileFor = Callable[[UUID | None], Tile | None]
HOME_TILES: list[TileFor] = []


def home_tile(tile_for: TileFor) -> TileFor:
    HOME_TILES.append(tile_for)
    return tile_for


@cache
def templates_for(place: str) -> list[str]:
    names = (f"{app.name}/additions/{place}.html" for app in apps.get_app_configs())
    return [name for name in names if (settings.BASE_DIR / "templates" / name).exists()]
