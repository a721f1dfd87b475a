"""Moving a person's place to another browser, and back again.

Someone who was away was never asked, so their old browser can move it back. It can until the next deal. If only one
guest vouched for the new browser, it can for six hours, and the host's role does not go with the seat until then.
"""

from uuid import UUID

from django.db.models import F
from django.utils import timezone

from games.models import Member, Notice, Request, Room, Table
from games.room import members, patience, presence
from games.room.scene import Scene


def move(room: Room, member: Member, player: UUID, agreed: bool, on_trust: bool = False, added: bool = False) -> None:
    """`added` is whether they are to share that device, rather than own it."""
    old_device, was_added = member.player_id, member.added
    assert old_device
    if player == member.moved_from_id:
        added, member.moved_from = member.was_added, None
    elif patience.can_be_moved_back(member):
        member.on_trust |= on_trust  # the first browser keeps its claim, so a second move cannot wipe it out
    elif not agreed:
        member.moved_from_id, member.moved_at = old_device, timezone.now()
        member.on_trust, member.was_added = on_trust, was_added
    members.turn_down(room, member=member)  # whatever was agreed concerned the browser that it is leaving
    if not added and (earlier := room.member_of(player)):
        members.set_aside(room, earlier, now_being=member)
    sharing_with = min(room.on_device(player), key=lambda one: one.added, default=None) if added else None
    member.player_id, member.added, member.here_until, member.dismissed = player, added, presence.here_until(), False
    if was_added and not added:
        member.plays_since = timezone.now()  # or one guest could make a second witness out of a second browser
    if not member.moved_from_id:
        settle(member)
    member.save()
    room.requests.filter(player=player).delete()
    if not room.on_device(old_device):
        room.requests.filter(player=old_device).delete()
        room.requests.create(player_id=old_device, kind=Request.Kind.RETURN, status=Request.Status.REPLACED)
    if seat := room.seat_in_play(member):
        # A device that is given a seat back may have nobody holding it, so it keeps its curtain.
        seat.player_id, seat.shared = None if added else player, added
        members.uncover(room, seat)
    room.tell(Notice.Kind.SHARES if sharing_with else Notice.Kind.MOVED, member, sharing_with)


def moved_from(room: Room, player: UUID | None) -> list[Member]:
    """Those whom this device can have back, its owner first."""
    moved = (member for member in room.players if player and member.moved_from_id == player)
    return sorted(filter(patience.can_be_moved_back, moved), key=lambda member: member.was_added)


def can_move_back(now: Scene, player: UUID | None) -> bool:
    assert now.room
    member = now.room.moved_from(player)
    return bool(member and member.is_player) and not (now.in_play and now.in_play.seat_of(player) is not None)


def move_back(room: Room, member: Member) -> None:
    """After the next game, it takes no hand from someone who is playing it, but waits for that game to end."""
    player = member.moved_from_id
    assert player
    is_being_played = room.table_in_play and member.here_until
    if is_being_played and room.tables.filter(created_at__gt=member.moved_at).count() > 1:
        room.requests.filter(player=player).delete()
        room.requests.create(player_id=player, member=member, kind=Request.Kind.RETURN, status=Request.Status.QUEUED)
    else:
        move(room, member, player, agreed=True)


def give_back(room: Room, member: Member) -> bool:
    """For a browser that is giving up a seat. If it was only lent, it returns to the old browser, and is not lost.

    That one may be dead, so the table carries on as it does without someone who has gone home.
    """
    if not (member.moved_from_id and patience.can_be_moved_back(member)):
        return False
    owner = room.member_of(member.moved_from_id)
    if owner and not (member.was_added and owner.is_in):
        return False
    move(room, member, member.moved_from_id, agreed=True)
    member.here_until, member.away_since = None, timezone.now() - patience.BEFORE_GONE_HOME
    member.save()
    if (seat := room.seat_in_play(member)) and members.is_still_playing(room, seat):
        members.cover(room, seat)
        room.tell(Notice.Kind.COVERED, member)
    return True


def settle_before_a_deal(room: Room) -> None:
    for member in room.everyone:
        if member.moved_from_id and not member.on_trust:
            settle(member)
            member.save()


def settle(member: Member) -> None:
    """It is certain who they are now, so the games that they played on other people's devices join their record."""
    member.moved_from, member.moved_at, member.on_trust = None, None, False
    if not member.added:
        unclaimed = member.seats.filter(player=None, table__phase=Table.Phase.OVER)
        Table.objects.filter(id__in=unclaimed.values("table_id")).update(unread=True, version=F("version") + 1)
        unclaimed.update(player=member.player_id)
