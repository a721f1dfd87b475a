"""The one way a table changes: read, change, save, commit, and only then announce.

A change either holds the table's lock throughout, or is saved only if nothing else has changed the table meanwhile.
"""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, nullcontext
from functools import partial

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
    rows.lock(table_id)
    table = rows.table(table_id)
    return table and _begin(table)


def save(table: Table) -> None:
    """For one that is locked."""
    _save_all([table])


def make_moves(changes: Mapping[str, Callable[[Table], object]]) -> dict[str, Exception]:
    """At many tables, by id, with one read and one write, and no lock while they think.

    A table is saved if a move was made, or its change returns true.
    Returns what went wrong at any of them. Busy means that the table was locked or has changed, and nothing was saved.
    """
    found, moved = rows.read(changes), []
    errors: dict[str, Exception] = {}
    for table_id, change in changes.items():
        try:
            if table_id not in found:
                raise Refused(_("There is no game at this table just now."))
            is_worth_saving = change(table := _begin(rows.build(found[table_id])))
            moved += [table] if is_worth_saving or table.new_moves else []
        except Exception as error:
            errors[table_id] = error
    simple = [table for table in moved if not table.also_to_save]
    for group in ([simple] if simple else []) + [[table] for table in moved if table.also_to_save]:
        try:
            with transactions.without_waiting(), nullcontext() if group is simple else transactions.in_turn():
                saved = _save_all(group)
            errors |= {table.id: transactions.Busy() for table in group if table.id not in saved}
        except Exception as error:
            errors |= {table.id: error for table in group}
    return errors


def _begin(table: Table) -> Table:
    table.new_moves, table.also_to_save = [], []
    table.as_read = vars(table).copy()
    return table


def _save_all(tables: list[Table]) -> set[str]:
    changed: set[str] = set()
    for table in tables:
        table.version += 1
        table.due_at, table.wake_at = pacing.due_at(table), pacing.wake_at(table)
        # Fields hold immutable values, so a changed one is a different object.
        changed.update([name for name, value in vars(table).items() if value is not table.as_read.get(name)])
    saved = rows.write(tables, changed - rows.LEFT_OUT if len(tables) > 1 else changed)
    for table in tables:
        if table.id in saved:
            for save_more in table.also_to_save:
                save_more()
            newly_due = table.due_at not in (None, table.as_read["due_at"])
            transaction.on_commit(partial(_announce, table, newly_due))
    return saved


def _announce(table: Table, newly_due: bool) -> None:
    table_changed.send(Table, table=table)
    if newly_due:
        turn_due.send(Table, table_id=table.id, due_at=table.due_at)
