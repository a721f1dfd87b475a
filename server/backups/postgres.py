"""Copying a site between PostgreSQL and a SQLite file. Values go as they are stored, past any field's own decoding."""

import sqlite3
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any
from uuid import UUID

from django.db import connection, transaction
from django.db.models import Model

from server import locks
from server.backups import dependents, files, schema
from server.problems import Empty

MICROSECOND = timedelta(microseconds=1)


def export(draft: Path) -> None:
    """Bare rows, from one snapshot, so play goes on meanwhile. It needs no model, so it can copy any version's tables.

    No migration may run meanwhile, because a snapshot does not hide changes to the schema.
    """
    with locks.migrations(shared=True), transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        if not (tables := _our_tables()):
            raise Empty
        with files.opened(draft) as target:
            target.execute("BEGIN")
            target.execute(f"CREATE TABLE {schema.LAST_IDS} (name, seq)")
            for table in tables:
                _export_table(table, target)
            target.execute("COMMIT")


def replace_with(draft: Path) -> None:
    """In one transaction, so a failure leaves the database as it was. The draft has every migration."""
    migrations = schema.known()
    models = schema.models(migrations)
    with transaction.atomic(), connection.cursor() as cursor, files.opened(draft) as source:
        tables = [f'"{table}"' for table in _our_tables()]
        with dependents.set_aside(tables):
            if tables:
                cursor.execute(f"DROP TABLE {', '.join(tables)}")
            schema.build(migrations)
            cursor.execute("TRUNCATE " + ", ".join(f'"{model._meta.db_table}"' for model in models))
            for model in models:
                _load_table(model, source)
            connection.check_constraints()


def _export_table(table: str, target: sqlite3.Connection) -> None:
    with connection.chunked_cursor() as cursor:
        cursor.execute(f'SELECT * FROM "{table}"')
        names = [f'"{column.name}"' for column in cursor.description]
        target.execute(f'CREATE TABLE "{table}" ({", ".join(names)})')
        insert = f'INSERT INTO "{table}" VALUES ({", ".join("?" * len(names))})'
        while rows := cursor.fetchmany(1000):
            target.executemany(insert, (list(map(_for_sqlite, row)) for row in rows))
    if sequence := _sequence(table):
        with connection.cursor() as cursor:
            cursor.execute(f"SELECT CASE WHEN is_called THEN last_value ELSE last_value - 1 END FROM {sequence}")
            target.execute(f"INSERT INTO {schema.LAST_IDS} VALUES (?, ?)", [table, *cursor.fetchone()])


def _for_sqlite(value: Any) -> Any:
    """The value as Django stores it in SQLite."""
    match value:
        case None | str() | int() | float() | bytes():
            return value
        case UUID():
            return value.hex
        case datetime():
            return str(value.astimezone(UTC).replace(tzinfo=None))
        case timedelta():
            return value // MICROSECOND
    return str(value)


def _load_table(model: type[Model], source: sqlite3.Connection) -> None:
    """PostgreSQL reads SQLite's form of every type but a duration. Django's connections keep time in UTC."""
    durations = [field.get_internal_type() == "DurationField" for field in schema.fields(model)]
    with connection.cursor() as cursor:
        with cursor.copy(f'COPY "{model._meta.db_table}" ({schema.columns(model)}) FROM STDIN') as copy:
            for row in source.execute(schema.select_all(model)):
                copy.write_row(
                    [
                        value * MICROSECOND if is_duration and value is not None else value
                        for value, is_duration in zip(row, durations, strict=True)
                    ]
                )
        if sequence := _sequence(model._meta.db_table):
            cursor.execute("SELECT setval(%s, %s, false)", [sequence, _last_id(model, source) + 1])


def _sequence(table: str) -> str | None:
    with connection.cursor() as cursor:
        return next((f'"{found["name"]}"' for found in connection.introspection.get_sequences(cursor, table)), None)


def _last_id(model: type[Model], database: sqlite3.Connection) -> int:
    """The highest ever given, so that a deleted user's number does not pass to a new one."""
    table = model._meta.db_table
    given = f'SELECT seq FROM sqlite_sequence WHERE name = ? UNION SELECT max(rowid) FROM "{table}"'
    return max(int(number or 0) for [number] in database.execute(given, [table]))


def _our_tables() -> list[str]:
    """Found by name, or by the comment that a newer version left. The operator may have other tables here."""
    applied = schema.applied()
    names = {"django_migrations"} | {model._meta.db_table for model in schema.models(applied or schema.known())}
    with connection.cursor() as cursor:
        present: list[Any] = connection.introspection.get_table_list(cursor)
    return [table.name for table in present if table.name in names or table.comment == schema.mark(table.name)]
