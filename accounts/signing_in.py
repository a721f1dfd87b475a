"""An optional account, which is only a way for a second browser to be the same player."""

from collections.abc import Collection
from uuid import UUID

from django.contrib import auth
from django.contrib.auth.models import User
from django.db import transaction
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts import daily_tries
from circles import belongings as circles
from duels import progress
from games.models import Player, Table
from games.room import belongings
from games.room.locking import changing_room
from games.table import rule_sets
from games.table.locking import changing_table
from games.web import players


class Unannounced(Exception):
    """Signing in would change things that the person has not agreed to."""

    def __init__(self, changes: list[str]) -> None:
        self.changes = changes


def sign_in(request: HttpRequest, user: User, agreed: Collection[str] = ()) -> None:
    """The account always has a player of its own, so sockets opened before signing in stop working."""
    with transaction.atomic():
        # A full lock would deadlock with a room that is giving this player a seat.
        target = Player.objects.select_for_update(no_key=True).get_or_create(user=user)[0]
        source = players.known_player(request)
        if source and source.user_id is None:
            changes = _what_would_change(source, target)
            if not set(changes) <= set(agreed):
                raise Unannounced(changes)
            _merge(source, target)
    auth.login(request, user)
    request.session[players.SESSION_KEY] = str(target.id)


def sign_out(request: HttpRequest) -> None:
    player = players.player_id(request.session)
    auth.logout(request)
    recheck_sockets(player)


def recheck_sockets(player: UUID | None) -> None:
    """A change makes each open socket look at its session at once."""
    if player is None:
        return
    for room_id in belongings.rooms_of(player):
        with changing_room(room_id):
            pass
    for table_id in _solo_games_in_play(player):
        with changing_table(table_id):
            pass


def _solo_games_in_play(player: UUID) -> list[str]:
    tables = Table.objects.filter(seats__player=player, room=None, phase=Table.Phase.PLAYING)
    return list(tables.order_by("id").values_list("id", flat=True))


def _what_would_change(source: Player, target: Player) -> list[str]:
    shared = Table.objects.filter(seats__player=source).filter(seats__player=target).filter(phase=Table.Phase.PLAYING)
    two_seats = _("This browser and your account both have a seat at table %(code)s. This browser’s seat is given up.")
    changes = [two_seats % {"code": code} for code in shared.values_list("room__code", flat=True)]
    return changes + daily_tries.describe_clashes(source, target)


def _merge(source: Player, target: Player) -> None:
    circles.merge(source, target)
    for room_id in belongings.rooms_of(source.id):
        belongings.merge(room_id, source.id, target.id)
    in_play = _solo_games_in_play(source.id)
    source.seats.update(player=target)
    for table_id in in_play:
        with changing_table(table_id):  # which closes the sockets that were opened before signing in
            pass
    daily_tries.merge_tries(source, target)
    daily_tries.merge_nicknames(source, target)
    progress.merge(source, target)
    for named in source.rule_sets.all():
        rule_sets.add(target, named)
    if not target.name and not target.last_setup:
        target.name, target.last_setup = source.name, source.last_setup
        target.speed, target.helper = source.speed, source.helper
    target.portrait = target.portrait or source.portrait
    target.save()
    source.delete()
