"""The one way a table changes: read, change, save, commit, and only then announce.

A change either holds the table's lock throughout, or is saved only if nothing else has changed the table meanwhile.
"""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, nullcontext
from functools import partial

from django.db import InterfaceError, OperationalError, transaction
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
    _advance(table)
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
            if is_worth_saving or table.new_moves:
                _advance(table)
                moved.append(table)
        except Exception as error:
            errors[table_id] = error
    simple = [table for table in moved if not table.also_to_save]
    alone = [table for table in moved if table.also_to_save]
    failed = _try_to_save(simple) if simple else {}
    if len(simple) > 1 and any(not isinstance(error, OperationalError | InterfaceError) for error in failed.values()):
        failed, alone = {}, moved  # the database is there, so the fault may be one table's
    for table in alone:
        failed |= _try_to_save([table])
    return errors | failed


def _try_to_save(tables: list[Table]) -> dict[str, Exception]:
    try:
        with transactions.without_waiting(), transactions.in_turn() if tables[0].also_to_save else nullcontext():
            saved = _save_all(tables)
        return {table.id: transactions.Busy() for table in tables if table.id not in saved}
    except Exception as error:
        return {table.id: error for table in tables}


def _begin(table: Table) -> Table:
    table.new_moves, table.also_to_save = [], []
    table.as_read = vars(table).copy()
    return table


def _advance(table: Table) -> None:
    table.version += 1
    table.due_at, table.wake_at = pacing.due_at(table), pacing.wake_at(table)


def _save_all(tables: list[Table]) -> set[str]:
    changed: set[str] = set()
    for table in tables:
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
    """The change is saved, so a failure here is only logged. `catch_up` and the sweep make up for it."""
    table_changed.send_robust(Table, table=table)
    if newly_due:
        turn_due.send_robust(Table, table_id=table.id, due_at=table.due_at)
