"""Keeping a game going without someone: answering for them, or having a bot keep their seat."""

from uuid import UUID

from django.utils.translation import gettext as _

from games.models import Member, Notice, Room, Table
from games.room import members, scene, seat_moves
from games.room.locking import changing_room
from games.rules import Refused
from games.table import play
from games.table.move_input import MoveInput


def let_go_for(room: Room, actor: Member, seat_and_step: str) -> None:
    seat, _colon, step = seat_and_step.partition(":")
    table = room.table_in_play
    if table is None or step != str(table.state.step):
        raise Refused(play.TOO_LATE)
    number = _holding_up(room, actor, seat)
    play.make_move(table, number, MoveInput(table.state.step, "let_go"), by_computer=True)


def cover(room: Room, actor: Member, seat_number: str) -> None:
    number = _holding_up(room, actor, seat_number)
    assert room.table
    seat = room.table.seated[number]
    members.cover(room, seat)
    assert seat.member
    room.tell(Notice.Kind.COVERED, seat.member)


def take_back(room: Room, actor: Member, seat_number: str = "") -> None:
    """That seat of the device's, or else all of them."""
    held = ((member, room.seat_in_play(member)) for member in room.on_device(actor.player_id))
    wanted = [(member, seat) for member, seat in held if seat and seat_number in ("", str(seat.number))]
    if not wanted:
        raise Refused(_("You do not have a seat in this game."))
    for member, seat in wanted:
        if seat.level and members.is_still_playing(room, seat):
            members.uncover(room, seat)
            room.tell(Notice.Kind.BACK, member)


def come_back(room: Room, player: UUID) -> None:
    """Everyone who left from this device, and whose seat is still being kept."""
    kept = [member for member in room.everyone if member.player_id == player and room.seat_in_play(member)]
    returning = [member for member in kept if member.standing != Member.Standing.REMOVED]
    if not returning:
        raise Refused(_("That seat is no longer being kept for you."))
    for member in returning:
        members.admit(room, member, member.name, member.portrait, plays=True)
    take_back(room, returning[0])


def leave(room: Room, actor: Member, _detail: str = "") -> None:
    """Everyone on the device goes."""
    for member in room.on_device(actor.player_id):
        let_leave(room, member)


def let_leave(room: Room, member: Member) -> None:
    if not seat_moves.give_back(room, member):
        members.show_out(room, member, Member.Standing.LEFT, Notice.Kind.LEFT)


def is_a_missed_turn(table: Table, seat: int, wanted: MoveInput) -> bool:
    """Whether the computer's move is one that the room should be told of."""
    return table.room_id is not None and not table.seated[seat].level and wanted.move != "let_go"


def play_missed_turn(table: Table, seat: int, wanted: MoveInput) -> None:
    assert table.room_id
    with changing_room(table.room_id) as room:
        if room.table is None or room.table.id != table.id:
            raise Refused(play.TOO_LATE)
        if member := room.table.seated[seat].member:
            room.tell(Notice.Kind.TIMED_OUT, member)
        play.make_due_move(room.table, seat, wanted)


def _holding_up(room: Room, actor: Member, seat_number: str) -> int:
    now = scene.of(room)
    if seat_number not in map(str, now.holding_up):
        raise Refused(_("The table is not being kept waiting by them just now."))
    if not now.may_keep_things_moving(actor):
        raise Refused(_("Only the host can do that."))
    return int(seat_number)
