"""Who is in a room just now. Each sign of life extends a member's `here_until`, and the sweep ends it."""

from collections.abc import Collection
from datetime import datetime, timedelta
from uuid import UUID

from django.db.models import F, QuerySet
from django.utils import timezone

from games.models import Member, Room
from games.room import codes, scene
from games.room.locking import changing_room
from games.room.scene import Scene
from games.table import transactions

PING_SECONDS = 4
AFTER_CLOSING = timedelta(seconds=6)  # long enough for a reload, or for a second tab to speak up
SPARE = timedelta(seconds=5)  # what is still left of `here_until` when a ping comes on time


def here_until(ping_seconds: int = PING_SECONDS) -> datetime:
    """Time enough to miss a ping."""
    return timezone.now() + timedelta(seconds=2 * ping_seconds + 3)


def arrive(now: Scene, player: UUID | None, will_ping: bool = False) -> Scene:
    """Marks everyone on this device as here, which also wakes a code that had gone idle."""
    if not (now.room and (people := now.room.on_device(player))):
        return now
    if now.has_moved_on and all(other.away for other in now.room.members):
        return now  # reading an old game does not wake a room, or start its timer
    if not any(member.away for member in people) and (will_ping or still_here([member.id for member in people])):
        return now
    with changing_room(now.room.id) as room:
        for arriving in room.on_device(player):
            arriving.here_until, arriving.dismissed = here_until(), False
            arriving.save()
        room.active_at = timezone.now()
        if not room.code:
            codes.issue(room)
    return scene.load(now.address) or now


@transactions.in_turn()
def still_here(member_ids: Collection[int], ping_seconds: int = PING_SECONDS) -> int:
    return _unlocked(member_ids).filter(here_until__isnull=False).update(here_until=here_until(ping_seconds))


@transactions.in_turn()
def closed_page(member_ids: Collection[int]) -> None:
    soon = timezone.now() + AFTER_CLOSING
    _unlocked(member_ids).filter(here_until__gt=soon).update(here_until=soon)


def _unlocked(member_ids: Collection[int]) -> QuerySet[Member]:
    """Waiting for a room that is changing its members could deadlock with it, and one ping can be spared."""
    free = Member.objects.select_for_update(skip_locked=True).filter(id__in=member_ids)
    return Member.objects.filter(id__in=free.values("id"))


def mark_the_quiet_away(room: Room) -> None:
    """Asked of the database, as a ping may come in at any moment. The room's members must not be loaded yet."""
    if room.members.filter(here_until__lt=timezone.now()).update(away_since=F("here_until"), here_until=None):
        room.active_at = timezone.now()
