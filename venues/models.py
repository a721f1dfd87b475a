from django.db import models

from games.models import Player, Seat


class Progress(models.Model):
    """How far along the road a player is. It names no table, so it outlives the games that earned it."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="+")
    won = models.PositiveSmallIntegerField(default=0)  # how many venues, as they open in turn

    def __str__(self) -> str:
        return f"{self.won} won"


class Note(models.Model):
    """How often one gesture came with a lie, in one person's finished game. It follows its seat to any account."""

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="+", db_index=False)
    level = models.CharField(max_length=8)  # which names the venue
    character = models.CharField(max_length=8)
    gesture = models.CharField(max_length=12, blank=True)  # empty for the plays that had none
    times = models.PositiveIntegerField()
    lies = models.PositiveIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["seat", "character", "gesture"], name="one_note_per_gesture")]

    def __str__(self) -> str:
        return f"{self.lies} of {self.times}"
