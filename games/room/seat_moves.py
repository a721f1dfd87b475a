"""Moving a person's place to another browser, and back again.

Someone who was away was never asked, so their old browser can move it back. It can until the next deal. If only one
guest vouched for the new browser, it can for six hours, and the host's role does not go with the seat until then.
"""

from uuid import UUID

from django.utils import timezone

from games.models import Member, Notice, Request, Room, Table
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
    """After the next game, it never takes a hand from someone who is playing it."""
    assert now.room
    member = now.room.moved_from(player)
    if not (member and member.is_player) or (now.in_play and now.in_play.seat_of(player) is not None):
        return False
    if member.away or not now.in_play:
        return True
    moved_at = Member.objects.filter(id=member.id).values("moved_at")
    return Table.objects.filter(room=now.room.id, created_at__gt=moved_at).count() <= 1


def give_back(room: Room, member: Member) -> bool:
    """For a browser that is giving up a seat. If it was only lent, it returns to the old browser, and is not lost."""
    if not (member.moved_from_id and patience.can_be_moved_back(member)) or room.member_of(member.moved_from_id):
        return False
    move(room, member, member.moved_from_id, agreed=True)
    member.here_until, member.away_since = None, timezone.now()
    member.save()
    return True


def settle_before_a_deal(room: Room) -> None:
    for member in room.everyone:
        if member.moved_from_id and not member.on_trust:
            _settle(member)
            member.save()


def _settle(member: Member) -> None:
    member.moved_from, member.moved_at, member.on_trust = None, None, False
