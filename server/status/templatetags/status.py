from django import template
from django.utils import timezone

from server.status import figures, lateness

register = template.Library()


@register.inclusion_tag("server/status_glance.html")
def status_glance(perms: object) -> dict[str, object]:
    today = figures.games_on(timezone.localdate())
    return {"online": figures.people_online(), "today": today, "late": lateness.seconds_now(), "perms": perms}
