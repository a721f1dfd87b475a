"""Who may open a table's pages."""

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest
from django.utils.translation import gettext as _

from games.room import joining, presence, scene
from games.room.joining import Obstacle
from games.room.scene import Scene, Viewer
from games.web import addresses, players


def found(address: str) -> Scene:
    now = scene.load(address)
    if now is None:
        raise Http404
    return now


def admitted(request: HttpRequest, address: str) -> Scene:
    return must_admit(request, found(address))


def must_admit(request: HttpRequest, now: Scene) -> Scene:
    player = players.player_id(request.session)
    if now.admits(player):
        return now
    if now.room is None:
        raise PermissionDenied(
            _("This game belongs to another browser or account. If it is yours, open it there or sign in.")
        )
    if joining.obstacle(now, player) == Obstacle.REMOVED:
        raise PermissionDenied(str(Obstacle.REMOVED))
    raise PermissionDenied(_("You are not at this table. Ask one of its players for the code."))


def arrive(request: HttpRequest, address: str) -> Scene:
    return presence.arrive(admitted(request, address), players.player_id(request.session))


def viewer(request: HttpRequest, now: Scene) -> Viewer:
    return now.viewer(players.player_id(request.session))


def origin(request: HttpRequest) -> str:
    return addresses.for_phones(request.scheme or "http", request.get_host())
