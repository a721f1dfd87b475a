"""Answering requests for a seat, and for the TV."""

from uuid import UUID

from django.utils.translation import gettext as _

from games import rules
from games.models import Member, Notice, Request, Room, Seat
from games.room import members, presence, scene, stand_ins
from games.room.scene import Scene
from games.room.snapshot import RequestSnapshot, of_room
from games.rules import Refused
from games.text import names


def approve(room: Room, actor: Member, request_id: str) -> None:
    now = scene.of(room)
    asked = _unanswered(now, request_id)
    is_holder, holder = asked.member == actor.id, now.must_agree(asked)
    if not _decides(now, asked, actor):
        if not is_holder:
            raise Refused(_("Only the host can do that."))
        room.requests.filter(id=asked.id).update(status=Request.Status.AGREED)
    elif holder and not is_holder:
        raise Refused(_("%(name)s is still here, and has to agree first.") % {"name": names.in_sentence(holder.name)})
    else:
        grant(room, room.requests.get(id=asked.id))


def refuse(room: Room, actor: Member, request_id: str) -> None:
    now = scene.of(room)
    asked = _unanswered(now, request_id)
    if asked.member != actor.id and not _decides(now, asked, actor):
        raise Refused(_("Only the host can do that."))
    members.turn_down(room, id=asked.id)


def grant(room: Room, request: Request) -> None:
    if request.kind == Request.Kind.TV:
        request.status = Request.Status.APPROVED
        request.save()
        return
    request.delete()
    # A request for a seat in a game that has since ended is a request for the next game.
    free = [room.table.seated[number] for number in scene.of(room).free_seats] if room.table else []
    seats = (seat for seat in free if seat.id == request.seat_id)
    if request.kind == Request.Kind.RETURN:
        member = next(member for member in room.everyone if member.id == request.member_id)
        move_to_browser(room, member, request.player_id, can_be_undone=not member.here_until)
    elif seat := next(seats, None):
        _give_seat(room, request, seat)
    else:
        _make_room(room, request)


def _unanswered(now: Scene, request_id: str) -> RequestSnapshot:
    assert now.room
    for request in now.room.requests:
        if str(request.id) == request_id and request.is_unanswered:
            return request
    raise Refused(_("That request has already been answered."))


def _decides(now: Scene, request: RequestSnapshot, actor: Member) -> bool:
    return any(member.id == actor.id for member in now.deciders(request))


def _make_room(room: Room, request: Request) -> None:
    before, known = of_room(room), room.member_of(request.player_id)
    kept_seat = room.seat_in_play(known) if known else None
    has_room = len(before.line_up) < before.most_seats
    if not has_room and before.admits(request.player_id):
        if before.most_seats < rules.GAMES[room.game].SEATS[-1]:
            wording = _("These rules have cards for only %(most)d players. Change the rules, or someone has to leave.")
            raise Refused(wording % {"most": before.most_seats})
        raise Refused(_("Every seat has a person in it. Someone has to leave first."))
    member = members.let_in(room, request.player_id, request.name, plays=has_room)
    if kept_seat:
        stand_ins.take_back(room, member)
    elif has_room and room.table:
        room.tell(Notice.Kind.PLAYS_NEXT, member)
    room.size = max(room.size, len(of_room(room).line_up))


def _give_seat(room: Room, request: Request, seat: Seat) -> None:
    member = members.let_in(room, request.player_id, request.name, plays=True)
    last_holder = next((other for other in room.everyone if other.id == seat.member_id), None)
    room.tell(Notice.Kind.TOOK_SEAT, member, last_holder, seat.character)
    seat.player_id, seat.member, seat.name, seat.portrait = member.player_id, member, member.name, member.portrait
    seat.character, seat.learning, seat.helper = "", False, False
    members.uncover(room, seat)


def move_to_browser(room: Room, member: Member, player: UUID, can_be_undone: bool) -> None:
    """If they were away they were never asked, so the browser that they were using can undo it."""
    members.turn_down(room, member=member)  # whatever was agreed concerned the browser that it is leaving
    if earlier := room.member_of(player):
        members.set_aside(room, earlier, now_being=member)
    room.requests.filter(player=member.player_id).delete()
    assert member.player_id
    replaced = {"kind": Request.Kind.RETURN, "status": Request.Status.REPLACED}
    room.requests.create(player_id=member.player_id, member=member if can_be_undone else None, **replaced)
    member.player_id, member.here_until, member.dismissed = player, presence.here_until(), False
    member.save()
    if seat := room.seat_in_play(member):
        seat.player_id = player
        members.uncover(room, seat)
    room.tell(Notice.Kind.MOVED, member)
