"""Coming into a room and going out of it. Each function takes a room that is being changed."""

from uuid import UUID

from django.utils import timezone
from django.utils.translation import gettext as _

from games import rules
from games.models import Member, Notice, Player, Request, Room, Seat
from games.room import patience, presence
from games.rules import Refused
from games.table import pacing
from games.text import names, portraits


def let_in(room: Room, player: UUID, name: str, plays: bool) -> Member:
    """Someone who was here before is the same member again. Nobody who plays is made a watcher."""
    member = room.member_of(player)
    if member is None:
        member = Member(room=room, player_id=player, standing=Member.Standing.LEFT)
        room.everyone.append(member)
    if not member.is_player:
        if plays and not room.players:
            room.speed = Player.objects.get(id=player).speed
        member.plays, member.position = plays, 1 + max(other.position for other in room.everyone)
        if not (seat := room.seat_in_play(member)):
            member.name = name_apart(room, name, member)
        member.plays, member.plays_since = plays or bool(seat), timezone.now()
        wanted = Player.objects.get(id=player).portrait or member.portrait
        _give_portrait(room, member, seat.portrait if seat else wanted)
    member.standing, member.here_until, member.dismissed = Member.Standing.IN, presence.here_until(), False
    member.save()
    return member


def _give_portrait(room: Room, member: Member, wanted: str) -> None:
    """When there are none left, someone who plays takes one from whoever came last of those who do not."""
    others = [other for other in room.everyone if other.is_in and other is not member]
    seats = room.table_in_play.seated if room.table_in_play else []
    at_seats = {seat.portrait for seat in seats if seat is not room.seat_in_play(member)}
    member.portrait = portraits.next_free(wanted, at_seats | {other.portrait for other in others})
    if member.portrait or not member.plays:
        return
    can_spare = [
        other
        for other in others
        if other.portrait and other.portrait not in at_seats and (not other.plays or patience.has_gone_home(other))
    ]
    if can_spare:
        giver = max(can_spare, key=lambda other: (not other.plays, other.position))
        member.portrait, giver.portrait = giver.portrait, ""
        giver.save()


def fill_in_portraits(room: Room) -> None:
    """Before a deal, for any player who came when there were none left."""
    for member in room.players:
        if not member.portrait and not patience.has_gone_home(member):
            _give_portrait(room, member, "")
            member.save()


def rename(room: Room, actor: Member, typed: str) -> None:
    if room.table:
        raise Refused(_("The game has already started."))
    name = names.clean(typed)
    actor.name = name_apart(room, name, actor)
    actor.save()
    Player.objects.filter(memberships=actor).update(name=name)


def name_apart(room: Room, name: str, member: Member) -> str:
    others = [other.name for other in room.everyone if other.is_in and other is not member]
    seats = room.table_in_play.seated if room.table_in_play else []
    return names.apart_from(name, others + [seat.name for seat in seats if seat is not room.seat_in_play(member)])


def show_out(room: Room, member: Member, standing: Member.Standing, why: Notice.Kind) -> None:
    """A bot plays on for them. Their finished games stay theirs."""
    if member.here_until:
        member.away_since = timezone.now()
    member.standing, member.here_until, member.ready = standing, None, False
    member.save()
    room.requests.filter(player=member.player_id).delete()
    turn_down(room, member=member)
    if (seat := room.seat_in_play(member)) and is_still_playing(room, seat):
        cover(room, seat)
        room.tell(why, member)


def is_still_playing(room: Room, seat: Seat) -> bool:
    """With Play on, a seat that is out has its place already, whoever comes or goes."""
    assert room.table
    return seat.number not in room.table.state.out


def cover(room: Room, seat: Seat) -> None:
    seat.level = room.bot_level
    seat.save()


def uncover(room: Room, seat: Seat) -> None:
    assert room.table
    if is_still_playing(room, seat):
        seat.level = ""
    seat.save()
    turn_down(room, seat=seat)
    if seat.number in rules.awaited(room.table.state):
        pacing.restart(room.table)


def turn_down(room: Room, **wanted: object) -> None:
    """Requests for something that is no longer to be had."""
    room.requests.filter(status__in=Request.UNANSWERED, **wanted).update(status=Request.Status.REFUSED)


def set_aside(room: Room, member: Member, now_being: Member) -> None:
    """Their browser is now another member's. It may only have been lent, so games that they played stay theirs."""
    if not member.seats.exists():
        fold(room, member, into=now_being)
        return
    show_out(room, member, Member.Standing.LEFT, Notice.Kind.LEFT)
    member.player = None
    member.save()


def fold(room: Room, member: Member, into: Member) -> None:
    """Two members turn out to be one person."""
    if seat := room.seat_in_play(member):
        seat.member = into
    member.seats.filter(place=None, table__seats__member=into).update(member=None)  # a stopped game that both were in
    member.seats.update(member=into)
    room.notices.filter(member=member).update(member=into)
    room.notices.filter(other=member).update(other=into)
    if room.host_id == member.id:
        room.host = into
    room.everyone.remove(member)
    member.delete()
