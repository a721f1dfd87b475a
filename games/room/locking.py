"""The one way a room changes. It locks the room and then its table, always in that order."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.dispatch import Signal
from django.utils import timezone
from django.utils.translation import gettext as _

from games.models import Notice, Request, Room, Table
from games.room import patience
from games.rules import Refused
from games.table import locking, pacing, transactions

room_changed = Signal()  # sent with `room`, after the commit


@contextmanager
def changing_room(room_id: str) -> Iterator[Room]:
    with transactions.in_turn():
        room = Room.objects.select_for_update().filter(id=room_id).first()
        if room is None:
            raise Refused(_("This table has closed."))
        # This goes out first, with the table in it, so that no screen draws one half of the change.
        transaction.on_commit(lambda: room_changed.send(Room, room=room), robust=True)
        room.table = locking.lock(room.address)
        in_play = room.table_in_play
        yield room
        _keep_a_host(room)
        _note_waiting(room)
        room.version += 1
        room.save()
        if in_play:  # a finished game never changes
            _note_sharing(in_play, room)
            _pace(in_play, room)
            locking.save(in_play)


def _keep_a_host(room: Room) -> None:
    players = room.players
    if not players:
        room.host, room.locked = None, False  # or nobody could ever open it again
    elif room.host_id not in {member.id for member in players}:
        heir = min(players, key=lambda member: not member.here_until)
        if room.host_id:
            room.tell(Notice.Kind.HOSTS, heir)
        room.host = heir


def _note_waiting(room: Room) -> None:
    waiting = any(member.ready for member in room.players)
    if not (waiting or room.requests.filter(status__in=Request.UNANSWERED).exists()):
        room.waiting_since = None
    elif room.waiting_since is None:
        room.waiting_since = timezone.now()
    room.wake_at = patience.wake_at(room)


def _note_sharing(table: Table, room: Room) -> None:
    """A curtain stays when the others go, as the device may be lying where everyone can see it."""
    devices = {member.id: member.player_id for member in room.players}
    held = [devices.get(seat.member_id or 0) for seat in table.seated]
    for seat, device in zip(table.seated, held, strict=True):
        if device and held.count(device) > 1 and not seat.shared:
            seat.shared = True
            seat.save(update_fields=["shared"])


def _pace(table: Table, room: Room) -> None:
    paused = not any(member.here_until for member in room.players)
    if (table.paused and not paused) or table.timer != room.timer:
        pacing.restart(table)
    table.paused, table.timer, table.speed = paused, room.timer, room.speed
