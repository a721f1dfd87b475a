"""The one way a table changes: lock, change, save, commit, and only then announce."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection, transaction

from games import clock
from games.announce import announce
from games.models import Seat, Table
from games.rules import Refused

COLUMNS = {field.attname for field in Table._meta.fields}
ALL_BUT_THE_DEAL = ", ".join(f'"{column}"' for column in sorted(COLUMNS - {"deal"}))


@contextmanager
def changing(table_id: str) -> Iterator[Table]:
    with transaction.atomic():
        table = _lock(table_id)
        before = vars(table).copy()
        yield table
        table.version += 1
        table.has_guests = bool(table.visiting)
        table.due_at, table.stall_at = clock.due_at(table), clock.stall_at(table)
        # Fields hold immutable values, so a changed one is a different object.
        changed = {name: value for name, value in vars(table).items() if value is not before.get(name)}
        table.save(update_fields=COLUMNS & changed.keys())
        transaction.on_commit(lambda: announce(table, newly_due=table.due_at not in (None, before["due_at"])))


def _lock(table_id: str) -> Table:
    """Plain SQL, because building these two queries afresh would be a quarter of the cost of a move."""
    lock = "FOR UPDATE" if connection.features.has_select_for_update else ""
    for table in Table.objects.raw(f"SELECT {ALL_BUT_THE_DEAL} FROM games_table WHERE id = %s {lock}", [table_id]):
        table.seated = list(
            Seat.objects.raw("SELECT * FROM games_seat WHERE table_id = %s ORDER BY number", [table_id])
        )
        return table
    raise Refused("This table has closed.")
