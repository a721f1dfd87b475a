"""The tables that a set of migrations makes. Nothing here names a model, so a new model needs no change here."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from django.apps import apps
from django.db import connections
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Field, Model
from django.db.utils import ConnectionHandler

from server.backups import files

Migrations = set[tuple[str, str]]

FIRST_MIGRATION = ("games", "0001_initial")  # every database of ours has it
LAST_IDS = "backup_last_ids"  # only a file of bare rows has this table


@contextmanager
def working_on(database: Path) -> Iterator[None]:
    """Makes a SQLite file the default database. Under any other alias, a data migration could write to the site's."""
    content_types = apps.get_model("contenttypes", "ContentType").objects  # it caches ids, which differ by database
    original = connections["default"]
    stand_in = ConnectionHandler({"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": database}})["default"]
    connections["default"] = stand_in
    content_types.clear_cache()
    try:
        yield
    finally:
        connections["default"] = original
        content_types.clear_cache()
        stand_in.close()


def mark(table: str) -> str:
    """The comment that a migration leaves on a PostgreSQL table, so that an earlier version knows it for ours."""
    return f"Cheat Table's {table}"


def applied() -> Migrations:
    return set(MigrationRecorder(connections["default"]).applied_migrations())


def known() -> Migrations:
    on_disk = MigrationLoader(None).disk_migrations
    return set(on_disk) | {squashed for migration in on_disk.values() for squashed in migration.replaces}


def build(migrations: Migrations) -> None:
    """Applies those that the database lacks."""
    connection = connections["default"]
    # PostgreSQL will not alter a table whose new rows are still waiting to be checked.
    executor = MigrationExecutor(connection, lambda *progress: connection.check_constraints())
    targets = executor.loader.graph.leaf_nodes()
    steps = executor.migration_plan(targets)
    executor.migrate(targets, [step for step in steps if (step[0].app_label, step[0].name) in migrations])


def fit(draft: Path) -> None:
    """Gives bare rows from PostgreSQL the keys and indexes of a site's database. Any other file stays as it is."""
    with files.opened(draft) as database:
        if not database.execute("SELECT 1 FROM sqlite_master WHERE name = ?", [LAST_IDS]).fetchone():
            return
    with working_on(draft):
        migrations = applied()
    with files.draft_of(draft) as fitted:
        with working_on(fitted):
            build(migrations)
        with files.opened(fitted) as database:
            database.execute("ATTACH ? AS bare", [str(draft)])
            database.execute("BEGIN")
            for model in models(migrations):
                table = model._meta.db_table
                database.execute(f'DELETE FROM main."{table}"')  # a migration may have made rows
                database.execute(f'INSERT INTO main."{table}" ({columns(model)}) {select_all(model, "bare")}')
            for table, last_id in database.execute(f"SELECT * FROM {LAST_IDS}").fetchall():
                database.execute("UPDATE sqlite_sequence SET seq = max(seq, ?) WHERE name = ?", [last_id, table])
            database.execute("COMMIT")
        fitted.replace(draft)


def models(migrations: Migrations) -> list[type[Model]]:
    """One for each table, as it was after these migrations."""
    loader = MigrationLoader(None)
    state = loader.project_state(sorted(migrations & set(loader.graph.nodes)))
    every = state.apps.get_models(include_auto_created=True)
    return [model for model in every if model._meta.managed and not model._meta.proxy]


def fields(model: type[Model]) -> list["Field[Any, Any]"]:
    return [field for field in model._meta.local_fields if field.column and not getattr(field, "generated", False)]


def columns(model: type[Model]) -> str:
    return ", ".join(f'"{field.column}"' for field in fields(model))


def select_all(model: type[Model], database: str = "main") -> str:
    # With the table's name, as SQLite takes an unknown bare name in quotes for a string.
    table = model._meta.db_table
    names = ", ".join(f'"{table}"."{field.column}"' for field in fields(model))
    return f'SELECT {names} FROM {database}."{table}"'
