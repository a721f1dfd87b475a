"""What the apps above `games` add to its pages.

A template here marks a place with `{% additions "home_footer" %}`. An app fills it from its `AppConfig.ready()`, with a
template of its own that sees the same context. Additions appear in the order of INSTALLED_APPS.
"""

from collections.abc import Callable, Mapping
from typing import NamedTuple
from uuid import UUID


class Tile(NamedTuple):
    """A way to play, on Home."""

    template: str
    facts: Mapping[str, object]
    comes_first: bool  # it is what this person has probably come for
    knows_you: bool = False  # so Home leaves out its words for a newcomer


HOME_TILES: dict[str, Callable[[UUID | None], Tile]] = {}

PLACES: dict[str, list[str]] = {
    "home_footer": [],
    "past_game": [],
    "table_head": [],
    "hint_button": [],
    "result_top": [],
    "after_a_duel": [],
    "result_note": [],
    "result_links": [],
    "review_top": [],
    "under_people": [],
    "daily_tile": [],
    "daily_result": [],
    "dashboard": [],
}


def add(place: str, template: str) -> None:
    """Call it only at start-up: rendered parts are cached. Django may run `ready()` twice."""
    if template not in PLACES[place]:
        PLACES[place].append(template)
