from django import template

from daily import attempts, days, history
from games.models import Player

register = template.Library()

DAYS_SHOWN = 28


@register.inclusion_tag("daily/streaks.html")
def streaks(player: Player | None) -> dict[str, object]:
    if player:
        attempts.score_among(player.attempts.all())
    played = history.scores_by_day(player)
    recent = [days.today() - ago * days.DAY for ago in reversed(range(DAYS_SHOWN))]
    return {
        "streak": history.streak(played),
        "longest": history.longest_streak(played),
        "played": len(played),
        "squares": [history.square(day, None, played) for day in recent],
    }
