"""The record page's line: the share of each day's key decisions that the coach found good."""

from collections import Counter
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from uuid import UUID

from django.utils import timezone

from games import rules
from games.models import Seat
from review.models import Mark

DAYS = 30


@dataclass
class Point:
    day: date
    sound: int
    decisions: int
    x: int  # days from the first that is shown

    @property
    def percent(self) -> int:
        return round(100 * self.sound / self.decisions)

    @property
    def y(self) -> int:
        return 100 - self.percent


@dataclass
class Line:
    first_day: date
    points: list[Point]
    waiting: int  # games that the coach has still to mark

    @property
    def sound(self) -> int:
        return sum(point.sound for point in self.points)

    @property
    def decisions(self) -> int:
        return sum(point.decisions for point in self.points)

    @property
    def percent(self) -> int:
        return round(100 * self.sound / self.decisions)

    @property
    def view_box(self) -> str:
        return f"0 0 {DAYS - 1} 100"


def of(player: UUID | None) -> Line | None:
    if player is None:
        return None
    zone = timezone.get_current_timezone()
    first_day = timezone.localdate() - timedelta(days=DAYS - 1)
    since = datetime.combine(first_day, time.min, zone)
    recent = Mark.of(player).filter(seat__table__active_at__gte=since, decisions__gt=0)
    sound: Counter[date] = Counter()
    made: Counter[date] = Counter()
    for finished, decisions, good in recent.values_list("seat__table__active_at", "decisions", "sound"):
        day = finished.astimezone(zone).date()
        made[day] += decisions
        sound[day] += good
    coached = [key for key, game in rules.GAMES.items() if game.TRAITS.has_calls]
    unread = Seat.objects.that_count().filter(player=player, table__unread=True, table__game__in=coached)
    waiting = unread.filter(table__active_at__gte=since).count()
    points = [Point(day, sound[day], made[day], (day - first_day).days) for day in sorted(made)]
    return Line(first_day, points, waiting) if points or waiting else None
