"""An optional account, which is only a way for a second browser to be the same player."""

from collections.abc import Collection
from contextlib import suppress
from uuid import UUID

from django.contrib import auth
from django.contrib.auth.models import User
from django.http import HttpRequest

from games import belongings
from games.models import Player, Table
from games.room.belongings import rooms_of
from games.room.locking import changing_room
from games.rules import Refused
from games.table import pauses, transactions
from games.table.locking import changing_table
from games.web import players


class Unannounced(Exception):
    """Signing in would change things that the person has not agreed to."""

    def __init__(self, changes: list[str]) -> None:
        self.changes = changes


def sign_in(request: HttpRequest, user: User, agreed: Collection[str] = ()) -> None:
    """The account always has a player of its own, so sockets opened before signing in stop working.

    Each room moves to the account by itself, and then all the rest at once. If that is cut short, everything is with
    the browser or the account, and signing in again finishes it.
    """
    target = Player.objects.get_or_create(user=user)[0]
    bring_along(request, target, agreed)
    auth.login(request, user)
    request.session[players.SESSION_KEY] = str(target.id)


def bring_along(request: HttpRequest, target: Player, agreed: Collection[str]) -> None:
    """Gives `target` all that this browser has as a guest."""
    if source := _guest(request):
        _must_be_agreed(source, target, agreed)
        for kept in belongings.of_every_app():
            kept.begin_merge(source, target)
        with transactions.in_turn():
            # A full lock would deadlock with a room that is giving this player a seat.
            target = Player.objects.select_for_update(no_key=True).get(id=target.id)
            if source := _guest(request):  # unless a second press got here first
                _must_be_agreed(source, target, agreed)
                merge(source, target)
        _recheck_solo_games(target.id)


def _guest(request: HttpRequest) -> Player | None:
    player = players.known_player(request)
    return player if player and player.user_id is None else None


def sign_out(request: HttpRequest) -> None:
    player = players.player_id(request.session)
    auth.logout(request)
    recheck_sockets(player)


def recheck_sockets(player: UUID | None) -> None:
    """A change makes each open socket look at its session at once."""
    if player is None:
        return
    for room_id in pauses.between(rooms_of(player)):
        with suppress(Refused), changing_room(room_id):
            pass
    _recheck_solo_games(player)


def _recheck_solo_games(player: UUID) -> None:
    tables = Table.objects.filter(seats__player=player, room=None, phase=Table.Phase.PLAYING)
    for table_id in pauses.between(tables.order_by("-active_at").values_list("id", flat=True)):
        with suppress(Refused), changing_table(table_id):
            pass


def _must_be_agreed(source: Player, target: Player, agreed: Collection[str]) -> None:
    costs = [cost for kept in reversed(belongings.of_every_app()) for cost in kept.merging_costs(source, target)]
    if not set(costs) <= set(agreed):
        raise Unannounced(costs)


def merge(source: Player, target: Player) -> None:
    for kept in belongings.of_every_app():
        kept.merge(source, target)
    source.delete()
