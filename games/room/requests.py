"""Answering requests for a seat, and for the TV."""

from contextlib import suppress

from django.db import transaction
from django.utils.translation import gettext as _

from games import rules
from games.models import Member, Notice, Request, Room, Seat
from games.room import members, patience, scene, seat_moves, stand_ins
from games.room.scene import Scene
from games.room.snapshot import RequestSnapshot, of_room
from games.rules import Refused
from games.text import names


def approve(room: Room, actor: Member, request_id: str) -> None:
    """The host's word is enough. One guest's never hands over a person's cards, which wait for a second player's."""
    now = scene.of(room)
    asked = _unanswered(now, request_id)
    request, is_holder, holder = room.requests.get(id=asked.id), asked.member == actor.id, now.must_agree(asked)
    if not _decides(now, asked, actor):
        if not is_holder:
            raise Refused(_("Only the host can do that."))
        request.status = Request.Status.AGREED
        request.save()
    elif holder and not is_holder:
        raise Refused(_("%(name)s is still here, and has to agree first.") % {"name": names.in_sentence(holder.name)})
    elif is_holder or request.status == Request.Status.AGREED:
        grant(room, request, agreed=True)
    elif _is_the_host(room, actor) or _is_seconded(room, request, actor):
        grant(room, request)
    elif not (owner := now.owner_of_hand(asked)):
        grant(room, request, on_trust=True)
    elif request.backer_id != actor.id and not (request.backer and _was_dealt_in(room, request.backer)):
        request.backer = actor
        request.save()
        room.tell(Notice.Kind.BACKED, actor, room.member(owner.id))


def grant_the_backed(room: Room) -> None:
    """Their game is over, so no cards are at stake any more."""
    for request in room.requests.filter(status=Request.Status.OPEN).exclude(backer=None):
        is_back = request.member_id and room.member(request.member_id).here_until
        if not is_back and room.requests.filter(id=request.id, status=Request.Status.OPEN).exists():
            with suppress(Refused), transaction.atomic():  # with no seat to spare, it waits for the host
                grant(room, request, on_trust=True)


def _is_the_host(room: Room, actor: Member) -> bool:
    return actor.id == room.host_id and not patience.is_on_trust(actor)


def _is_seconded(room: Room, request: Request, actor: Member) -> bool:
    first = request.backer
    return first is not None and first.id != actor.id and _was_dealt_in(room, first) and _was_dealt_in(room, actor)


def _was_dealt_in(room: Room, member: Member) -> bool:
    """Anyone who came later, or on one guest's word, could be that guest's second browser."""
    came_later = room.notices.filter(address=room.address, kind=Notice.Kind.TOOK_SEAT, member=member).exists()
    return room.seat_in_play(member) is not None and not came_later and not patience.is_on_trust(member)


def refuse(room: Room, actor: Member, request_id: str) -> None:
    now = scene.of(room)
    asked = _unanswered(now, request_id)
    if asked.member != actor.id and not _decides(now, asked, actor):
        raise Refused(_("Only the host can do that."))
    members.turn_down(room, id=asked.id)


def grant(room: Room, request: Request, agreed: bool = False, on_trust: bool = False) -> None:
    if request.kind == Request.Kind.TV:
        request.status = Request.Status.APPROVED
        request.save()
        return
    request.delete()
    # A request for a seat in a game that has since ended is a request for the next game.
    free = [room.table.seated[number] for number in scene.of(room).free_seats] if room.table else []
    seats = (seat for seat in free if seat.id == request.seat_id)
    if request.kind == Request.Kind.RETURN:
        seat_moves.move(room, room.member(request.member_id), request.player_id, agreed, on_trust)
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
