"""Reading and writing a table's rows, as every move does.

The ORM takes longer to build these few queries than the database takes to run them. See docs/performance.md.
"""

from collections.abc import Collection
from functools import cache
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model

from games.models import SavedMove, Seat, Table
from games.rules.events import Events

M = TypeVar("M", bound=Model)


def table(table_id: str, lock: bool = False) -> Table | None:
    """With its seats, and without its deal, which is loaded if it is asked for."""
    locking = "FOR UPDATE" if lock and connections[DEFAULT_DB_ALIAS].features.has_select_for_update else ""
    for found in _select(Table, f"id = %s {locking}", table_id):
        found.seated = _select(Seat, "table_id = %s ORDER BY number", table_id)
        return found
    return None


def events(table_id: str, since: int) -> list[tuple[int, Events]]:
    """The id and events of each move from that number on."""
    moves = _select(SavedMove, "table_id = %s AND number >= %s ORDER BY number", table_id, since)
    return [(move.id, move.events) for move in moves]


def add_move(move: SavedMove) -> None:
    names = [name for name in _fields(SavedMove) if name != "id"]
    places = ", ".join(["%s"] * len(names))
    _write(f"INSERT INTO {SavedMove._meta.db_table} ({', '.join(names)}) VALUES ({places})", move, names)


def update(changed: Table, names: Collection[str]) -> None:
    """Those of the names that are columns."""
    columns = [name for name in _fields(Table) if name in names and name != "id"]
    settings = ", ".join(f"{name} = %s" for name in columns)
    _write(f"UPDATE {Table._meta.db_table} SET {settings} WHERE id = %s", changed, [*columns, "id"])


def _write(sql: str, row: Model, names: list[str]) -> None:
    connection, fields = connections[DEFAULT_DB_ALIAS], _fields(type(row))
    with connection.cursor() as cursor:
        cursor.execute(sql, [fields[name].get_db_prep_save(getattr(row, name), connection) for name in names])


def _select(model: type[M], where: str, *values: str | int) -> list[M]:
    connection, (select, names, converters) = connections[DEFAULT_DB_ALIAS], _layout(model)
    with connection.cursor() as cursor:
        cursor.execute(f"{select} WHERE {where}", values)
        rows = [list(row) for row in cursor.fetchall()]
    for row in rows:
        for place, convert, column in converters:
            row[place] = convert(row[place], column, connection)
    return [model.from_db(DEFAULT_DB_ALIAS, names, row) for row in rows]


@cache
def _fields(model: type[Model]) -> dict[str, Any]:
    return {field.attname: field for field in model._meta.fields}


@cache
def _layout(model: type[Model]) -> tuple[str, list[str], list[Any]]:
    connection, names = connections[DEFAULT_DB_ALIAS], [name for name in _fields(model) if name != "deal"]
    columns = [_fields(model)[name].get_col(model._meta.db_table) for name in names]
    converters = [
        (place, convert, column)
        for place, column in enumerate(columns)
        for convert in connection.ops.get_db_converters(column) + column.get_db_converters(connection)
    ]
    return f"SELECT {', '.join(map(connection.ops.quote_name, names))} FROM {model._meta.db_table}", names, converters
