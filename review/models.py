from uuid import UUID

from django.db import models

from games.models import Seat


class Mark(models.Model):
    """What the coach made of one person's key decisions in a finished game. It follows its seat to any account."""

    seat = models.OneToOneField(Seat, models.CASCADE, primary_key=True, related_name="+")
    decisions = models.PositiveIntegerField()
    sound = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return f"{self.sound} of {self.decisions}"

    @classmethod
    def of(cls, player: UUID) -> models.QuerySet["Mark"]:
        """A daily try can become practice afterwards, when its player signs in."""
        return cls.objects.filter(seat__player=player, seat__table__practice=False)
