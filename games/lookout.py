"""Any channel layer can lose a message, so each process checks its screens against the database."""

import asyncio
import logging
from typing import Protocol

from channels.db import database_sync_to_async
from django.db import Error

from games import announce, snapshot
from games.models import Table

logger = logging.getLogger(__name__)

EVERY_SECONDS = 2
TABLES_A_QUERY = 500


class Screen(Protocol):
    table_id: str
    version: int

    async def show(self, table: snapshot.Snapshot | None) -> None: ...


_screens: set[Screen] = set()
_rounds: asyncio.Task[None] | None = None


def watch(screen: Screen) -> None:
    global _rounds
    _screens.add(screen)
    loop = asyncio.get_running_loop()
    if _rounds is None or _rounds.done() or _rounds.get_loop() is not loop:
        announce.deliver_on(loop)
        _rounds = loop.create_task(_do_rounds())


def forget(screen: Screen) -> None:
    _screens.discard(screen)


async def _do_rounds() -> None:
    while _screens:
        await asyncio.sleep(EVERY_SECONDS)
        try:
            await catch_up()
        except Error as error:
            logger.warning("The database did not answer (%s)", type(error).__name__)


async def catch_up() -> None:
    by_table: dict[str, list[Screen]] = {}
    for screen in _screens:
        by_table.setdefault(screen.table_id, []).append(screen)
    table_ids = list(by_table)
    for start in range(0, len(table_ids), TABLES_A_QUERY):
        batch = table_ids[start : start + TABLES_A_QUERY]
        versions = await _versions(batch)
        for table_id in batch:
            if table_id not in versions or any(screen.version < versions[table_id] for screen in by_table[table_id]):
                table = await database_sync_to_async(snapshot.load)(table_id)
                for screen in by_table[table_id]:
                    await screen.show(table)


@database_sync_to_async
def _versions(table_ids: list[str]) -> dict[str, int]:
    return dict(Table.objects.filter(id__in=table_ids).values_list("id", "version"))
