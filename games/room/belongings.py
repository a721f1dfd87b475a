"""A player's place in rooms, when they sign in as someone else or delete their data."""

from uuid import UUID

from django.db.models import F, Q, TextField, Value
from django.db.models.functions import Cast, Concat

from games.models import Member, Notice, Request, Room, RuleSet, Seat, Table
from games.room import members, seat_moves
from games.room.locking import changing_room
from games.table import discarding, transactions
from games.text.names import NAMELESS


def rooms_of(player: UUID) -> list[str]:
    """In a fixed order, so that two callers lock them in the same one."""
    found = {*Member.objects.filter(player=player).values_list("room_id", flat=True)}
    found.update(Request.objects.filter(player=player).values_list("room_id", flat=True))
    found.update(Table.objects.filter(seats__player=player).exclude(room=None).values_list("room_id", flat=True))
    return sorted(found)


def merge(room_id: str, source: UUID, target: UUID) -> None:
    """Signing in gains no seat that neither of them had, and is no way to hold two hands."""
    with changing_room(room_id) as room:
        brought, own = room.member_of(source), room.member_of(target)
        if brought and own:  # a lent seat is not theirs to fold into another
            brought, own = (None if seat_moves.give_back(room, one) else one for one in (brought, own))
        room.requests.filter(player=source).delete()
        if brought and own:
            room.requests.filter(player=target).delete()
            _merge_members(room, brought, own)
        elif brought:
            brought.player_id = target
            brought.save()
        if brought and (seat := room.seat_in_play(own or brought)):
            seat.player_id = target
            seat.save()
        _merge_added(room, source, target)
        Seat.objects.filter(player=source, table__in=room.tables.all()).update(player=target)


def _merge_added(room: Room, source: UUID, target: UUID) -> None:
    """They stay on the device, unless the host has removed its owner."""
    for member in room.everyone:
        if member.player_id == source:
            member.player_id = target
            member.save()
    if (owner := room.member_of(target)) and owner.standing == Member.Standing.REMOVED:
        for member in room.on_device(target):
            members.show_out(room, member, Member.Standing.REMOVED, Notice.Kind.REMOVED)


def _merge_members(room: Room, brought: Member, own: Member) -> None:
    if (spare := room.seat_in_play(brought)) and room.seat_in_play(own):
        spare.player = spare.member = None
        spare.name = f"{NAMELESS} {spare.number + 1}"
        if members.is_still_playing(room, spare):
            members.cover(room, spare)
            room.tell(Notice.Kind.TWO_SEATS, brought)
        spare.save()
    stronger = max(own, brought, key=lambda one: (one.is_player, one.standing == Member.Standing.REMOVED, one.is_in))
    own.standing, own.plays, own.position = stronger.standing, stronger.plays, stronger.position
    own.name, own.portrait, own.here_until = stronger.name, stronger.portrait, stronger.here_until
    if seat := room.seat_in_play(own) or room.seat_in_play(brought):
        own.portrait = seat.portrait
    own.save()
    members.fold(room, brought, into=own)


@transactions.in_turn()
def forget(room_id: str, player: UUID) -> None:
    """The room's games stay for the others, with no trace of this player's name, or of those that they added."""
    with changing_room(room_id) as room:
        for lent in [member for member in room.everyone if member.player_id == player]:
            seat_moves.give_back(room, lent)
        room.requests.filter(player=player).delete()
        _forget_rule_names(room, player)
        theirs = Q(player=player)
        for member in [member for member in room.everyone if member.player_id == player]:
            if member.is_in:
                members.show_out(room, member, Member.Standing.LEFT, Notice.Kind.LEFT)
            member.player, member.standing = None, Member.Standing.LEFT
            # Someone who has also played here on a device of their own deletes their own data.
            if not (member.added and member.seats.exclude(player=None).exists()):
                member.name = ""
                theirs |= Q(member=member)
            member.save()
        for earlier in room.everyone:  # who this browser was, before it took over someone's seat
            if earlier.player_id is None and earlier.seats.filter(player=player).exists():
                earlier.name = ""
                earlier.save()
                theirs |= Q(member=earlier)
        seats = Seat.objects.filter(theirs, table__room=room)
        ended = Table.objects.filter(id__in=seats.values("table_id")).exclude(phase=Table.Phase.PLAYING)
        ended.update(version=F("version") + 1)
        seats.update(name=Concat(Value(f"{NAMELESS} "), Cast(F("number") + 1, TextField()), output_field=TextField()))
        seats.filter(player=player).update(player=None)
        if room.table:
            room.table.seated = list(room.table.seats.all())
    has_people = room.members.exclude(player=None).exists() or room.tables.filter(seats__player__isnull=False).exists()
    if not has_people and room.tables.exists():  # a lobby stays for its TV, and for whoever comes next
        past = room.tables.exclude(id=room.address)
        discarding.discard(past.values_list("id", flat=True))
        past.update(room=None)
        Room.objects.filter(id=room_id).delete()  # `room` keeps its id, as it has still to be announced


def _forget_rule_names(room: Room, player: UUID) -> None:
    """The rules stay, but their name may be the player's own. It stays only if someone else here keeps that set."""
    member = room.member_of(player)
    if not (member and member.plays):
        return
    others = RuleSet.objects.filter(player__memberships__room=room).exclude(player=player)
    kept = ["", *others.values_list("name", flat=True)]
    room.tables.exclude(rules_name__in=kept).update(rules_name="")
    for holder in (room, room.table):
        if holder and holder.rules_name not in kept:
            holder.rules_name = ""
