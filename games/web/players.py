"""Who this browser is. Nobody becomes a player until they post something."""

from datetime import timedelta
from uuid import UUID

from django.contrib import auth
from django.contrib.sessions.backends.base import SessionBase
from django.http import HttpRequest
from django.http.request import split_domain_port
from django.utils import timezone
from django.utils.crypto import salted_hmac

from games.models import Player
from games.web import addresses, crowding, limits

# A value of our own, because Django changes the session key at sign-in.
SESSION_KEY = "player"
CAME_BY = "came_by"  # which of a home machine's own addresses, if any, the cookie is kept under
SECOND_TAP = timedelta(minutes=2)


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
        player = _newcomer(request)
        request.session[SESSION_KEY] = str(player.id)
    if name:
        player.name = name
        player.save(update_fields=["name"])
    return player


def _newcomer(request: HttpRequest) -> Player:
    """A form can be sent twice before the first answer brings a cookie. Its token shows that both are one person."""
    if token := request.POST.get("csrfmiddlewaretoken"):
        wanted = UUID(bytes=salted_hmac("newcomer", token, algorithm="sha256").digest()[:16])
        player = Player.objects.get_or_create(id=wanted)[0]
        if timezone.now() - player.created_at < SECOND_TAP:
            return player
    return Player.objects.create()


def note_address(request: HttpRequest) -> None:
    asked_for = split_domain_port(request.headers.get("Host", ""))[0]
    request.session[CAME_BY] = asked_for if asked_for in addresses.own() else ""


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
