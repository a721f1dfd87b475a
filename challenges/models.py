from functools import cached_property
from uuid import UUID

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from circles.models import Circle
from daily import scores
from games import rules
from games.models import Player, Table
from games.models.fields import FORMAT, RulesField, new_secret
from games.screens.faces import Face


class Challenge(models.Model):
    """One deal, with all that is needed to deal it again. It outlives its sender's data while others have results."""

    key = models.CharField(primary_key=True, max_length=24, default=new_secret)
    player = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="challenges")  # who sent it
    sent_to = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")  # if it was sent back
    answers = models.ForeignKey("Entry", models.SET_NULL, null=True, related_name="+")  # their game in the last one
    format = models.PositiveSmallIntegerField(default=FORMAT)
    cards: "RulesField[rules.State]" = RulesField(rules.State)
    seed = models.CharField(max_length=24)
    seats = models.JSONField()  # a [character, level] for each. The person's has no level.
    withdrawn = models.BooleanField(default=False)
    circles = models.ManyToManyField(Circle, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"A challenge of {self.created_at:%Y-%m-%d}"

    def get_absolute_url(self) -> str:
        return reverse("challenge", args=[self.key])

    @property
    def results_url(self) -> str:
        return reverse("challenge_results", args=[self.key])

    @property
    def seat(self) -> int:
        return next(number for number, (_character, level) in enumerate(self.seats) if not level)

    @cached_property
    def senders(self) -> "Entry | None":
        """The game to beat."""
        return self.entries.with_names().filter(is_senders=True).first()

    @property
    def is_open(self) -> bool:
        """Whether its link deals. One that is sent back does so once its sender has finished."""
        return not self.withdrawn and self.senders is not None and self.senders.score is not None

    def entry_of(self, player: UUID | None) -> "Entry | None":
        return self.entries.with_names().filter(player=player).first() if player else None


class EntryQuerySet(models.QuerySet["Entry"]):
    def with_names(self) -> "EntryQuerySet":
        return self.annotate(name_hidden=models.F("player__nickname__hidden"))

    def scored(self) -> "EntryQuerySet":
        return self.filter(score__isnull=False)


class Entry(models.Model):
    """One person's first try at a challenge. Practice is only a table."""

    challenge = models.ForeignKey(Challenge, models.CASCADE, related_name="entries", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="entries", db_index=False)
    table = models.ForeignKey(Table, models.CASCADE, related_name="+")
    is_senders = models.BooleanField(default=False)
    name = models.TextField(blank=True)
    portrait = models.CharField(max_length=12)
    hidden = models.BooleanField(default=False)  # the name, by the sender
    score = models.PositiveIntegerField(null=True)  # see `daily.scores`
    aided = models.BooleanField(default=False)
    bots = models.CharField(max_length=12, blank=True)  # see `bots.fingerprint`. Empty is like no other.
    told = models.BooleanField(default=False)  # the sender has heard how it went

    objects = EntryQuerySet.as_manager()
    name_hidden: bool | None  # by an admin: see `with_names`

    class Meta:
        verbose_name_plural = "entries"
        constraints = [
            models.UniqueConstraint(fields=["player", "challenge"], name="one_first_try_a_challenge"),
            models.UniqueConstraint(fields=["challenge"], condition=models.Q(is_senders=True), name="one_sender"),
        ]
        indexes = [
            models.Index(fields=["challenge", "bots", "score"], name="challenge_results"),
            models.Index(fields=["challenge"], condition=models.Q(told=False, score__isnull=False), name="untold"),
        ]

    def __str__(self) -> str:
        return f"Entry {self.pk}"

    @property
    def is_open(self) -> bool:
        return self.score is None and self.table.phase == Table.Phase.PLAYING

    @property
    def has_finished(self) -> bool:
        """Only then may they see anyone else's game."""
        return self.score is not None

    @property
    def shown_name(self) -> str:
        return "" if self.hidden or self.name_hidden else self.name

    @property
    def face(self) -> Face:
        return Face(self.shown_name or (_("Your friend") if self.is_senders else _("A player")), portrait=self.portrait)

    @property
    def result(self) -> str:
        said = "" if self.score is None else scores.in_words(self.score)
        return _("%(result)s (with help)") % {"result": said} if self.aided else said

    def is_like(self, other: "Entry") -> bool:
        return bool(self.bots) and self.bots == other.bots
