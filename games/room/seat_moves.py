"""Moving a person's place to another browser, and back again.

Someone who was away was never asked, so their old browser can move it back. It can until the next deal. If only one
guest vouched for the new browser, it can for six hours, and the host's role does not go with the seat until then.
"""

from uuid import UUID

from django.utils import timezone

from games.models import Member, Notice, Request, Room
from games.room import members, patience, presence
from games.room.scene import Scene


def move(room: Room, member: Member, player: UUID, agreed: bool, on_trust: bool = False) -> None:
    if player == member.moved_from_id:
        _settle(member)
    elif patience.can_be_moved_back(member):
        member.on_trust |= on_trust  # the first browser keeps its claim, so a second move cannot wipe it out
    elif not agreed:
        member.moved_from_id, member.moved_at, member.on_trust = member.player_id, timezone.now(), on_trust
    members.turn_down(room, member=member)  # whatever was agreed concerned the browser that it is leaving
    if earlier := room.member_of(player):
        members.set_aside(room, earlier, now_being=member)
    assert member.player_id
    room.requests.filter(player__in=[member.player_id, player]).delete()
    room.requests.create(player_id=member.player_id, kind=Request.Kind.RETURN, status=Request.Status.REPLACED)
    member.player_id, member.here_until, member.dismissed = player, presence.here_until(), False
    member.save()
    if seat := room.seat_in_play(member):
        seat.player_id = player
        members.uncover(room, seat)
    room.tell(Notice.Kind.MOVED, member)


def can_move_back(now: Scene, player: UUID | None) -> bool:
    assert now.room
    member = now.room.moved_from(player)
    return bool(member and member.is_player) and not (now.in_play and now.in_play.seat_of(player) is not None)


def move_back(room: Room, member: Member, player: UUID) -> None:
    """After the next game, it takes no hand from someone who is playing it, but waits for that game to end."""
    is_being_played = room.table_in_play and member.here_until
    if is_being_played and room.tables.filter(created_at__gt=member.moved_at).count() > 1:
        room.requests.create(player_id=player, member=member, kind=Request.Kind.RETURN, status=Request.Status.QUEUED)
    else:
        move(room, member, player, agreed=True)


def give_back(room: Room, member: Member) -> bool:
    """For a browser that is giving up a seat. If it was only lent, it returns to the old browser, and is not lost.

    That one may be dead, so the table carries on as it does without someone who has gone home.
    """
    if not (member.moved_from_id and patience.can_be_moved_back(member)) or room.member_of(member.moved_from_id):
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
            _settle(member)
            member.save()


def _settle(member: Member) -> None:
    member.moved_from, member.moved_at, member.on_trust = None, None, False
