from contextlib import suppress

from celery import shared_task
from django.utils import timezone

from games.changes import changing
from games.models import Seat, Table
from games.rules import Refused


@shared_task
def sweep() -> None:
    """Tell tables who has gone away, and when they have waited long enough for someone."""
    now = timezone.now()
    gone_quiet = Seat.objects.filter(here_until__lt=now).order_by().values_list("table_id", flat=True)
    kept_waiting = Table.objects.filter(stall_at__lt=now).values_list("id", flat=True)
    for table_id in {*gone_quiet, *kept_waiting}:
        with suppress(Refused), changing(table_id) as table:
            table.seats.filter(here_until__lt=now).update(here_until=None)
            if table.stall_at and table.stall_at < now:
                table.stalled = True
