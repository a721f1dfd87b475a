"""What the status page counts. Every query goes by an index, so that it stays quick on a large site."""

from bisect import bisect_left
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta

from django.db import connection
from django.db.models import Count, Max, Q
from django.utils import timezone

from games.models import Member, SavedMove, Seat, Table

LATELY = timedelta(minutes=5)
ABANDONED_AFTER = timedelta(days=1)


@dataclass(frozen=True)
class Day:
    """The games that were dealt on one day, and what has become of them."""

    day: date
    started: int
    finished: int
    abandoned: int

    @property
    def still_open(self) -> int:
        return self.started - self.finished - self.abandoned


def people_online() -> int:
    """Those who have a family table open, and those who have lately moved in a game of their own."""
    now = timezone.now()
    moved = SavedMove.objects.filter(id__gte=_first_move_since(now - LATELY), by_computer=False)
    seats = Seat.objects.filter(table__in=moved.values("table")).order_by().values_list("player", "member")
    alone = {player for player, member in seats if member is None}
    together = Member.objects.filter(here_until__gt=now).order_by().values_list("player", flat=True)
    return len({*alone, *together} - {None})


def _first_move_since(when: datetime) -> int:
    """Moves are numbered in the order that they were made, so halving finds it with no index on the time."""
    times = SavedMove.objects.order_by("id").values_list("made_at", flat=True)
    last = SavedMove.objects.aggregate(last=Max("id"))["last"] or 0
    return bisect_left(range(last + 1), when, key=lambda number: times.filter(id__gte=number).first() or when)


def games_on(day: date) -> Day:
    start, end = (timezone.make_aware(datetime.combine(one, time())) for one in (day, day + timedelta(days=1)))
    left = Q(phase=Table.Phase.PLAYING, created_at__lt=timezone.now() - ABANDONED_AFTER)
    counts = Table.objects.filter(created_at__gte=start, created_at__lt=end).aggregate(
        started=Count("phase"),
        finished=Count("phase", filter=Q(phase=Table.Phase.OVER)),
        abandoned=Count("phase", filter=Q(phase=Table.Phase.STOPPED) | left),
    )
    return Day(day, **counts)


def database_bytes() -> int:
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")
        else:
            cursor.execute("SELECT pg_database_size(current_database())")
        return int(cursor.fetchone()[0])
