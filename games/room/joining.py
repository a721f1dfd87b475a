"""Coming to a room: joining it, watching, or asking for what needs approval."""

from collections.abc import Iterator
from contextlib import contextmanager
from enum import Enum, auto
from uuid import UUID

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games import rules
from games.models import Member, Notice, Player, Request, Room
from games.room import codes, members, requests, scene, seat_moves, stand_ins
from games.room.locking import changing_room
from games.room.scene import Scene
from games.room.snapshot import MemberSnapshot
from games.rules import Refused

MOST_WATCHERS = 20


class Obstacle(Enum):
    REMOVED = auto()
    LOCKED = auto()
    WATCHING_ONLY = auto()  # they were let in before the lock, but not to play
    UNDER_WAY = auto()
    FULL = auto()

    def __str__(self) -> str:
        return {
            Obstacle.REMOVED: _("The host has removed you from this table."),
            Obstacle.LOCKED: _("The host has locked this table."),
            Obstacle.WATCHING_ONLY: _("The host has locked this table."),
            Obstacle.UNDER_WAY: _("This game is already under way."),
            Obstacle.FULL: _("This table is full."),
        }[self]


@transaction.atomic
def open_room(
    host: Player | None, game: str, options: rules.Options, size: int, bot_level: str, rules_name: str = ""
) -> Room:
    """With no host, as when the TV opens it, the first to join is the host."""
    created = Room.objects.create(game=game, options=options, rules_name=rules_name, size=size, bot_level=bot_level)
    with changing_room(created.id) as room:
        codes.issue(room)
        if host:
            members.let_in(room, host.id, host.name, plays=True)
    return room


def obstacle(now: Scene, player: UUID | None) -> Obstacle | None:
    """Why this player cannot simply sit down, if anything."""
    assert now.room
    member = now.room.member_of(player)
    if now.room.bars(player):
        return Obstacle.REMOVED
    if now.room.locked and not now.room.admits(player):
        return Obstacle.LOCKED
    if now.in_play:
        return Obstacle.UNDER_WAY
    if now.room.locked and not (member and member.is_player):
        return Obstacle.WATCHING_ONLY
    return Obstacle.FULL if len(now.room.line_up) >= now.room.size else None


def is_shut_out(now: Scene, player: UUID | None) -> bool:
    return obstacle(now, player) in (Obstacle.REMOVED, Obstacle.LOCKED)


def has_seat_in_play(now: Scene, player: UUID | None) -> bool:
    return bool(now.in_play and now.seats_held(player))


def seats_to_ask_for(now: Scene, player: UUID | None) -> tuple[int, ...]:
    """Nobody gets to see a second hand in one game."""
    return () if is_shut_out(now, player) or has_seat_in_play(now, player) else now.free_seats


def people_to_be(now: Scene, player: UUID | None) -> list[MemberSnapshot]:
    """A lock keeps newcomers out, but someone whose battery has died can still ask."""
    assert now.room
    member, stopped_by = now.room.member_of(player), obstacle(now, player)
    if stopped_by == Obstacle.REMOVED or has_seat_in_play(now, player) or (member and member.is_player):
        return []
    others = (other for other in now.room.players if other.player != player)
    return [other for other in others if other.away or stopped_by != Obstacle.LOCKED]


def portraits_taken(now: Scene, player: UUID | None) -> set[str]:
    assert now.room
    worn = [(None if one.added else one.player, one.portrait) for one in now.room.members if one.is_in]
    worn += [(seat.player, seat.portrait) for seat in now.in_play.seats] if now.in_play else []
    return {portrait for wearer, portrait in worn if player is None or wearer != player}


@contextmanager
def _at_the_door(room_id: str, player: Player) -> Iterator[tuple[Room, Scene]]:
    """Whatever they ask for now takes the place of what they asked for before."""
    with changing_room(room_id) as room:
        room.requests.filter(player=player).delete()
        room.active_at = timezone.now()
        now = scene.of(room)
        if obstacle(now, player.id) == Obstacle.REMOVED:
            raise Refused(str(Obstacle.REMOVED))
        yield room, now


def join(room_id: str, player: Player) -> None:
    with _at_the_door(room_id, player) as (room, now):
        member = room.member_of(player.id)
        if member and member.is_player:
            return
        if stopped_by := obstacle(now, player.id):
            raise Refused(str(stopped_by))
        members.let_in(room, player.id, player.name, plays=True)


def come_back(room_id: str, player: Player) -> None:
    """To the seat that they left, while its game lasts."""
    with _at_the_door(room_id, player) as (room, now):
        if is_shut_out(now, player.id):
            raise Refused(str(Obstacle.LOCKED))
        if not has_seat_in_play(now, player.id):
            raise Refused(_("That seat is no longer being kept for you."))
        stand_ins.come_back(room, player.id)


def move_back(room_id: str, player: Player) -> None:
    with _at_the_door(room_id, player) as (room, now):
        if not seat_moves.can_move_back(now, player.id):
            raise Refused(_("That seat is no longer being kept for you."))
        for member in seat_moves.moved_from(room, player.id):
            seat_moves.move_back(room, member)


def watch(room_id: str, player: Player) -> None:
    with _at_the_door(room_id, player) as (room, now):
        if is_shut_out(now, player.id):
            raise Refused(str(Obstacle.LOCKED))
        _let_watch(room, now, player)


def ask_to_play(room_id: str, player: Player, seat_id: str = "") -> None:
    """In that seat, or else in the next game. At an open room they watch meanwhile."""
    with _at_the_door(room_id, player) as (room, now):
        offered = [now.in_play.seats[number].id for number in seats_to_ask_for(now, player.id)] if now.in_play else []
        if seat_id and seat_id not in map(str, offered):
            raise Refused(_("That seat cannot be asked for now."))
        member = room.member_of(player.id)
        if member and member.is_player and not seat_id:
            return
        if (
            seat_id
            and member
            and room.notices.filter(address=room.address, kind=Notice.Kind.TOOK_SEAT, other=member).exists()
        ):
            raise Refused(_("You have already seen a hand in this game. Ask for a seat in the next one."))
        assert now.room
        is_deserted = not (now.room.line_up or room.locked)
        if not is_shut_out(now, player.id):
            member = _let_watch(room, now, player)
        name = member.name if member and member.is_in else player.name
        request = requests.ask(room, player.id, Request.Kind.PLAY, name=name, seat_id=int(seat_id) if seat_id else None)
        if is_deserted:
            requests.grant(room, request)
        elif member and now.may_keep_things_moving(now.room.member_of(player.id)):
            requests.approve(room, member, str(request.id))


def ask_to_return(room_id: str, player: Player, member_id: str) -> None:
    with _at_the_door(room_id, player) as (room, now):
        if member_id not in (str(member.id) for member in people_to_be(now, player.id)):
            raise Refused(_("That seat cannot be asked for now."))
        requests.ask(room, player.id, Request.Kind.RETURN, member_id=int(member_id))


def ask_for_tv(room_id: str, player: Player) -> None:
    with _at_the_door(room_id, player) as (room, _now):
        if room.locked:
            requests.ask(room, player.id, Request.Kind.TV)


def stop_asking(room_id: str, player: Player) -> None:
    with changing_room(room_id) as room:
        room.requests.filter(player=player).delete()


def _let_watch(room: Room, now: Scene, player: Player) -> Member:
    assert now.room
    watchers = [member for member in now.room.members if member.is_in and not (member.plays or member.gone_home)]
    if len(watchers) >= MOST_WATCHERS and not now.room.admits(player.id):
        raise Refused(
            _("%(most)s people are already watching, which is the most a table can have.") % {"most": MOST_WATCHERS}
        )
    return members.let_in(room, player.id, player.name, plays=False)
