import uuid

from django.contrib.auth.models import User
from django.db import models
from django.utils import timezone


class Speed(models.TextChoices):
    SLOW = "slow"
    NORMAL = "normal"
    FAST = "fast"


class Player(models.Model):
    """One browser, or all those signed in to one account. The session holds the id, which is never shown."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    user = models.OneToOneField(User, models.SET_NULL, null=True, related_name="+")
    name = models.TextField(blank=True)
    portrait = models.CharField(max_length=12, blank=True)  # the one that they chose last
    helper = models.BooleanField(default=False)
    speed = models.CharField(max_length=6, choices=Speed, default=Speed.NORMAL)
    last_setup = models.JSONField(default=dict)  # the New game form, as last sent
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return "a player"
