from django.db import models

from games.models import Seat


class Mark(models.Model):
    """What the coach made of one person's key decisions in a finished game. It follows its seat to any account."""

    seat = models.OneToOneField(Seat, models.CASCADE, primary_key=True, related_name="+")
    decisions = models.PositiveIntegerField(null=True)  # none until the coach has been through the game
    sound = models.PositiveIntegerField(default=0)

    class Meta:
        indexes = [models.Index(fields=["seat"], name="marks_waiting", condition=models.Q(decisions=None))]

    def __str__(self) -> str:
        return f"{self.sound} of {self.decisions}"
