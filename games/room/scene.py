"""All that is at one /table/ID/ address at one moment, and so who may do what there.

The screens that offer a button and the actions that carry it out both ask here, so they cannot disagree.
"""

from collections import Counter
from collections.abc import Hashable
from typing import Any, Literal, NamedTuple
from uuid import UUID

from django.utils.functional import cached_property
from msgspec import Struct

from games import rules
from games.models import Member, Request, Room, Table
from games.models.quiz import Quiz
from games.room.snapshot import MemberSnapshot, RequestSnapshot, RoomSnapshot, of_room
from games.table import rows
from games.table.snapshot import TableSnapshot, of_table
from games.text.venues import BY_LEVEL, Venue

Someone = Member | MemberSnapshot


class Viewer(NamedTuple):
    """Whom a screen is drawn for. The TV is nobody, a watcher has no seat, and a solo player is no member."""

    member: MemberSnapshot | None = None
    seat: int | None = None
    shared_seats: tuple[int, ...] = ()  # of a device with a curtain. It is then drawn for no seat.

    @property
    def seats(self) -> tuple[int, ...]:
        return self.shared_seats if self.seat is None else (self.seat,)


class Scene(Struct, frozen=True, dict=True):
    """A lobby has no table, and a solo game has no room."""

    address: str
    table: TableSnapshot | None
    room: RoomSnapshot | None

    @property
    def version(self) -> int:
        return (self.table.version if self.table else 0) + (self.room.version if self.room else 0)

    @property
    def has_moved_on(self) -> bool:
        return self.room is not None and self.room.address != self.address

    @property
    def in_play(self) -> TableSnapshot | None:
        return self.table if self.table and self.table.in_play else None

    @property
    def quiz(self) -> Quiz | None:
        """It can be announced a moment before the end of its game is."""
        is_over = self.table is not None and self.table.phase == Table.Phase.OVER
        return self.room.quiz if self.room and is_over and not self.has_moved_on else None

    def merged(self, changed: "Scene") -> "Scene":
        """Announcements can cross on their way, so each half is taken only if it is newer. With neither, it is itself.

        A room's sockets get the same object, and so share what is drawn from it.
        """
        table, room = changed.table, changed.room
        if not table or table.id != self.address or (self.table and table.version <= self.table.version):
            table = self.table
        if not room or (self.room and room.version <= self.room.version):
            room = self.room
        if table is self.table and room is self.room:
            return self
        key = self.address, table and table.version, room and room.version
        return changed._merged.get(key) or changed._merged.setdefault(key, Scene(self.address, table, room))

    @cached_property
    def _merged(self) -> dict[Hashable, "Scene"]:
        return {}

    @cached_property
    def drawn(self) -> dict[Any, Any]:
        """For screens to share what they have drawn from it."""
        return {}

    @cached_property
    def public_view(self) -> rules.SeatView:
        assert self.table
        return rules.view(self.table.state, None)

    def follows_a_move_from(self, before: "Scene") -> bool:
        has_moved = self.table and before.table and self.table.move_count > before.table.move_count
        return bool(has_moved) and self.version == before.version + 1

    def admits(self, player: UUID | None) -> bool:
        """A finished game stays open to whoever played it, even once they are out of the room."""
        if self.room and self.room.admits(player):
            return True
        if self.room and self.room.moved_from(player):
            return False  # so that it is sent to the door, which tells it and offers the seat back
        if self.table is None or not self.seats_held(player):
            return False
        return self.room is None or self.table.phase == Table.Phase.OVER

    @property
    def venue(self) -> Venue | None:
        levels = [seat.level for seat in self.table.seats] if self.table else [self.room.bot_level] if self.room else []
        return next((BY_LEVEL[level] for level in levels if level in BY_LEVEL), None)

    def viewer(self, player: UUID | None) -> Viewer:
        """The one place where a device becomes a person."""
        member, seats = self.room.speaker_for(player) if self.room else None, self.seats_of(player)
        if len(seats) > 1 or (seats and self.in_play and self.in_play.seats[seats[0]].shared):
            return Viewer(member, None, seats)
        return Viewer(member, seats[0] if seats else None)

    def seats_of(self, player: UUID | None) -> tuple[int, ...]:
        """Those that this device plays. A finished game is read from those that it played."""
        if self.room and (table := self.in_play):
            people = [member.id for member in self.room.on_device(player)]
            return tuple([number for number, seat in enumerate(table.seats) if seat.member in people])
        return self.seats_held(player)

    def seats_held(self, player: UUID | None) -> tuple[int, ...]:
        """With those of this device's people who have left. Its owner's is first."""
        if not (table := self.table):
            return ()
        people = [member.id for member in self.room.members if player and member.player == player] if self.room else []
        own = table.seat_of(player)
        added = (number for number, seat in enumerate(table.seats) if seat.member in people and not seat.player)
        return (*added,) if own is None else (own, *added)

    @property
    def invites(self) -> bool:
        """Whether this address leads a newcomer to the door. People share it as often as the invite link."""
        is_current = self.room is not None and not self.has_moved_on and (self.table is None or self.table.in_play)
        return is_current and self.room is not None and self.address != self.room.closed_address

    def is_away(self, seat: int) -> bool:
        member = self.table and self.room and self.room.member(self.table.seats[seat].member)
        return bool(member and member.away and not self.has_moved_on)

    @cached_property
    def wins(self) -> Counter[int | str]:
        """The room's score, by member or character."""
        if self.room is None or self.has_moved_on:
            return Counter()
        wins = Counter(dict(self.room.earlier_wins))
        wins.update(seat.member or seat.character for seat in (self.table.seats if self.table else ()) if seat.won)
        return wins

    @cached_property
    def holding_up(self) -> tuple[int, ...]:
        """The people's seats that the game is waiting for, if they are away or it has waited long enough."""
        if not (table := self.in_play):
            return ()
        people = (seat for seat in rules.awaited(table.state) if not table.seats[seat].level)
        return tuple(seat for seat in people if table.stalled or self.is_away(seat))

    @cached_property
    def free_seats(self) -> tuple[int, ...]:
        """Those that a latecomer can ask for: a character's, or that of a person who has gone for good."""
        if not (self.room and (table := self.in_play)):
            return ()
        staying = {member.id for member in self.room.players}
        seats = (number for number, seat in enumerate(table.seats) if seat.member not in staying)
        return tuple(number for number in seats if number not in table.state.out)

    @cached_property
    def why_others_may_act(self) -> Literal["", "away", "slow"]:
        """Why every player, and not only the host, may do what keeps play moving."""
        if not (self.room and (host := self.room.acting_host)):
            return ""
        if host.away:
            return "away"
        if self.room.host_is_overdue:
            return "slow"
        if not (table := self.in_play):
            return ""
        seat = table.seat_held_by(host.id)
        distracted = seat is not None and (seat in self.holding_up or table.seats[seat].is_covered)
        return "slow" if distracted or (self.holding_up and table.long_stalled) else ""

    def is_host(self, member: Someone | None) -> bool:
        """Whether they may remove people, lock the room and change its rules."""
        if not (self.room and (host := self.room.acting_host)) or self.has_moved_on:
            return False
        return member is not None and member.id == host.id and not (host.on_trust and self.room.host_must_wait)

    def may_keep_things_moving(self, member: Someone | None) -> bool:
        """Whether they may start, deal, answer for a stalled seat or cover it, and approve requests."""
        if not (self.room and member and member.is_player) or self.has_moved_on:
            return False
        return self.room.member(member.id) == self.room.acting_host or bool(self.why_others_may_act)

    def deciders(self, request: RequestSnapshot) -> list[MemberSnapshot]:
        """Who may approve it. Nobody approves the moving of their own seat while someone else is here to."""
        assert self.room
        holder = self.room.member(request.member)
        is_hosts_seat = holder is not None and holder == self.room.acting_host
        beside_holder = self.room.on_device(holder.player) if holder else ()
        others = [
            member
            for member in self.room.players
            if member != holder and (is_hosts_seat or request.backer or self.may_keep_things_moving(member))
            if member not in beside_holder or member == self.room.acting_host
        ]
        return others if holder is None or any(not member.away for member in others) else [*others, holder]

    def may_decide(self, request: RequestSnapshot, player: UUID | None) -> bool:
        return any(member.player == player for member in self.deciders(request))

    def must_agree(self, request: RequestSnapshot) -> MemberSnapshot | None:
        """A person's seat moves to another browser only when they are away or have agreed."""
        assert self.room
        holder = self.room.member(request.member)
        return holder if holder and not holder.away and request.status != Request.Status.AGREED else None

    def owner_of_hand(self, request: RequestSnapshot) -> MemberSnapshot | None:
        """The person whose cards it would hand over without their word, if they could yet come back to them."""
        assert self.room
        if not (table := self.in_play) or request.status == Request.Status.AGREED:
            return None
        for number, seat in enumerate(table.seats):
            owner = self.room.member(seat.member)
            if owner and (owner.id == request.member or seat.id == request.seat_id) and number not in table.state.out:
                return owner if owner.player and not (owner.is_in and owner.gone_home) else None
        return None


def of(room: Room) -> Scene:
    return Scene(room.address, of_table(room.table) if room.table else None, of_room(room))


def load(address: str) -> Scene | None:
    table = rows.table(address)
    if table and table.room_id is None:
        return Scene(address, of_table(table), None)
    room = (Room.objects.filter(id=table.room_id) if table else Room.objects.filter(address=address)).first()
    if room is None:
        return None
    if table and room.address == address:
        room.table = table
    return Scene(address, of_table(table) if table else None, of_room(room))
