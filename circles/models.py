from django.db import models
from django.urls import reverse
from django.utils.translation import gettext as _

from daily import days
from games.models import Player, Room
from games.models.fields import new_secret
from games.screens.faces import Face


class Circle(models.Model):
    """People who compare their Daily Deals. Every change goes through `circles.membership`."""

    id = models.CharField(primary_key=True, max_length=24, default=new_secret)
    name = models.TextField()
    invite_key = models.CharField(max_length=24, unique=True, default=new_secret)
    room = models.OneToOneField(Room, models.SET_NULL, null=True, related_name="+")  # that it was made from

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("circle", args=[self.id])

    @property
    def invite_path(self) -> str:
        return reverse("join_circle", args=[self.invite_key])


class MembershipQuerySet(models.QuerySet["Membership"]):
    def current(self) -> "MembershipQuerySet":
        return self.filter(left_on=None)

    def with_names(self) -> "MembershipQuerySet":
        return self.annotate(name_hidden=models.F("player__nickname__hidden"))


class Membership(models.Model):
    """One stay in a circle. It outlives a leaving, without the name, so that past weeks keep their champions.

    The first of those who are still in it runs the circle, so the role passes on by itself.
    """

    circle = models.ForeignKey(Circle, models.CASCADE, related_name="memberships")
    player = models.ForeignKey(Player, models.CASCADE, related_name="circle_memberships")
    name = models.TextField(blank=True)
    portrait = models.CharField(max_length=12, blank=True)
    joined_on = models.DateField(default=days.today)
    left_on = models.DateField(null=True)
    removed = models.BooleanField(default=False)  # so the link does not let them back, until it is replaced
    told = models.BooleanField(default=True)  # that reviews are shared; not yet, if a table's host brought them in

    objects = MembershipQuerySet.as_manager()

    name_hidden: bool | None  # by an admin: see `with_names`

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["circle", "player"], condition=models.Q(left_on=None), name="one_stay")
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def face(self) -> Face:
        """As the circle sees them."""
        if self.left_on:
            return Face(_("A former member"))
        return Face(_("A player") if self.name_hidden else self.name, portrait=self.portrait)
