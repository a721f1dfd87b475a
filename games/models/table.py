from collections.abc import Callable
from functools import cached_property
from uuid import UUID

from django.db import models
from django.urls import reverse
from django.utils import timezone

from games import rules
from games.models.fields import FORMAT, RulesField, new_secret
from games.models.kinds import KINDS, SOLO, Heading, Kind
from games.models.player import Player, Speed
from games.rules.events import Events

IN_CHARACTER = "rival"  # the level at which each character plays in their own way
AT_A_VENUE = "venue-"  # with its number, the level at which they play as they do there

TO_PACK = models.Q(packed=False) & ~models.Q(phase="playing")


def strategy_for(level: str, character: str) -> str:
    """A name that `bots.strategies.choose` takes. A bot in a person's seat has no character to play in."""
    if level.startswith(AT_A_VENUE):
        return f"{level}:{character}" if character else "normal"
    return (character or "normal") if level == IN_CHARACTER else level


class Table(models.Model):
    """One game, from its deal to its result. Every change goes through `games.table.locking`."""

    class Phase(models.TextChoices):
        PLAYING = "playing"
        OVER = "over"
        STOPPED = "stopped"  # by the host, so it has no result

    id = models.CharField(primary_key=True, max_length=24, default=new_secret)
    format = models.PositiveSmallIntegerField(default=FORMAT)
    kind = models.CharField(max_length=12, default=SOLO.key)  # see `games.models.kinds`
    subject = models.CharField(max_length=40, blank=True, default="")  # which one of that kind, such as a deal's number
    practice = models.BooleanField(default=False)
    room = models.ForeignKey("Room", models.CASCADE, null=True, related_name="tables")
    game = models.CharField(max_length=12)
    options: "RulesField[rules.Options]" = RulesField(rules.Options)
    rules_name = models.TextField(blank=True, default="")  # if they are a set that someone has named
    seed = models.CharField(max_length=24, default=new_secret)  # for the bots' choices
    deal: "RulesField[rules.State]" = RulesField(rules.State)
    state: "RulesField[rules.State]" = RulesField(rules.State)
    phase = models.CharField(max_length=8, choices=Phase, default=Phase.PLAYING)
    move_count = models.PositiveIntegerField(default=0)
    version = models.PositiveIntegerField(default=0)  # counts every change, so screens can tell they missed one
    created_at = models.DateTimeField(default=timezone.now)
    active_at = models.DateTimeField(default=timezone.now)  # the latest move
    unread = models.BooleanField(default=False)  # it is over, and `games.table.after_game` has still to read it
    packed = models.BooleanField(default=False, db_default=False)  # `games.table.packing` has dealt with it

    # See `games.table.pacing`.
    speed = models.CharField(max_length=6, choices=Speed, default=Speed.NORMAL)
    timer = models.PositiveSmallIntegerField(default=0)  # seconds for each decision; 0 waits for ever
    paused = models.BooleanField(default=False)  # none of its room's players is here
    asked_at = models.DateTimeField(default=timezone.now)  # when the open decision opened
    reached_at = models.DateTimeField(default=timezone.now)  # when a phone was last known to reach a timed table
    due_at = models.DateTimeField(null=True)  # when the computer should next move
    wake_at = models.DateTimeField(null=True)  # when screens must be told that a wait has grown long

    # For a deal that others play too. Until then the other hands stay hidden, and after it the game is only practice.
    secret_until = models.DateTimeField(null=True)

    # While it is being changed.
    as_read: dict[str, object]
    new_moves: list["SavedMove"]
    also_to_save: list[Callable[[], object]]  # other rows, which must go in the same transaction

    class Meta:
        indexes = [
            models.Index(fields=["due_at"], name="tables_due", condition=models.Q(due_at__isnull=False)),
            models.Index(fields=["wake_at"], name="tables_waking", condition=models.Q(wake_at__isnull=False)),
            models.Index(fields=["active_at"], name="tables_unread", condition=models.Q(unread=True)),
            models.Index(fields=["active_at"], name="tables_to_pack", condition=TO_PACK),
            models.Index(fields=["created_at", "phase"], name="tables_by_day"),
        ]

    def __str__(self) -> str:
        return self.id

    def get_absolute_url(self) -> str:
        return reverse("table", args=[self.id])

    @cached_property
    def seated(self) -> list["Seat"]:
        return list(self.seats.all())

    @property
    def is_secret(self) -> bool:
        return self.secret_until is not None and timezone.now() < self.secret_until

    @property
    def is_open_book(self) -> bool:
        """Whether every hand may be shown."""
        return self.phase == self.Phase.OVER and not self.is_secret

    @property
    def its_kind(self) -> Kind:
        return KINDS[self.kind]

    @property
    def is_unaided(self) -> bool:
        """Whether hints and the helper are off."""
        return bool(self.its_kind.no_helper) and not self.is_practice

    @property
    def strategies(self) -> list[str]:
        """By seat. A person's is empty."""
        return [seat.strategy for seat in self.seated]

    @property
    def is_practice(self) -> bool:
        ended_at = self.asked_at if self.phase == self.Phase.OVER else timezone.now()
        return self.practice or (self.secret_until is not None and ended_at >= self.secret_until)

    @property
    def heading(self) -> Heading:
        return Heading(self.game, self.kind, self.subject, self.is_practice)

    def seat_of(self, player: UUID | None) -> "Seat | None":
        return next((seat for seat in self.seated if player and seat.player_id == player), None)


class SeatQuerySet(models.QuerySet["Seat"]):
    def that_count(self) -> "SeatQuerySet":
        """At finished games for which `Table.is_practice` is false."""
        in_time = models.Q(table__secret_until=None) | models.Q(table__secret_until__gt=models.F("table__asked_at"))
        return self.filter(in_time, table__practice=False, table__phase=Table.Phase.OVER)


class Seat(models.Model):
    """A place at one table. In a room a member holds it.

    `player` is whose record it counts for. So there is none for a member who plays on someone else's device.
    """

    table = models.ForeignKey(Table, models.CASCADE, related_name="seats", db_index=False)
    number = models.PositiveSmallIntegerField()
    player = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="seats")
    member = models.ForeignKey("Member", models.SET_NULL, null=True, related_name="seats")  # at a family table
    name = models.TextField()
    portrait = models.CharField(max_length=12, blank=True)  # a person's
    character = models.CharField(max_length=8, blank=True)
    level = models.CharField(max_length=8, blank=True)  # set while the computer plays this seat
    shared = models.BooleanField(default=False)  # its device plays other seats too, or has done, so it has a curtain
    learning = models.BooleanField(default=False)  # it is this player's first game of the kind
    helper = models.BooleanField(default=False)
    aided = models.BooleanField(default=False)  # it has had a hint, or the helper has been switched
    dismissed = models.BooleanField(default=False)  # from Home's list of unfinished games

    place = models.PositiveSmallIntegerField(null=True)
    won = models.BooleanField(default=False)  # came first, and not through a bot that was standing in
    tally = models.JSONField(null=True)  # lies and calls, from soon after the game is over

    objects = SeatQuerySet.as_manager()

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["table", "number"], name="one_seat_per_number"),
            models.UniqueConstraint(
                fields=["table", "member"], condition=models.Q(place=None), name="one_hand_per_member"
            ),
            models.CheckConstraint(
                condition=models.Q(character="") | models.Q(player=None, member=None), name="one_holder_per_seat"
            ),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def is_covered(self) -> bool:
        """Whether a bot is standing in for a person."""
        return bool(self.level and not self.character)

    @property
    def strategy(self) -> str:
        return strategy_for(self.level, self.character)


class SavedMove(models.Model):
    """A move of a game that has not been packed yet. Read a game's moves through `games.table.history`."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="moves", db_index=False)
    number = models.PositiveIntegerField()
    move: "RulesField[rules.Move]" = RulesField(rules.Move)
    events: "RulesField[Events]" = RulesField(Events)
    by_computer = models.BooleanField()
    made_at = models.DateTimeField(default=timezone.now)

    class Meta:
        db_table = "games_move"
        verbose_name = "move"
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["table", "number"], name="one_move_per_number")]

    def __str__(self) -> str:
        return f"move {self.number} at {self.table_id}"


class PackedMoves(models.Model):
    """All the moves of a game that has ended, in place of its SavedMoves. See `games.table.packing`."""

    table = models.OneToOneField(Table, models.CASCADE, primary_key=True, related_name="packed_moves")
    movers = models.PositiveSmallIntegerField()  # a bit for each seat in which a person made a move
    data = models.BinaryField()

    def __str__(self) -> str:
        return f"the moves at {self.table_id}"


class Discard(models.Model):
    """A deleted game that has still to be erased. See `games.table.discarding`."""

    table = models.OneToOneField(Table, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return self.table_id
