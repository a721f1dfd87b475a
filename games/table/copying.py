"""Saving thousands of moves at once. The ORM would encode each of them while every other table waited to write."""

from collections.abc import Sequence
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections

from games.models import SavedMove
from games.table import pauses
from games.table.packing import Made

MOVES_A_STATEMENT = 160  # an older SQLite takes 999 values

Statement = tuple[str, list[Any]]


def prepare(table_id: str, moves: Sequence[Made]) -> list[Statement]:
    """The slow half, which needs no lock."""
    connection = connections[DEFAULT_DB_ALIAS]
    fields = [field for name in ("table", *Made._fields) for field in SavedMove._meta.fields if field.name == name]
    insert = f"INSERT INTO {SavedMove._meta.db_table} ({', '.join(field.attname for field in fields)}) VALUES "
    places = f"({', '.join(['%s'] * len(fields))})"
    statements = []
    for start in pauses.between(range(0, len(moves), MOVES_A_STATEMENT), rest=0):
        batch = moves[start : start + MOVES_A_STATEMENT]
        cells = (cell for made in batch for cell in zip(fields, (table_id, *made), strict=True))
        values = [field.get_db_prep_save(value, connection) for field, value in cells]
        statements.append((insert + ", ".join([places] * len(batch)), values))
    return statements


def save(statements: Sequence[Statement]) -> None:
    """The table must be locked."""
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        for sql, values in statements:
            cursor.execute(sql, values)
