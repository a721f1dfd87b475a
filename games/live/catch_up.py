"""Once a second, each process saves who is still there and finds the sockets that have missed a change.

Redis can lose a message, so what each socket has shown is checked against the database.
"""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Iterable, Iterator
from time import monotonic
from typing import TypeVar

from asgiref.sync import sync_to_async
from channels.db import database_sync_to_async
from django.db import Error

from games.live import announce, audiences, sign_ins
from games.live.audiences import Socket
from games.models import Room, Table
from games.room import presence, scene
from games.room.snapshot import MemberSnapshot
from games.web import limits, outages

logger = logging.getLogger(__name__)

T = TypeVar("T")

EVERY_SECONDS = 1
ROWS_A_QUERY = 400
PINGS_A_SECOND = 300
LONGEST_PING = 20

_heard: dict[int, bool] = {}  # by member: True for a sign of life, False for a page that closed
_checking: asyncio.Task[None] | None = None


def start() -> None:
    """Does nothing if the checks are already running."""
    global _checking
    loop = asyncio.get_running_loop()
    if _checking is None or _checking.done() or _checking.get_loop() is not loop:
        announce.deliver_on(loop)
        _checking = loop.create_task(_keep_checking())


def ping_seconds() -> int:
    """A crowded process asks its pages to ping less often, or it would do nothing else."""
    return min(LONGEST_PING, max(presence.PING_SECONDS, len(audiences.sockets) // PINGS_A_SECOND))


def heard_from(people: Iterable[MemberSnapshot], still_there: bool = True) -> None:
    for member in people:
        _heard[member.id] = still_there or _heard.get(member.id, False)


async def _keep_checking() -> None:
    renewed_at = monotonic()
    while audiences.sockets or _heard:
        await asyncio.sleep(EVERY_SECONDS)
        if monotonic() - renewed_at > limits.LEASE_SECONDS / 3:
            renewed_at = monotonic()
            await _renew_leases()
        try:
            await _save_presence()
            await _end_revoked()
            await _catch_up()
        except Error as error:
            outages.log("Checking the screens", error)
        except Exception:
            logger.exception("Checking the screens failed")


async def _renew_leases() -> None:
    for sockets in _batches(list(audiences.sockets)):
        leases = [socket.lease for socket in sockets if socket.lease and socket in audiences.sockets]
        await sync_to_async(limits.renew_leases, thread_sensitive=False)(leases)


async def _save_presence() -> None:
    heard = _heard.copy()
    _heard.clear()
    for batch in _batches([member for member, there in heard.items() if not there]):
        await database_sync_to_async(presence.closed_page)(batch)
    for batch in _batches([member for member, there in heard.items() if there]):
        await database_sync_to_async(presence.still_here)(batch, ping_seconds())


async def _end_revoked() -> None:
    """Not every way to end a sign-in tells its tables."""
    for sockets in _batches([socket for socket in audiences.sockets if socket.sign_in]):
        ended = await database_sync_to_async(sign_ins.ended)([socket.sign_in for socket in sockets if socket.sign_in])
        for socket in sockets:
            if socket.sign_in in ended:
                await socket.follow(None)


async def _catch_up() -> None:
    by_address: dict[str, list[Socket]] = defaultdict(list)
    for socket in audiences.sockets:
        by_address[socket.address].append(socket)
    for batch in _batches(list(by_address)):
        versions = await _versions(batch)
        for address in batch:
            latest, sockets = versions.get(address), by_address[address]
            if latest is None or any(socket.shown and socket.shown.version < latest for socket in sockets):
                await _show_afresh(address, sockets)


async def _show_afresh(address: str, sockets: list[Socket]) -> None:
    """One table that cannot be read or drawn does not stop the rest."""
    try:
        now = await database_sync_to_async(scene.load)(address)
        for socket in audiences.sockets.intersection(sockets):
            await socket.follow(now)
    except Error:
        raise
    except Exception:
        logger.exception("Table %s: its screens could not be brought up to date", address)


@database_sync_to_async
def _versions(addresses: list[str]) -> dict[str, int]:
    """Each one's `Scene.version`."""
    tables = Table.objects.filter(id__in=addresses).values_list("id", "version", "room__version")
    versions = {address: own + (rooms or 0) for address, own, rooms in tables}
    lobbies = Room.objects.filter(address__in=set(addresses) - versions.keys())
    return versions | dict(lobbies.values_list("address", "version"))


def _batches(rows: list[T]) -> Iterator[list[T]]:
    return (rows[start : start + ROWS_A_QUERY] for start in range(0, len(rows), ROWS_A_QUERY))
