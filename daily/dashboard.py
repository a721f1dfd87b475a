"""The figures on the admin's pages."""

from datetime import timedelta

from django.utils import timezone

from daily import attempts, days, standings
from daily.models import Deal, Roll

DAYS_CHARTED = 30
ROLL_TAKES = timedelta(minutes=10)


def at_a_glance(listed: list[Deal]) -> tuple[dict[str, object], dict[int, standings.Standings]]:
    """What heads the list of deals, and the standings of those and of the `listed` ones."""
    month = [days.today() - ago * days.DAY for ago in reversed(range(DAYS_CHARTED))]
    deals = {deal.day: deal for deal in Deal.objects.filter(day__range=(month[0], month[-1]))}
    today = deals.get(month[-1])
    if today:
        attempts.score_some(today)
    results = standings.of_deals({deal.id for deal in (*deals.values(), *listed)})
    by_day = {day: results[deals[day].id] if day in deals else standings.Standings() for day in month}
    busiest = max(result.started for result in by_day.values())
    rolled = Roll.objects.values_list("ran_at", flat=True).first()
    last_midnight = days.start_of(timezone.localdate(timezone.now() - ROLL_TAKES))
    return {
        "today": today,
        "so_far": by_day[month[-1]],
        "rolled": rolled,
        "overdue": rolled is None or rolled < last_midnight,
        "trends": [
            ("Players", busiest, "", [(day, result.started) for day, result in by_day.items()]),
            ("Win rate", 100, "%", [(day, result.win_percent) for day, result in by_day.items()]),
        ],
    }, results
