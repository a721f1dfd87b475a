"""Pages are left open for hours. A form says whom it was drawn for, so that it never acts for someone else."""

import hashlib
from uuid import UUID

from django.http import HttpRequest
from django.utils.translation import gettext as _

from games.web import players


class MovedOn(Exception):
    """A button can no longer do what its page said. The message is written for the player."""

    def __init__(self, reason: str, way_on: str) -> None:
        super().__init__(reason)
        self.way_on = way_on


def stamp(request: HttpRequest) -> str:
    """Stands for this browser's player, whose id is never shown."""
    player = players.player_id(request.session)
    return stamp_of(player) if player else ""


def stamp_of(player: UUID) -> str:
    return hashlib.sha256(player.bytes).hexdigest()[:16]


def context(request: HttpRequest) -> dict[str, object]:
    return {"player_stamp": lambda: stamp(request)}


def is_for_another(request: HttpRequest) -> bool:
    if "player" not in request.POST:
        raise MovedOn(_("That page is out of date, so nothing has changed."), "/")
    return request.POST["player"] != stamp(request)
