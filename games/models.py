import secrets
import uuid
from functools import cached_property

from django.db import models
from django.urls import reverse
from django.utils import timezone

from games import rules
from games.rules.events import Events
from games.stored import RulesField

FORMAT = 1


def new_secret() -> str:
    return secrets.token_hex(12)


class Speed(models.TextChoices):
    SLOW = "slow"
    NORMAL = "normal"
    FAST = "fast"


class Player(models.Model):
    """One browser. Its session holds the id, which is never shown."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    speed = models.CharField(max_length=6, choices=Speed, default=Speed.NORMAL)
    last_setup = models.JSONField(default=dict)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return "a player"


class Table(models.Model):
    """One game. Every change goes through `games.changes.changing`."""

    class Phase(models.TextChoices):
        PLAYING = "playing"
        OVER = "over"

    id = models.CharField(primary_key=True, max_length=24, default=new_secret)
    format = models.PositiveSmallIntegerField(default=FORMAT)
    game = models.CharField(max_length=12)
    options: "RulesField[rules.Options]" = RulesField(rules.Options)
    phase = models.CharField(max_length=8, choices=Phase)
    speed = models.CharField(max_length=6, choices=Speed, default=Speed.NORMAL)
    seed = models.CharField(max_length=24, default=new_secret)  # the bots' dice
    deal: "RulesField[rules.State | None]" = RulesField(rules.State, null=True)
    state: "RulesField[rules.State | None]" = RulesField(rules.State, null=True)
    version = models.PositiveIntegerField(default=0)  # counts every change, so screens can tell they missed one
    move_count = models.PositiveIntegerField(default=0)
    asked_at = models.DateTimeField(default=timezone.now)  # when the open decision opened
    due_at = models.DateTimeField(null=True)  # when the computer should next move
    created_at = models.DateTimeField(default=timezone.now)
    active_at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [models.Index(fields=["due_at"], name="tables_due", condition=models.Q(due_at__isnull=False))]

    def __str__(self) -> str:
        return self.id

    def get_absolute_url(self) -> str:
        return reverse("table", args=[self.id])

    @cached_property
    def seated(self) -> list["Seat"]:
        return list(self.seats.all())

    def seat_of(self, player: uuid.UUID | None) -> "Seat | None":
        return next((seat for seat in self.seated if player and seat.player_id == player), None)


class Seat(models.Model):
    table = models.ForeignKey(Table, models.CASCADE, related_name="seats")
    number = models.PositiveSmallIntegerField()
    player = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="seats")
    name = models.TextField()
    character = models.CharField(max_length=8, blank=True)
    level = models.CharField(max_length=8, blank=True)  # set while the computer plays this seat

    class Meta:
        ordering = ["number"]

    def __str__(self) -> str:
        return self.name


class Move(models.Model):
    table = models.ForeignKey(Table, models.CASCADE, related_name="moves", db_index=False)
    number = models.PositiveIntegerField()
    move: "RulesField[rules.Move]" = RulesField(rules.Move)
    events: "RulesField[Events]" = RulesField(Events)
    by_computer = models.BooleanField()
    made_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["table", "number"], name="one_move_per_number")]

    def __str__(self) -> str:
        return f"move {self.number} at {self.table_id}"
