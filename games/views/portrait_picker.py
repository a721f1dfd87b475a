"""Choosing a portrait, beside the name on the forms that lead to a table."""

import secrets
from collections.abc import Collection

from django.http import HttpRequest

from games.models import Player
from games.text.portraits import PORTRAITS, next_free


def choices(player: Player | None, sent: str | None, taken: Collection[str] = ()) -> list[dict[str, object]]:
    """The free portraits, with one of them ticked.

    If a player's own is taken, the one ticked in its place sends no value, so that their own stays remembered.
    """
    free, own = [key for key in PORTRAITS if key not in taken], player.portrait if player else ""
    if not free:
        return []
    usual = next_free(own, taken) if own else secrets.choice(free)
    offered, substitute = sent if sent in free else usual, usual if own and own != usual else None
    return [
        {"key": key, "name": PORTRAITS[key], "value": "" if key == substitute else key, "offered": key == offered}
        for key in free
    ]


def remember(request: HttpRequest, player: Player) -> None:
    if (sent := request.POST.get("portrait")) in PORTRAITS:
        player.portrait = sent
        player.save(update_fields=["portrait"])
