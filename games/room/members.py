"""Coming into a room and going out of it. Each function takes a room that is being changed."""

from collections.abc import Iterable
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
    """The device's owner. Someone who was here before is the same member again."""
    member, own = room.member_of(player) or _newcomer(room, player), Player.objects.get(id=player)
    if plays and not room.players:
        room.speed = own.speed
    return admit(room, member, name, own.portrait, plays)


def add(room: Room, player: UUID, name: str, portrait: str) -> Member:
    """Someone who shares this device. Under a name that it has added before, they are the same member again."""
    member = added_before(room, player, name) or _newcomer(room, player, added=True)
    return admit(room, member, name, portrait, plays=True)


def added_before(room: Room, player: UUID, name: str) -> Member | None:
    added = (member for member in room.everyone if member.player_id == player and member.added)
    return next((member for member in added if names.could_be(member.name, name)), None)


def _newcomer(room: Room, player: UUID, added: bool = False) -> Member:
    room.everyone.append(Member(room=room, player_id=player, added=added, standing=Member.Standing.LEFT))
    return room.everyone[-1]


def admit(room: Room, member: Member, name: str, portrait: str, plays: bool) -> Member:
    """Nobody who plays is made a watcher."""
    if not member.is_player:
        member.position = 1 + max(other.position for other in room.everyone)
        if not (seat := room.seat_in_play(member)):
            member.name = name_apart(room, name, member)
        member.plays, member.plays_since = plays or bool(seat), timezone.now()
        give_portrait(room, member, seat.portrait if seat else portrait or member.portrait)
    member.standing, member.here_until, member.dismissed = Member.Standing.IN, presence.here_until(), False
    member.save()
    return member


def give_portrait(room: Room, member: Member, wanted: str) -> None:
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
            give_portrait(room, member, "")
            member.save()


def rename(room: Room, actor: Member, typed: str) -> None:
    if room.table:
        raise Refused(_("The game has already started."))
    name, member = names.clean(typed), min(room.on_device(actor.player_id), key=lambda one: one.added)
    member.name = name_apart(room, name, member)
    member.save()
    if not member.added:
        Player.objects.filter(memberships=member).update(name=name)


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
    if not room.on_device(member.player_id):
        room.requests.filter(player=member.player_id).delete()
    turn_down(room, member=member)
    if (seat := room.seat_in_play(member)) and is_still_playing(room, seat):
        cover(room, seat)
        room.tell(why, member)


def is_still_playing(room: Room, seat: Seat) -> bool:
    """With Play on, a seat that is out has its place already, whoever comes or goes."""
    assert room.table
    return seat.number not in room.table.state.out


def among(people: Iterable[Member], member_id: str) -> Member:
    """The one that a button names."""
    for member in people:
        if str(member.id) == member_id:
            return member
    raise Refused(_("That has changed since this page was drawn, so nothing was done."))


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
