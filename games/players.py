"""Who this browser is. Nobody becomes a player until they post something."""

from collections.abc import Callable
from uuid import UUID

from django.contrib.sessions.backends.base import SessionBase
from django.http import HttpRequest, HttpResponse

from games import throttle
from games.models import Player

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
        throttle.new_player(request)
        player = Player.objects.create()
        request.session[SESSION_KEY] = str(player.id)
    if name:
        player.name = name
        player.save(update_fields=["name"])
    return player


def opening_a_table(request: HttpRequest, name: str = "") -> Player:
    """Raises TooMany before anything is written."""
    throttle.new_table(request, player_id(request.session))
    return ensure_player(request, name)


def renew_cookie(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    """Django renews a session only when it changes, so count each visit as a change."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.method == "GET" and "HX-Request" not in request.headers and player_id(request.session):
            request.session.modified = True
        return get_response(request)

    return middleware
