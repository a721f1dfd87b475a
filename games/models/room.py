import secrets
from datetime import datetime
from functools import cached_property
from uuid import UUID

from django.db import models
from django.urls import reverse
from django.utils import timezone
from msgspec import Struct

from games import rules
from games.models.fields import FORMAT, RulesField, new_secret
from games.models.player import Player, Speed
from games.models.quiz import Quiz
from games.models.table import Seat, Table


def new_invite_key() -> str:
    return secrets.token_hex(6)


class Reaction(Struct, frozen=True):
    member: int
    key: str
    at: datetime


class Room(models.Model):
    """What players call their table: the people who gather, and the games that they play there in turn.

    Every change goes through `games.room.locking`.
    """

    id = models.CharField(primary_key=True, max_length=24, default=new_secret)
    # The ID in /table/ID/ of its latest game. In the lobby, it is the one that the next game will have.
    address = models.CharField(max_length=24, unique=True, default=new_secret)
    code = models.CharField(max_length=4, blank=True)
    invite_key = models.CharField(max_length=12, unique=True, default=new_invite_key)
    tv_pass = models.CharField(max_length=24, default=new_secret)  # in the cookie of each TV that was let in
    # The address at which the invitation was last replaced. It may have been shared too, so it no longer invites.
    closed_address = models.CharField(max_length=24, blank=True, default="")
    host = models.ForeignKey("Member", models.SET_NULL, null=True, related_name="+")
    language = models.CharField(max_length=12, blank=True)  # the host's, which a TV starts in
    locked = models.BooleanField(default=False)
    reaction: "RulesField[Reaction | None]" = RulesField(Reaction, null=True)  # the latest
    quiz: "RulesField[Quiz | None]" = RulesField(Quiz, null=True)  # the latest

    format = models.PositiveSmallIntegerField(default=FORMAT)
    game = models.CharField(max_length=12)
    options: "RulesField[rules.Options]" = RulesField(rules.Options)
    rules_name = models.TextField(blank=True, default="")  # if they are a set that someone has named
    size = models.PositiveSmallIntegerField(default=4)
    bot_level = models.CharField(max_length=8, default="normal")
    speed = models.CharField(max_length=6, choices=Speed, default=Speed.NORMAL)
    timer = models.PositiveSmallIntegerField(default=0)

    version = models.PositiveIntegerField(default=0)
    waiting_since = models.DateTimeField(null=True)  # for the host to deal or to answer a request
    wake_at = models.DateTimeField(null=True)  # when the passing of time next changes something
    created_at = models.DateTimeField(default=timezone.now)
    active_at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [models.Index(fields=["wake_at"], name="rooms_waking", condition=models.Q(wake_at__isnull=False))]

    def __str__(self) -> str:
        return self.id

    def get_absolute_url(self) -> str:
        return reverse("table", args=[self.address])

    @cached_property
    def table(self) -> Table | None:
        """The game at its address. There is none in the lobby."""
        return Table.objects.filter(id=self.address).first()

    @property
    def table_in_play(self) -> Table | None:
        return self.table if self.table and self.table.phase == Table.Phase.PLAYING else None

    @property
    def current_quiz(self) -> Quiz | None:
        return self.quiz if self.quiz and self.quiz.address == self.address else None

    @cached_property
    def everyone(self) -> list["Member"]:
        """In the order that they first came, with those who have left."""
        return list(self.members.all())

    @property
    def players(self) -> list["Member"]:
        return [member for member in self.everyone if member.is_player]

    def member(self, member_id: int | None) -> "Member":
        return next(member for member in self.everyone if member.id == member_id)

    def member_of(self, player: UUID | None) -> "Member | None":
        """The device's owner."""
        return next((one for one in self.everyone if player and one.player_id == player and not one.added), None)

    def on_device(self, player: UUID | None) -> list["Member"]:
        """Those who are in the room and use this device."""
        return [member for member in self.everyone if player and member.player_id == player and member.is_in]

    def speaker_for(self, player: UUID | None) -> "Member | None":
        """A device has one voice in the room, and speaks as the host if it has them."""
        return min(self.on_device(player), key=lambda one: (not one.plays, one.id != self.host_id), default=None)

    def seat_in_play(self, member: "Member") -> Seat | None:
        seats = self.table_in_play.seated if self.table_in_play else []
        return next((seat for seat in seats if member.id and seat.member_id == member.id), None)

    def tell(self, kind: str, member: "Member", other: "Member | None" = None, character: str = "") -> None:
        play = self.table.state.plays if self.table else 0
        self.notices.create(address=self.address, play=play, kind=kind, member=member, other=other, character=character)


class Member(models.Model):
    """One person in a room. The row outlives their leaving, so that their wins are there if they return."""

    class Standing(models.TextChoices):
        IN = "in"
        LEFT = "left"
        REMOVED = "removed"

    room = models.ForeignKey(Room, models.CASCADE, related_name="members")
    player = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="memberships")  # their device
    added = models.BooleanField(default=False)  # so the device is someone else's, and keeps no record of them
    name = models.TextField(blank=True)  # empty once they have deleted their data
    portrait = models.CharField(max_length=12, blank=True)  # empty if there were none left
    standing = models.CharField(max_length=8, choices=Standing, default=Standing.IN)
    plays = models.BooleanField(default=True)  # or only watches
    plays_since = models.DateTimeField(null=True)  # none, if since before this was kept
    position = models.PositiveIntegerField(default=0)  # in the order round the table
    ready = models.BooleanField(default=False)
    here_until = models.DateTimeField(null=True)  # empty means away
    away_since = models.DateTimeField(default=timezone.now)
    dismissed = models.BooleanField(default=False)  # from Home, until they come back or the room deals

    # After a move to another browser that they were not there to agree to. See `games.room.seat_moves`.
    moved_from = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    moved_at = models.DateTimeField(null=True)
    was_added = models.BooleanField(default=False)  # on that device
    on_trust = models.BooleanField(default=False)  # only one guest vouched for the new browser

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(
                fields=["room", "player"], condition=models.Q(added=False), name="one_owner_per_device"
            )
        ]
        indexes = [
            models.Index(fields=["here_until"], name="members_here", condition=models.Q(here_until__isnull=False))
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def is_in(self) -> bool:
        return self.standing == self.Standing.IN

    @property
    def is_player(self) -> bool:
        return self.is_in and self.plays


class Request(models.Model):
    """Something that a browser has asked of a room. Asking lets nobody in."""

    class Kind(models.TextChoices):
        PLAY = "play"  # in `seat` while its game lasts, and otherwise in the next game
        RETURN = "return"  # as `member`, from another browser
        TV = "tv"

    class Status(models.TextChoices):
        OPEN = "open"
        AGREED = "agreed"  # still open, and `member` has said that it is them
        REFUSED = "refused"
        QUEUED = "queued"  # the old browser's, to have its seat back when this game ends. Nobody can refuse it.
        APPROVED = "approved"  # kept only for a TV, which has no member
        REPLACED = "replaced"  # this browser's seat has moved to another

    room = models.ForeignKey(Room, models.CASCADE, related_name="requests")
    player = models.ForeignKey(Player, models.CASCADE, related_name="requests")
    kind = models.CharField(max_length=8, choices=Kind)
    status = models.CharField(max_length=8, choices=Status, default=Status.OPEN)
    name = models.TextField(blank=True)
    added = models.BooleanField(default=False)  # it is for someone who is to share this device
    portrait = models.CharField(max_length=12, blank=True)  # theirs
    word = models.CharField(max_length=12, blank=True)  # shown at both ends, to tell rival requests apart
    seat = models.ForeignKey(Seat, models.SET_NULL, null=True, related_name="+")
    member = models.ForeignKey(Member, models.CASCADE, null=True, related_name="+")
    backer = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+")  # said yes, but needs a second

    UNANSWERED = (Status.OPEN, Status.AGREED)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["room", "player"], name="one_request_per_player")]

    def __str__(self) -> str:
        return f"a request at {self.room_id}"


class Notice(models.Model):
    """Something that the whole room is told. `games.text.notices` has the words."""

    class Kind(models.TextChoices):
        COVERED = "covered"
        BACK = "back"
        LEFT = "left"
        REMOVED = "removed"
        RESTORED = "restored"
        TWO_SEATS = "two_seats"
        PLAYS_NEXT = "plays_next"
        MOVED = "moved"
        SHARES = "shares"  # the device of `other`
        BACKED = "backed"  # a request for the cards of `other`
        NEW_LINK = "new_link"
        TOOK_SEAT = "took_seat"  # of `other`, or of `character`
        TIMED_OUT = "timed_out"
        HOSTS = "hosts"
        STOPPED = "stopped"

    room = models.ForeignKey(Room, models.CASCADE, related_name="notices", db_index=False)
    address = models.CharField(max_length=24)
    play = models.PositiveIntegerField()
    kind = models.CharField(max_length=12)  # one of these, or one that a higher app has given words to
    member = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+")
    other = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+")
    character = models.CharField(max_length=8, blank=True)

    class Meta:
        ordering = ["id"]
        indexes = [models.Index(fields=["room", "address"], name="notices_by_game")]

    def __str__(self) -> str:
        return self.kind


class Code(models.Model):
    """Four letters that have been given out. The row outlives its room, so that they are not soon given again."""

    letters = models.CharField(primary_key=True, max_length=4)
    room = models.OneToOneField(Room, models.SET_NULL, null=True, related_name="+")
    issued_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.letters
