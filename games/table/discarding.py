"""Deleting games, of which one player may have thousands. They are listed at once, and erased a few at a time."""

from collections.abc import Iterable

from games.models import Discard, Table
from games.table import transactions

MOST_GAMES, MOST_MOVES = 20, 2000  # in one transaction, which every other table on SQLite waits for


def discard(table_ids: Iterable[str]) -> None:
    """Call this in the transaction that leaves them with no player and no room, so that nobody can open them."""
    Discard.objects.bulk_create([Discard(table_id=table_id) for table_id in table_ids], ignore_conflicts=True)


def erase_some() -> bool:
    """The latest first, so that a long list does not hold up a short one. Returns whether any are left."""
    waiting = list(Discard.objects.order_by("-id").values_list("table_id", "table__move_count")[: MOST_GAMES + 1])
    batch: list[str] = []
    moves = 0
    for table_id, move_count in waiting[:MOST_GAMES]:
        moves += move_count
        if batch and moves > MOST_MOVES:
            break
        batch.append(table_id)
    if batch:
        with transactions.in_turn():
            tables = Table.objects.filter(id__in=batch).only("id")
            list(tables.select_for_update().order_by("id"))  # or a bot could add a move meanwhile
            tables.delete()
    return len(batch) < len(waiting)
