"""The one way a table changes: lock, change, save, commit, and only then announce."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from games import clock
from games.announce import announce
from games.models import Table
from games.rules import Refused


@contextmanager
def changing(table_id: str) -> Iterator[Table]:
    with transaction.atomic():
        try:
            table = Table.objects.select_for_update().defer("deal").get(id=table_id)
        except Table.DoesNotExist:
            raise Refused("This table has closed.") from None
        was_due = table.due_at
        yield table
        table.version += 1
        table.due_at, table.stall_at = clock.due_at(table), clock.stall_at(table)
        table.save()
        transaction.on_commit(lambda: announce(table, newly_due=table.due_at not in (None, was_due)))
