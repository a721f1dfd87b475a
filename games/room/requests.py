"""Requests for a seat, and for the TV. Each device has one word on them, however many people share it."""

import secrets
from contextlib import suppress
from uuid import UUID

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games import rules
from games.models import Member, Notice, Request, Room, Seat
from games.room import members, patience, scene, seat_moves, stand_ins
from games.room.scene import Scene
from games.room.snapshot import MemberSnapshot, RequestSnapshot, of_room
from games.rules import Refused
from games.text import names
from games.text.match_words import MATCH_WORDS
from games.web import limits


def ask(room: Room, player: UUID, kind: Request.Kind, **wanted: object) -> Request:
    request = create(room, player, kind, **wanted)
    count(player)
    return request


def create(room: Room, player: UUID, kind: Request.Kind, **wanted: object) -> Request:
    in_use = room.requests.filter(status__in=Request.UNANSWERED).values_list("word", flat=True)
    spare = sorted(MATCH_WORDS.keys() - set(in_use))
    if not spare:
        raise Refused(_("Too many people are waiting for an answer. Try again when the host has caught up."))
    return room.requests.create(player_id=player, kind=kind, word=secrets.choice(spare), **wanted)


def count(player: UUID) -> None:
    if not limits.count(limits.REQUESTS, "requests", str(player)):
        raise Refused(_("You have asked many times. Wait a few minutes, then try again."))


def approve(room: Room, actor: Member, request_id: str) -> None:
    now = scene.of(room)
    asked = _unanswered(now, request_id)
    request, is_holder, holder = room.requests.get(id=asked.id), _holds(room, actor, asked), now.must_agree(asked)
    if not now.may_decide(asked, actor.player_id):
        if not is_holder:
            raise Refused(_("Only the host can do that."))
        request.status = Request.Status.AGREED
        request.save()
    elif holder and not is_holder:
        raise Refused(_("%(name)s is still here, and has to agree first.") % {"name": names.in_sentence(holder.name)})
    elif is_holder or request.status == Request.Status.AGREED:
        grant(room, request, agreed=True)
    elif actor.id == room.host_id and not patience.is_on_trust(actor):
        grant(room, request)
    else:
        _take_a_guests_word(room, request, actor, now.owner_of_hand(asked))


def _take_a_guests_word(room: Room, request: Request, guest: Member, hand: MemberSnapshot | None) -> None:
    """It waits for a second player's, unless no cards are at stake and nobody else is here to give one."""
    if not (owner_id := hand.id if hand else request.member_id):
        grant(room, request)
        return
    owner = room.member(owner_id)
    witnesses = {member.player_id: member for member in _witnesses(room, owner)}
    backer = room.member(request.backer_id).player_id if request.backer_id else None
    if backer != guest.player_id and {backer, guest.player_id} <= witnesses.keys():
        grant(room, request)
    elif not (hand or any(one.here_until for device, one in witnesses.items() if device != guest.player_id)):
        grant(room, request, on_trust=True)
    elif backer not in (guest.player_id, *witnesses):
        request.backer = guest
        request.save()
        if hand:
            room.tell(Notice.Kind.BACKED, guest, owner)


def _witnesses(room: Room, owner: Member) -> list[Member]:
    """Anyone who came while the owner or the host was away, or on trust, could be a guest's second browser."""
    absent = [member for member in room.everyone if member.id in (owner.id, room.host_id) and not member.here_until]
    since = min((member.away_since for member in absent), default=timezone.now())
    others = (one for one in room.players if one.player_id != owner.player_id and not patience.is_on_trust(one))
    return [member for member in others if member.plays_since is None or member.plays_since < since]


def grant_those_that_waited(room: Room) -> None:
    """Their game is over, so no cards are at stake any more."""
    for request in room.requests.filter(status=Request.Status.QUEUED):
        request.delete()
        for member in seat_moves.moved_from(room, request.player_id):
            seat_moves.move(room, member, request.player_id, agreed=True)
    for request in room.requests.filter(status=Request.Status.OPEN).exclude(backer=None):
        is_back = request.member_id and room.member(request.member_id).here_until
        if not is_back and room.requests.filter(id=request.id, status=Request.Status.OPEN).exists():
            with suppress(Refused), transaction.atomic():  # with no seat to spare, it waits for the host
                grant(room, request, on_trust=True)


def seat_those_waiting(room: Room) -> None:
    """At an open table, a new seat goes to whoever has asked for one, as it would to a newcomer."""
    for request in room.requests.filter(kind=Request.Kind.PLAY, status=Request.Status.OPEN).order_by("id"):
        if not room.locked and len(of_room(room).line_up) < room.size:
            grant(room, request)


def refuse(room: Room, actor: Member, request_id: str) -> None:
    now = scene.of(room)
    asked = _unanswered(now, request_id)
    if not (_holds(room, actor, asked) or now.may_decide(asked, actor.player_id)):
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
        seat_moves.move(room, room.member(request.member_id), request.player_id, agreed, on_trust, request.added)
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


def _holds(room: Room, actor: Member, request: RequestSnapshot) -> bool:
    """Whether it asks for someone on the actor's own device."""
    return any(member.id == request.member for member in room.on_device(actor.player_id))


def _make_room(room: Room, request: Request) -> None:
    before, player = of_room(room), request.player_id
    known = members.added_before(room, player, request.name) if request.added else room.member_of(player)
    kept_seat = room.seat_in_play(known) if known else None
    has_room = len(before.line_up) < before.most_seats
    if not has_room and before.admits(request.player_id):
        if before.most_seats < rules.GAMES[room.game].SEATS[-1]:
            wording = _("These rules have cards for only %(most)d players. Change the rules, or someone has to leave.")
            raise Refused(wording % {"most": before.most_seats})
        raise Refused(_("Every seat has a person in it. Someone has to leave first."))
    if request.added:
        member = members.add(room, player, request.name, request.portrait)
    else:
        member = members.let_in(room, player, request.name, plays=has_room)
    if kept_seat and request.added:
        stand_ins.take_back(room, member, str(kept_seat.number))
    elif room.seat_in_play(member):
        stand_ins.come_back(room, player)
    elif has_room and room.table:
        room.tell(Notice.Kind.PLAYS_NEXT, member)
    room.size = max(room.size, len(of_room(room).line_up))


def _give_seat(room: Room, request: Request, seat: Seat) -> None:
    member = members.let_in(room, request.player_id, request.name, plays=True)
    last_holder = next((other for other in room.everyone if other.id == seat.member_id), None)
    room.tell(Notice.Kind.TOOK_SEAT, member, last_holder, seat.character)
    seat.player_id, seat.member, seat.name, seat.portrait = member.player_id, member, member.name, member.portrait
    seat.character, seat.learning, seat.helper, seat.shared = "", False, False, False
    members.uncover(room, seat)
