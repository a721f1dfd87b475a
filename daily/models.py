from datetime import datetime

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from daily import days
from games import rules
from games.models import FORMAT, Player, Table
from games.models.fields import RulesField


class Deal(models.Model):
    number = models.IntegerField(unique=True)
    day = models.DateField(unique=True)
    format = models.PositiveSmallIntegerField(default=FORMAT)
    cards: "RulesField[rules.State]" = RulesField(rules.State)
    seed = models.CharField(max_length=24)
    opponents = models.JSONField()  # a [character, level] for each seat after the first
    par = models.PositiveSmallIntegerField()
    predicted_win_rate = models.FloatField()
    started = models.BooleanField(default=False)  # by anyone, after which it never changes

    class Meta:
        ordering = ["-day"]

    def __str__(self) -> str:
        return _("Daily Deal #%(number)s") % {"number": self.number}

    def get_absolute_url(self) -> str:
        return reverse("deal", args=[self.number])

    @property
    def closes_at(self) -> datetime:
        return days.close_of(self.day)

    @property
    def is_closed(self) -> bool:
        return days.has_closed(self.day)


class Attempt(models.Model):
    deal = models.ForeignKey(Deal, models.PROTECT, related_name="attempts", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="attempts")
    table = models.OneToOneField(Table, models.CASCADE, related_name="+")
    counted = models.BooleanField()  # the first try; any other is practice
    started_at = models.DateTimeField(default=timezone.now)
    score = models.PositiveIntegerField(null=True)  # see `daily.scores`; practice is never scored
    finished = models.BooleanField(default=False)  # rather than scored where it stood when the deal closed
    stopped_at = models.DateTimeField(null=True)  # when a sign-in ended it early; later moves are practice
    struck = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "deal"], condition=models.Q(counted=True), name="one_first_try")
        ]
        indexes = [
            models.Index(fields=["deal", "score", "finished", "counted", "struck"], name="standings"),
            models.Index(fields=["deal", "table"], condition=models.Q(counted=True, score=None), name="unscored"),
        ]

    def __str__(self) -> str:
        return f"Attempt {self.pk}"

    @property
    def is_open(self) -> bool:
        """Whether it can still be played on for a score."""
        return self.counted and not (self.stopped_at or self.deal.is_closed or self.table.phase == Table.Phase.OVER)

    @property
    def nickname(self) -> "Nickname":
        return getattr(self.player, "nickname", None) or Nickname()


class Nickname(models.Model):
    """What a player is called in the standings of every deal."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="nickname")
    name = models.TextField(blank=True)
    hidden = models.BooleanField(default=False)  # by an admin

    def __str__(self) -> str:
        return self.name

    @property
    def shown(self) -> str:
        return "" if self.hidden else self.name


class Roll(models.Model):
    """One row, for when the roll last ran."""

    ran_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Rolled at {self.ran_at}"
