"""The one way a table changes: lock, change, save, commit, and only then announce."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.dispatch import Signal
from django.utils.translation import gettext as _

from games.models import Table
from games.rules import Refused
from games.table import pacing, rows, transactions

# Both are sent after the commit. The first has `table`. The second has `table_id` and `due_at`, when a bot is to move.
table_changed = Signal()
turn_due = Signal()


@contextmanager
def changing_table(table_id: str) -> Iterator[Table]:
    with transactions.in_turn():
        table = lock(table_id)
        if table is None:
            raise Refused(_("There is no game at this table just now."))
        yield table
        save(table)


def lock(table_id: str) -> Table | None:
    if table := rows.table(table_id, lock=True):
        table.as_locked = vars(table).copy()
    return table


def save(table: Table) -> None:
    before = table.as_locked
    table.version += 1
    table.due_at, table.wake_at = pacing.due_at(table), pacing.wake_at(table)
    # Fields hold immutable values, so a changed one is a different object.
    changed = {name for name, value in vars(table).items() if value is not before.get(name)}
    rows.update(table, changed)
    transaction.on_commit(lambda: _announce(table, newly_due=table.due_at not in (None, before["due_at"])))


def _announce(table: Table, newly_due: bool) -> None:
    table_changed.send(Table, table=table)
    if newly_due:
        turn_due.send(Table, table_id=table.id, due_at=table.due_at)
