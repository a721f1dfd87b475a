"""A TV has no player. A cookie says that it was let in, so that a lock keeps out only TVs that are new."""

import hashlib
from collections.abc import Mapping
from uuid import UUID

from django.conf import settings
from django.http import HttpResponse

from games.room.snapshot import RoomSnapshot

SECONDS = 30 * 24 * 3600


def admits(room: RoomSnapshot | None, cookies: Mapping[str, str], player: UUID | None, invited: bool) -> bool:
    """`invited` is whether it came by the code, the link or an address that invites."""
    # Someone who was removed cannot go on watching a room as its TV, which shows the invitation.
    if room is None or room.bars(player):
        return False
    return (invited and not room.locked) or cookies.get(_name(room)) == room.tv_pass


def give(room: RoomSnapshot, response: HttpResponse) -> HttpResponse:
    secure = settings.SESSION_COOKIE_SECURE
    response.set_cookie(_name(room), room.tv_pass, SECONDS, secure=secure, httponly=True, samesite="Lax")
    return response


def _name(room: RoomSnapshot) -> str:
    return f"cheat_tv_{hashlib.sha256(room.id.encode()).hexdigest()[:8]}"
