"""An optional account, which is only a way for a second browser to be the same player."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from uuid import UUID

from django.contrib import auth
from django.contrib.auth.models import User
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts import daily_tries, pauses
from circles import belongings as circles
from daily import attempts
from duels import progress
from games.models import Member, Player, Table
from games.room import belongings
from games.room.locking import changing_room
from games.rules import Refused
from games.table import rule_sets, transactions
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
        for player in (source, target):
            attempts.score_among(player.attempts.all())  # so that no game has to be read while others wait
        _agreed_clashes(source, target, agreed)
        for room_id in pauses.between(belongings.rooms_of(source.id)):
            with suppress(Refused):  # it has just closed
                belongings.merge(room_id, source.id, target.id)
        with transactions.in_turn():
            # A full lock would deadlock with a room that is giving this player a seat.
            target = Player.objects.select_for_update(no_key=True).get(id=target.id)
            if source := _guest(request):  # unless a second press got here first
                _merge(source, target, _agreed_clashes(source, target, agreed))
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
    for room_id in pauses.between(belongings.rooms_of(player)):
        with suppress(Refused), changing_room(room_id):
            pass
    _recheck_solo_games(player)


def _recheck_solo_games(player: UUID) -> None:
    tables = Table.objects.filter(seats__player=player, room=None, phase=Table.Phase.PLAYING)
    for table_id in pauses.between(tables.order_by("-active_at").values_list("id", flat=True)):
        with suppress(Refused), changing_table(table_id):
            pass


def _agreed_clashes(source: Player, target: Player, agreed: Collection[str]) -> list[daily_tries.Clash]:
    """Raises Unannounced if signing in would cost anything that is not agreed."""
    shared = Table.objects.filter(seats__player=source).filter(seats__player=target).filter(phase=Table.Phase.PLAYING)
    two_seats = _("This browser and your account both have a seat at table %(code)s. This browser’s seat is given up.")
    changes = [two_seats % {"code": code} for code in shared.values_list("room__code", flat=True)]
    clashes = list(daily_tries.clashes(source, target))
    changes += daily_tries.describe(clashes, source)
    if not set(changes) <= set(agreed):
        raise Unannounced(changes)
    return clashes


def _merge(source: Player, target: Player, clashes: Sequence[daily_tries.Clash] = ()) -> None:
    circles.merge(source, target)
    for room_id in belongings.rooms_of(source.id):  # any that they have joined meanwhile
        belongings.merge(room_id, source.id, target.id)
    source.seats.update(player=target)
    Member.objects.filter(moved_from=source).update(moved_from=target)
    daily_tries.merge_tries(clashes, source, target)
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
