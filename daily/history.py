"""One player's past deals: the streak and the calendar."""

import calendar
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from datetime import date

from django.utils.translation import gettext as _

from daily import days, scores
from daily.models import Deal
from games.models import Player


@dataclass
class Square:
    day: date
    number: int | None  # of the deal, if there is one to open
    mark: str
    words: str


def scores_by_day(player: Player | None) -> dict[date, int | None]:
    return dict(player.attempts.filter(counted=True).values_list("deal__day", "score")) if player else {}


def streak(played: Collection[date]) -> int:
    """Days in a row with a first try. It is not broken until today has gone by."""
    day = days.today() if days.today() in played else days.today() - days.DAY
    length = 0
    while day - length * days.DAY in played:
        length += 1
    return length


def longest_streak(played: Collection[date]) -> int:
    runs = Counter(day.toordinal() - position for position, day in enumerate(sorted(played)))
    return max(runs.values(), default=0)


def square(day: date, number: int | None, played: dict[date, int | None]) -> Square:
    score = played.get(day)
    if score is None:
        return Square(day, number, "begun", _("Begun")) if day in played else Square(day, number, "", _("Not played"))
    return Square(day, number, "won" if scores.is_win(score) else "lost", scores.in_words(score))


def month_of(shown: date, played: dict[date, int | None]) -> dict[str, object]:
    weeks = calendar.Calendar().monthdatescalendar(shown.year, shown.month)
    month = [day for week in weeks for day in week if day.month == shown.month]
    reachable = Deal.objects.filter(day__lte=days.today())
    numbers = dict(reachable.filter(day__range=(month[0], month[-1])).values_list("day", "number"))

    return {
        "day": shown,
        "weekdays": weeks[0],
        "weeks": [[square(day, numbers.get(day), played) if day in month else None for day in week] for week in weeks],
        "earlier": reachable.filter(day__lt=month[0]).values_list("number", flat=True).first(),
        "later": reachable.filter(day__gt=month[-1]).values_list("number", flat=True).last(),
    }
