"""Reading and writing tables' rows, as every move does. Each takes one statement on PostgreSQL, however many tables.

The ORM takes longer to build these few queries than the database takes to run them. See docs/performance.md.
"""

from collections.abc import Collection, Sequence
from contextlib import nullcontext
from functools import cache
from operator import attrgetter
from typing import Any, TypeVar

import msgspec
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import Model
from django.db.models.base import ModelState

from games.models import SavedMove, Seat, Table
from games.table import transactions

M = TypeVar("M", bound=Model)
Row = tuple[Any, ...]
LEFT_OUT = {"deal"}  # it is loaded if it is asked for

# A table that is locked, or has changed since it was read, is left alone, and so are its moves.
WRITE_ALL = """
    WITH changed AS (SELECT * FROM json_populate_recordset(NULL::games_table, %s)),
    free AS (
        SELECT id FROM games_table JOIN changed USING (id) WHERE games_table.version = changed.version - 1
        FOR NO KEY UPDATE OF games_table SKIP LOCKED
    ),
    saved AS (
        UPDATE games_table SET {settings} FROM changed JOIN free USING (id)
        WHERE games_table.id = changed.id RETURNING changed.id
    ),
    added AS (
        INSERT INTO games_move ({columns}) SELECT {columns} FROM json_populate_recordset(NULL::games_move, %s)
        WHERE table_id IN (SELECT id FROM saved)
    )
    SELECT id FROM saved
"""


def table(table_id: str) -> Table | None:
    found = read([table_id]).get(table_id)
    return build(found) if found else None


def lock(table_id: str) -> None:
    """By itself, as a join that had waited for the lock would give the seats as they were before it."""
    if _connection().features.has_select_for_update:
        with _connection().cursor() as cursor:
            cursor.execute("SELECT 1 FROM games_table WHERE id = %s FOR UPDATE", [table_id])


def read(table_ids: Collection[str]) -> dict[str, list[Row]]:
    """For `build`: each table's row, once with each of its seats."""
    found: dict[str, list[Row]] = {}
    with _connection().cursor() as cursor:
        cursor.execute(_select(len(table_ids)), list(table_ids))
        for row in cursor.fetchall():
            found.setdefault(row[0], []).append(row)
    return found


def build(joined: list[Row]) -> Table:
    width, connection = len(_layout(Table)[0]), _connection()
    built = _instance(Table, joined[0][:width], connection)
    seats = (_instance(Seat, row[width:], connection) for row in joined)
    built.seated = sorted(seats, key=attrgetter("number"))
    return built


def write(tables: Sequence[Table], names: Collection[str]) -> set[str]:
    """Saves those columns and the new moves of each table whose stored version is the one before. Returns their ids."""
    columns = [name for name in _fields(Table) if name in names and name != "id"]
    move_columns = [name for name in _fields(SavedMove) if name != "id"]
    connection = _connection()
    if connection.vendor == "postgresql":
        settings = ", ".join(f"{name} = changed.{name}" for name in columns)
        moves = [move for one in tables for move in one.new_moves]
        values = [_as_json(tables, [*columns, "id"]), _as_json(moves, move_columns)]
        with connection.cursor() as cursor:
            cursor.execute(WRITE_ALL.format(settings=settings, columns=", ".join(move_columns)), values)
            return {table_id for (table_id,) in cursor.fetchall()}
    update = f"UPDATE games_table SET {' = %s, '.join(columns)} = %s WHERE id = %s AND version = %s"
    insert = f"INSERT INTO games_move ({', '.join(move_columns)}) VALUES ({', '.join(['%s'] * len(move_columns))})"
    changes = [(one, [*_values(one, columns, connection), one.id, one.version - 1]) for one in tables]
    added = {one.id: [_values(move, move_columns, connection) for move in one.new_moves] for one in tables}
    saved = set()
    with nullcontext() if connection.in_atomic_block else transactions.in_turn(), connection.cursor() as cursor:
        for one, changed in changes:
            cursor.execute(update, changed)
            if cursor.rowcount:
                saved.add(one.id)
        if new := [move for table_id in saved for move in added[table_id]]:
            cursor.executemany(insert, new)
    return saved


def _connection() -> BaseDatabaseWrapper:
    return connections[DEFAULT_DB_ALIAS]


def _values(row: Model, names: list[str], connection: BaseDatabaseWrapper) -> list[Any]:
    fields = _fields(type(row))
    return [fields[name].get_db_prep_save(getattr(row, name), connection) for name in names]


def _as_json(rows: Sequence[Model], names: list[str]) -> str:
    plain = [{name: _fields(type(row))[name].get_prep_value(getattr(row, name)) for name in names} for row in rows]
    return msgspec.json.encode(plain, enc_hook=str).decode()


def _instance(model: type[M], row: Row, connection: BaseDatabaseWrapper) -> M:
    (names, converters), values = _layout(model), list(row)
    for place, convert, column in converters:
        values[place] = convert(values[place], column, connection)
    # As unpickling makes one. `from_db` takes three times as long, for signals that nothing here listens to.
    instance, state = model.__new__(model), ModelState()
    state.adding, state.db = False, DEFAULT_DB_ALIAS
    vars(instance).update(zip(names, values, strict=True), _state=state)
    return instance


@cache
def _fields(model: type[Model]) -> dict[str, Any]:
    return {field.attname: field for field in model._meta.fields}


@cache
def _layout(model: type[Model]) -> tuple[list[str], list[Any]]:
    connection, names = _connection(), [name for name in _fields(model) if name not in LEFT_OUT]
    columns = [_fields(model)[name].get_col(model._meta.db_table) for name in names]
    converters = [
        (place, convert, column)
        for place, column in enumerate(columns)
        for convert in connection.ops.get_db_converters(column) + column.get_db_converters(connection)
    ]
    return names, converters


@cache
def _select(tables: int) -> str:
    columns = ", ".join(f'{model._meta.db_table}."{name}"' for model in (Table, Seat) for name in _layout(model)[0])
    joined = "games_table JOIN games_seat ON games_seat.table_id = games_table.id"
    return f"SELECT {columns} FROM {joined} WHERE games_table.id IN ({', '.join(['%s'] * tables)})"
