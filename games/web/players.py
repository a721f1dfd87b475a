"""Who this browser is. Nobody becomes a player until they post something."""

from uuid import UUID

from django.contrib import auth
from django.contrib.sessions.backends.base import SessionBase
from django.http import HttpRequest

from games.models import Player
from games.web import crowding, limits

# A value of our own, because Django changes the session key at sign-in.
SESSION_KEY = "player"


def player_id(session: SessionBase) -> UUID | None:
    value = session.get(SESSION_KEY)
    return UUID(value) if value else None


def known_player(request: HttpRequest) -> Player | None:
    known = player_id(request.session)
    return Player.objects.filter(id=known).first() if known else None


def ensure_player(request: HttpRequest, name: str = "") -> Player:
    player = known_player(request)
    if player is None:
        limits.new_player(request)
        player = Player.objects.create()
        request.session[SESSION_KEY] = str(player.id)
    if name:
        player.name = name
        player.save(update_fields=["name"])
    return player


def opening_a_table(request: HttpRequest, name: str = "") -> Player:
    """Raises Crowded or TooMany before anything is written."""
    if crowding.is_crowded():
        raise crowding.Crowded
    limits.new_table(request, player_id(request.session))
    return ensure_player(request, name)


def end_if_revoked(session: SessionBase) -> None:
    """Empties a signed-in session whose password has changed, or whose account is deleted or switched off."""
    request = HttpRequest()
    request.session = session
    if auth.SESSION_KEY in session and not auth.get_user(request).is_authenticated:
        session.flush()
