"""What only the host may do. Each function takes a room that is being changed, and the member who asks."""

from django.utils import timezone
from django.utils.translation import gettext as _

from games import rules
from games.models import Member, Notice, Request, Room
from games.models.fields import new_secret
from games.models.room import new_invite_key
from games.room import codes, members, patience, requests, scene, seat_moves
from games.room.snapshot import of_room
from games.rules import Refused
from games.table import pacing, preferences
from games.text import names
from games.text.characters import as_offered, levels_for, nearest_level


def must_host(room: Room, actor: Member) -> None:
    if not scene.of(room).is_host(actor):
        raise Refused(_("Only the host can do that."))


def must_host_lobby(room: Room, actor: Member) -> None:
    must_host(room, actor)
    if room.table:
        raise Refused(_("The game has already started."))


def set_game(room: Room, actor: Member, game: str, options: rules.Options, rules_name: str = "") -> None:
    """Open seats that the new deal has no cards for are taken away, but never a person's."""
    must_host_lobby(room, actor)
    sizes = rules.seat_counts(game, options)
    size = max(len(of_room(room).line_up), sizes[0], min(room.size, sizes[-1]))
    rules.check_seats(game, size, options)
    room.game, room.options, room.size, room.rules_name = game, options, size, rules_name
    room.bot_level = nearest_level(room.bot_level, game)


def set_size(room: Room, actor: Member, size: str) -> None:
    must_host_lobby(room, actor)
    if size not in map(str, range(100)):
        raise Refused(_("The game cannot have that many seats."))
    rules.check_seats(room.game, int(size), room.options)
    if int(size) < (people := len(of_room(room).line_up)):
        raise Refused(_("%(people)s people are already seated. Remove someone first.") % {"people": people})
    room.size = int(size)
    requests.seat_those_waiting(room)


def set_level(room: Room, actor: Member, level: str) -> None:
    must_host_lobby(room, actor)
    if as_offered(level) not in levels_for(room.game):
        raise Refused(_("There is no such level."))
    if level != as_offered(room.bot_level):  # or With tells, pressed again, would go back to the first venue
        room.bot_level = level


def set_venue(room: Room, actor: Member, level: str) -> None:
    set_level(room, actor, level)
    room.bot_level = level


def move_up(room: Room, actor: Member, member_id: str) -> None:
    must_host_lobby(room, actor)
    order = sorted(room.players, key=lambda member: member.position)
    at = order.index(members.among(order, member_id))
    order.insert(max(at - 1, 0), order.pop(at))
    for position, member in enumerate(order):
        member.position = position
        member.save(update_fields=["position"])


def set_lock(room: Room, actor: Member, lock: str) -> None:
    must_host(room, actor)
    room.locked = lock == "on"


def replace_invitation(room: Room, actor: Member, old_key: str) -> None:
    """Everyone at the table stays. Every other way in is closed, TVs included, as they show the new one."""
    must_host(room, actor)
    if old_key != room.invite_key:
        raise Refused(_("The link and code have already been replaced."))
    room.invite_key, room.tv_pass, room.closed_address = new_invite_key(), new_secret(), room.address
    codes.issue(room)
    room.requests.filter(kind=Request.Kind.TV).delete()
    members.turn_down(room)
    room.tell(Notice.Kind.NEW_LINK, actor)


def set_timer(room: Room, actor: Member, seconds: str) -> None:
    must_host(room, actor)
    if seconds not in map(str, pacing.TIMERS):
        raise Refused(_("There is no such timer."))
    room.timer = int(seconds)


def set_speed(room: Room, actor: Member, speed: str) -> None:
    must_host(room, actor)
    assert actor.player_id
    room.speed = preferences.remember_speed(actor.player_id, speed)


def hand_over(room: Room, actor: Member, member_id: str) -> None:
    if actor.id != room.host_id:
        raise Refused(_("Only the host can do that."))
    if patience.can_be_moved_back(actor):
        raise Refused(_("Your old browser can still take this seat back, so the role cannot be handed on yet."))
    room.host = members.among(room.players, member_id)
    room.tell(Notice.Kind.HOSTS, room.host)


def remove(room: Room, actor: Member, member_id: str) -> None:
    """A device's owner takes everyone on it with them."""
    must_host(room, actor)
    member = members.among((member for member in room.everyone if member.is_in), member_id)
    going = [member] if member.added else room.on_device(member.player_id)
    if actor in going:
        raise Refused(_("To go yourself, use Leave the table."))
    if room.host in going:
        refusal = _("%(name)s is the host, and you are only standing in for them.")
        raise Refused(refusal % {"name": names.in_sentence(room.member(room.host_id).name)})
    for one in going:
        if one is member or not seat_moves.give_back(room, one):
            members.show_out(room, one, Member.Standing.REMOVED, Notice.Kind.REMOVED)


def undo_removal(room: Room, actor: Member, member_id: str) -> None:
    """A bot keeps any seat of theirs until they take it back."""
    must_host(room, actor)
    removed = [member for member in room.everyone if member.standing == Member.Standing.REMOVED]
    named = members.among(removed, member_id)
    owner = room.member_of(named.player_id)
    for member in [one for one in removed if one.player_id == named.player_id] if owner in removed else [named]:
        member.name = members.name_apart(room, member.name, member)
        member.standing, member.away_since = Member.Standing.IN, timezone.now()
        member.save()
        if seat := room.seat_in_play(member):
            members.turn_down(room, seat=seat)
        room.tell(Notice.Kind.RESTORED, member)
