"""What each way round the ORM or Channels saves: .venv/bin/python -m benchmarks.shortcuts"""

import asyncio
from collections.abc import Callable
from itertools import count
from time import process_time

from benchmarks import scratch

scratch.set_up()

from channels.db import aclose_old_connections  # noqa: E402
from django.db import transaction  # noqa: E402

from benchmarks.tables import solo_tables  # noqa: E402
from games.models import SavedMove, Table  # noqa: E402
from games.table import rows  # noqa: E402

RUNS = 1000
CHANGED = ["state", "move_count", "version", "active_at", "due_at"]


def microseconds(work: Callable[[], object]) -> float:
    start = process_time()
    for _ in range(RUNS):
        work()
    return 1e6 * (process_time() - start) / RUNS


@transaction.atomic
def main() -> None:
    table = Table.objects.get(id=solo_tables(1)[0].table_id)
    latest, numbers = table.moves.get(number=table.move_count), count(10**6)

    def next_move() -> SavedMove:
        table.version += 1
        return SavedMove(table=table, number=next(numbers), move=latest.move, events=latest.events, by_computer=True)

    def save_by_the_orm() -> None:
        next_move().save()
        table.save(update_fields=CHANGED)

    def save_without() -> None:
        table.new_moves = [next_move()]
        assert rows.write([table], CHANGED)

    pairs: dict[str, tuple[Callable[[], object], Callable[[], object]]] = {
        "Read a table and its seats": (
            lambda: Table.objects.defer("deal").get(id=table.id).seated,
            lambda: rows.table(table.id),
        ),
        "Save a move": (save_by_the_orm, save_without),
    }
    for name, (usual, shortcut) in pairs.items():
        print(f"{name:32}{microseconds(usual):5.0f} µs by the ORM, {microseconds(shortcut):5.0f} µs without")


async def visit_the_database_thread() -> None:
    for _ in range(RUNS):
        await aclose_old_connections()


if __name__ == "__main__":
    main()
    start = process_time()
    asyncio.run(visit_the_database_thread())
    print(f"Channels' check before each message costs {1e6 * (process_time() - start) / RUNS:.0f} µs")
