"""A room at one moment, small enough to send to every consumer."""

from datetime import timedelta
from typing import Any
from uuid import UUID

from django.db.models import Count
from django.utils import timezone
from django.utils.functional import cached_property
from msgspec import Struct

from games import rules
from games.models import Member, Notice, Reaction, Request, Room, Seat
from games.models.quiz import Quiz
from games.room import patience
from games.text.characters import CHARACTERS

REACTION_LASTS = timedelta(seconds=5)
RECENT_NOTICES = 6


class MemberSnapshot(Struct, frozen=True, cache_hash=True):
    id: int
    player: UUID | None
    added: bool
    name: str
    portrait: str
    standing: str
    plays: bool
    position: int
    ready: bool
    away: bool
    gone_home: bool
    moved_from: UUID | None  # the browser that can still move the seat back
    was_added: bool
    on_trust: bool

    @property
    def is_in(self) -> bool:
        return self.standing == Member.Standing.IN

    @property
    def is_player(self) -> bool:
        return self.is_in and self.plays


class RequestSnapshot(Struct, frozen=True):
    id: int
    player: UUID
    kind: str
    status: str
    name: str
    word: str
    added: bool
    seat_id: int | None
    member: int | None
    backer: int | None

    @property
    def is_unanswered(self) -> bool:
        return self.status in Request.UNANSWERED


class NoticeSnapshot(Struct, frozen=True):
    play: int
    kind: str
    member: int | None
    other: int | None
    name: str
    other_name: str


class RoomSnapshot(Struct, frozen=True, dict=True):
    id: str
    version: int
    address: str
    code: str
    invite_key: str
    tv_pass: str
    closed_address: str
    locked: bool
    game: str
    options: rules.Options
    rules_name: str
    size: int
    bot_level: str
    speed: str
    timer: int
    members: tuple[MemberSnapshot, ...]
    requests: tuple[RequestSnapshot, ...]
    notices: tuple[NoticeSnapshot, ...]
    reaction: Reaction | None
    quiz: Quiz | None
    earlier_wins: tuple[tuple[int | str, int], ...]  # by member or character, in the games before this address
    host_id: int | None
    host_is_long_away: bool
    host_is_overdue: bool
    host_must_wait: bool  # for their powers, after a move on one guest's word

    def member(self, member_id: int | None) -> MemberSnapshot | None:
        return self._by_id.get(member_id)

    def member_of(self, player: UUID | None) -> MemberSnapshot | None:
        """The device's owner."""
        return self._by_player.get(player)

    def on_device(self, player: UUID | None) -> tuple[MemberSnapshot, ...]:
        """Those who are in the room and use this device. The first speaks for it, as in `Room.speaker_for`."""
        return self._by_device.get(player, ())

    def speaker_for(self, player: UUID | None) -> MemberSnapshot | None:
        return next(iter(self.on_device(player)), None)

    def owner_or_speaker(self, player: UUID | None) -> MemberSnapshot | None:
        """Whose device the room knows it as."""
        return min(self.on_device(player), key=lambda member: member.added, default=None)

    def moved_from(self, player: UUID | None) -> MemberSnapshot | None:
        """Whoever this browser was, until their seat was moved without their word."""
        return next((member for member in self.members if player and member.moved_from == player), None)

    def request_of(self, player: UUID | None) -> RequestSnapshot | None:
        return next((request for request in self.requests if request.player == player), None)

    def admits(self, player: UUID | None) -> bool:
        return player in self._by_device

    def bars(self, player: UUID | None) -> bool:
        """Whether the host has removed this device's owner or, if it has none here, everyone who used it."""
        owner = self.member_of(player)
        theirs = [owner] if owner else [member for member in self.members if player and member.player == player]
        return not self.admits(player) and any(member.standing == Member.Standing.REMOVED for member in theirs)

    @cached_property
    def drawn(self) -> dict[Any, Any]:
        """For screens to keep what they have drawn from it. It goes when the room changes."""
        return {}

    @cached_property
    def players(self) -> list[MemberSnapshot]:
        """In their order round the table."""
        return sorted((member for member in self.members if member.is_player), key=lambda member: member.position)

    @cached_property
    def has_unsettled_moves(self) -> bool:
        return any(member.moved_from for member in self.members)

    @cached_property
    def most_seats(self) -> int:
        return rules.seat_counts(self.game, self.options)[-1]

    @cached_property
    def line_up(self) -> list[MemberSnapshot]:
        """Who would be dealt in now."""
        return [member for member in self.players if not member.gone_home][: self.most_seats]

    @cached_property
    def seats_to_deal(self) -> int:
        """There are only so many characters, so any other open seats are left out."""
        return max(len(self.line_up), min(self.size, len(self.line_up) + len(CHARACTERS)))

    @cached_property
    def acting_host(self) -> MemberSnapshot | None:
        """The host; or while they are long away, the player here who came first."""
        here = (member for member in self.members if member.is_player and not member.away)
        return next(here, self.member(self.host_id)) if self.host_is_long_away else self.member(self.host_id)

    @cached_property
    def _by_id(self) -> dict[int | None, MemberSnapshot]:
        return {member.id: member for member in self.members}

    @cached_property
    def _by_player(self) -> dict[UUID | None, MemberSnapshot]:
        return {member.player: member for member in self.members if member.player and not member.added}

    @cached_property
    def _by_device(self) -> dict[UUID | None, tuple[MemberSnapshot, ...]]:
        found: dict[UUID | None, tuple[MemberSnapshot, ...]] = {}
        for member in sorted(self.members, key=lambda one: (not one.plays, one.id != self.host_id)):
            if member.player and member.is_in:
                found[member.player] = (*found.get(member.player, ()), member)
        return found


def of_room(room: Room) -> RoomSnapshot:
    is_fresh = room.reaction and timezone.now() - room.reaction.at < REACTION_LASTS
    trusted_at = patience.host_trusted_at(room)
    return RoomSnapshot(
        id=room.id,
        version=room.version,
        address=room.address,
        code=room.code,
        invite_key=room.invite_key,
        tv_pass=room.tv_pass,
        closed_address=room.closed_address,
        locked=room.locked,
        game=room.game,
        options=room.options,
        rules_name=room.rules_name,
        size=room.size,
        bot_level=room.bot_level,
        speed=room.speed,
        timer=room.timer,
        members=tuple(map(_of_member, room.everyone)),
        requests=tuple(map(_of_request, room.requests.all())),
        notices=notices_at(room, room.address, RECENT_NOTICES),
        reaction=room.reaction if is_fresh else None,
        quiz=room.current_quiz,
        earlier_wins=_earlier_wins(room),
        host_id=room.host_id,
        host_is_long_away=patience.has_come(patience.powers_pass_at(room)),
        host_is_overdue=patience.has_come(patience.overdue_at(room)),
        host_must_wait=trusted_at is not None and not patience.has_come(trusted_at),
    )


def notices_at(room: Room, address: str, most: int) -> tuple[NoticeSnapshot, ...]:
    """The latest, oldest first."""
    names: dict[int | None, str] = {member.id: member.name for member in room.everyone}

    def with_names(notice: Notice) -> NoticeSnapshot:
        other_name = CHARACTERS[notice.character] if notice.character else names.get(notice.other_id, "")
        name = names.get(notice.member_id, "")
        return NoticeSnapshot(notice.play, notice.kind, notice.member_id, notice.other_id, name, other_name)

    return tuple(map(with_names, room.notices.filter(address=address).order_by("-id")[:most]))[::-1]


def _earlier_wins(room: Room) -> tuple[tuple[int | str, int], ...]:
    winners = Seat.objects.filter(table__room=room, won=True).exclude(table_id=room.address).order_by()
    counted = winners.values_list("member_id", "character").annotate(wins=Count("*"))
    return tuple((member or character, wins) for member, character, wins in counted if member or character)


def _of_member(member: Member) -> MemberSnapshot:
    return MemberSnapshot(
        id=member.id,
        player=member.player_id,
        added=member.added,
        name=member.name,
        portrait=member.portrait,
        standing=member.standing,
        plays=member.plays,
        position=member.position,
        ready=member.ready,
        away=member.here_until is None,
        gone_home=patience.has_gone_home(member),
        moved_from=member.moved_from_id if patience.can_be_moved_back(member) else None,
        was_added=member.was_added,
        on_trust=patience.is_on_trust(member),
    )


def _of_request(request: Request) -> RequestSnapshot:
    return RequestSnapshot(
        id=request.id,
        player=request.player_id,
        kind=request.kind,
        status=request.status,
        name=request.name,
        word=request.word,
        added=request.added,
        seat_id=request.seat_id,
        member=request.member_id,
        backer=request.backer_id,
    )
