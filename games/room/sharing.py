"""Several people on one device. Each function takes a room that is being changed, and who speaks for the device."""

from uuid import UUID

from django.utils.translation import gettext as _

from games.models import Member, Request, Room
from games.room import members, requests, scene, seat_moves, stand_ins
from games.rules import Refused
from games.text import names


def add_someone(room: Room, actor: Member, typed: str, portrait: str) -> None:
    """They sit down at once wherever a newcomer could. Otherwise it is a request, which the host's own word grants."""
    player, name, now = _seated_device(actor), names.clean(typed), scene.of(room)
    assert now.room
    before = members.added_before(room, player, name)
    if before and before.is_in:
        raise Refused(_("%(name)s is already on this device.") % {"name": names.in_sentence(before.name)})
    was_removed = before and before.standing == Member.Standing.REMOVED
    if was_removed or room.locked or now.in_play or len(now.room.line_up) >= room.size:
        _ask(room, actor, Request.Kind.PLAY, name=name, portrait=portrait)
    else:
        members.add(room, player, name, portrait)


def take_in(room: Room, actor: Member, member_id: str) -> None:
    """Someone at the table carries on here. It needs the same words as any other move of their seat."""
    player = _seated_device(actor)
    member = members.among((other for other in room.players if other.player_id != player), member_id)
    if member in seat_moves.moved_from(room, player):
        move_back(room, actor, member_id)
    else:
        _ask(room, actor, Request.Kind.RETURN, member=member)


def _seated_device(actor: Member) -> UUID:
    if not (actor.plays and actor.player_id):
        raise Refused(_("You do not have a seat at this table."))
    return actor.player_id


def _ask(room: Room, actor: Member, kind: Request.Kind, **wanted: object) -> None:
    player = _seated_device(actor)
    if room.requests.filter(player=player, status__in=Request.UNANSWERED).exists():
        raise Refused(_("This device is still waiting for an answer. Ask for one person at a time."))
    room.requests.filter(player=player).delete()
    request = requests.create(room, player, kind, added=True, **wanted)
    now = scene.of(room)
    assert now.room
    asked = now.room.request_of(player)
    assert asked
    if now.may_decide(asked, player) and not now.must_agree(asked):
        requests.approve(room, actor, str(request.id))
    if room.requests.filter(player=player).exists():  # only what others have to answer counts against the limit
        requests.count(player)


def stop_asking(room: Room, actor: Member, request_id: str) -> None:
    for request in room.requests.filter(player=actor.player_id):
        if str(request.id) == request_id:
            request.delete()


def change(room: Room, actor: Member, member_id: str, typed: str, portrait: str) -> None:
    """The name and face of someone who was added."""
    if room.table:
        raise Refused(_("The game has already started."))
    member = _added(room, actor, member_id)
    member.name = members.name_apart(room, names.clean(typed), member)
    members.give_portrait(room, member, portrait or member.portrait)
    member.save()


def take_off(room: Room, actor: Member, member_id: str) -> None:
    """They leave the table. Adding the same name brings them back, with their wins."""
    stand_ins.let_leave(room, _added(room, actor, member_id))


def _added(room: Room, actor: Member, member_id: str) -> Member:
    return members.among((member for member in room.on_device(actor.player_id) if member.added), member_id)


def stop_sharing(room: Room, actor: Member, seat_number: str) -> None:
    """The last person on a device lifts its curtain for good."""
    for member in room.on_device(actor.player_id):
        if (seat := room.seat_in_play(member)) and str(seat.number) == seat_number:
            seat.shared = False  # `changing_room` sets it again if there are others
            seat.save(update_fields=["shared"])


def move_back(room: Room, actor: Member, member_id: str) -> None:
    """For a device that still has people here, and so is not sent to the door."""
    member = members.among(seat_moves.moved_from(room, actor.player_id), member_id)
    member.was_added |= room.member_of(actor.player_id) is not None
    seat_moves.move_back(room, member)


def accept_move(room: Room, actor: Member, member_id: str) -> None:
    member = members.among(seat_moves.moved_from(room, actor.player_id), member_id)
    seat_moves.settle(member)
    member.save()
