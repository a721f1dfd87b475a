from datetime import date

from django import template
from django.db.models import Count, Exists, OuterRef

from circles import glance, weeks
from circles.models import Membership
from daily import days, standings
from games.web import players

register = template.Library()


@register.simple_tag(takes_context=True)
def own_circles(context: template.Context, day: date) -> list[glance.Glance]:
    return glance.at_circles(players.player_id(context["request"].session), day)


@register.simple_tag
def active_circles() -> int:
    """Those in which at least two people have played in the last seven days."""
    lately = standings.in_the_running().filter(deal__day__gt=days.today() - weeks.WEEK)
    playing = Membership.objects.current().filter(Exists(lately.filter(player=OuterRef("player"))))
    return playing.values("circle").annotate(people=Count("id")).filter(people__gt=1).count()
