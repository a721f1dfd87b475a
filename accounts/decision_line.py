"""The record page's lines: each day's share of good key decisions, and of right calls."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from uuid import UUID

from django.db.models import QuerySet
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
    marks = Mark.of(player).filter(seat__table__active_at__gte=_since())
    coached = [key for key, game in rules.GAMES.items() if game.TRAITS.has_calls]
    unread = Seat.objects.that_count().filter(player=player, table__unread=True, table__game__in=coached)
    waiting = unread.filter(table__active_at__gte=_since()).count()
    return _line(marks.values_list("seat__table__active_at", "sound", "decisions"), waiting)


def of_calls(seats: QuerySet[Seat]) -> Line | None:
    tallied = seats.filter(table__active_at__gte=_since(), tally__isnull=False)
    games = tallied.values_list("table__active_at", "tally__right_calls", "tally__wrong_calls")
    return _line((finished, right, right + wrong) for finished, right, wrong in games)


def _since() -> datetime:
    return timezone.make_aware(datetime.combine(timezone.localdate() - timedelta(days=DAYS - 1), time.min))


def _line(games: Iterable[tuple[datetime, int, int]], waiting: int = 0) -> Line | None:
    """Each game is when it finished, how many decisions were good, and how many were made."""
    first_day = _since().date()
    sound: Counter[date] = Counter()
    made: Counter[date] = Counter()
    for finished, good, decisions in games:
        made[timezone.localdate(finished)] += decisions
        sound[timezone.localdate(finished)] += good
    points = [Point(day, sound[day], made[day], (day - first_day).days) for day in sorted(made) if made[day]]
    return Line(first_day, points, waiting) if points or waiting else None
