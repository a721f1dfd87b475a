"""Making a circle, and who is in it. A player is locked before a circle, always in that order."""

from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext as _

from circles import weeks
from circles.models import Circle, Membership
from daily import days
from games.models import Player
from games.models.fields import new_secret
from games.rules import Refused
from games.text import names, portraits

MOST_PEOPLE = 50
MOST_CIRCLES = 20
LONGEST_NAME = 40


def clean_name(typed: str) -> str:
    if names.is_blank(typed):
        raise Refused(_("Give the circle a name."))
    return names.clean(typed, LONGEST_NAME)


def of(player: UUID | None) -> list[Membership]:
    if player is None:
        return []
    return list(Membership.objects.current().filter(player=player).select_related("circle"))


def organiser(circle: Circle) -> Membership | None:
    return circle.memberships.current().with_names().first()


@transaction.atomic
def create(player: Player, circle_name: str, own_name: str) -> Circle:
    lock_players(player.id)
    for own in of(player.id):
        if own.circle.name == circle_name and organiser(own.circle) == own:
            return own.circle  # the same form, sent twice
    circle = Circle.objects.create(name=circle_name)
    add(circle, player.id, own_name, player.portrait)
    return circle


@transaction.atomic
def join(invite_key: str, player: Player, name: str) -> Circle:
    lock_players(player.id)
    circle = Circle.objects.select_for_update().filter(invite_key=invite_key).first()
    if circle is None:
        raise Refused(_("This link no longer works. Ask someone in the circle for a new one."))
    if not circle.memberships.current().filter(player=player).exists():
        add(circle, player.id, name, player.portrait)
    return circle


def obstacle(circle: Circle, player: UUID | None) -> str:
    """Why this player, who is not in the circle, cannot join it."""
    if player and circle.memberships.filter(player=player, removed=True).exists():
        return _("You were removed from this circle. To come back, you need a new link.")
    if circle.memberships.current().count() >= MOST_PEOPLE:
        return _("This circle is full. It holds up to %(most)s people.") % {"most": MOST_PEOPLE}
    if len(of(player)) >= MOST_CIRCLES:
        return _("You can be in up to %(most)s circles. Leave one first.") % {"most": MOST_CIRCLES}
    return ""


def add(circle: Circle, player: UUID, name: str, portrait: str, told: bool = True) -> None:
    """The caller holds both locks."""
    if reason := obstacle(circle, player):
        raise Refused(reason)
    others = list(circle.memberships.current())
    portrait = portraits.next_free(portrait, {other.portrait for other in others})
    name = names.apart_from(name, (other.name for other in others))
    circle.memberships.create(player_id=player, name=name, portrait=portrait, told=told)


@transaction.atomic
def leave(own: Membership) -> None:
    lock(own.circle_id)
    _end(own)
    close_if_empty(own.circle_id)


@transaction.atomic
def change_own_name(own: Membership, name: str) -> None:
    current = lock(own.circle_id).memberships.current()
    others = current.exclude(id=own.id).values_list("name", flat=True)
    current.filter(id=own.id).update(name=names.apart_from(name, others))


@transaction.atomic
def rename(own: Membership, name: str) -> None:
    circle = _as_organiser(own)
    circle.name = name
    circle.save()


@transaction.atomic
def remove(own: Membership, other: str) -> None:
    circle = _as_organiser(own)
    others = {str(one.id): one for one in circle.memberships.current().exclude(id=own.id)}
    if other not in others:
        raise Refused(_("That person is no longer in the circle."))
    _end(others[other], removed=True)


@transaction.atomic
def replace_link(own: Membership, old_key: str) -> None:
    circle = _as_organiser(own)
    if old_key != circle.invite_key:
        raise Refused(_("That link has already been replaced. The new one is below."))
    circle.invite_key = new_secret()
    circle.save()
    circle.memberships.update(removed=False)


def close_if_empty(circle_id: str) -> None:
    if not Membership.objects.current().filter(circle=circle_id).exists():
        Circle.objects.filter(id=circle_id).delete()


def lock_players(*players: UUID) -> set[UUID]:
    """Returns those who are still there, as one may have signed in or been deleted during the wait."""
    # A full lock would deadlock with a room that is giving one of them a seat.
    return {one.id for one in Player.objects.select_for_update(no_key=True).filter(id__in=players).order_by("id")}


def lock(circle_id: str) -> Circle:
    circle = Circle.objects.select_for_update().filter(id=circle_id).first()
    if circle is None:
        raise Refused(_("This circle has closed."))
    return circle


def _as_organiser(own: Membership) -> Circle:
    circle = lock(own.circle_id)
    if organiser(circle) != own:
        raise Refused(_("Only the person who runs this circle can do that."))
    return circle


def _end(stay: Membership, removed: bool = False) -> None:
    stays = Membership.objects.filter(circle=stay.circle_id, player=stay.player_id)
    # Stays that began and ended this week are in no table, so the latest is enough.
    stays.filter(joined_on__gte=weeks.this_monday()).exclude(left_on=None).exclude(id=stay.id).delete()
    stays.current().filter(id=stay.id).update(left_on=days.today(), name="", portrait="", removed=removed)
