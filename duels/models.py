from django.db import models

from games.models import Player


class Progress(models.Model):
    """How far up the ladder a player is. It names no table, so it outlives the duels that earned it."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="+")
    beaten = models.PositiveSmallIntegerField(default=0)  # how many rivals, as they open in turn
    card_back = models.CharField(max_length=8, blank=True)  # a beaten rival's, or none for the usual one

    def __str__(self) -> str:
        return f"{self.beaten} beaten"
