"""After a commit, tell the screens. The message may be lost, which `catch_up` makes up for."""

import asyncio
import threading
from contextvars import Context
from functools import cache
from typing import Any

from django.dispatch import receiver

from games.live import audiences
from games.models import Room, Table
from games.room import scene
from games.room.locking import room_changed
from games.room.scene import Scene
from games.table.locking import table_changed
from games.table.snapshot import of_table

_screens_loop: asyncio.AbstractEventLoop | None = None


def deliver_on(loop: asyncio.AbstractEventLoop) -> None:
    """Changes are made on other threads, and sockets can be written to only on their own loop."""
    global _screens_loop
    _screens_loop = loop


@receiver(table_changed)
def announce_table(table: Table, **signal: Any) -> None:
    _announce(table.room_id or table.id, Scene(table.id, of_table(table), None))


@receiver(room_changed)
def announce_room(room: Room, **signal: Any) -> None:
    _announce(room.id, scene.of(room))


def _announce(group: str, changed: Scene) -> None:
    loop = _screens_loop if _screens_loop and _screens_loop.is_running() else _own_loop()
    # An empty context, so that nothing of the request that made the change follows it onto the loop.
    loop.call_soon_threadsafe(audiences.tell, group, changed, context=Context())


@cache
def _own_loop() -> asyncio.AbstractEventLoop:
    """For a process with no screens. One long-lived loop keeps one connection to the layer."""
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, name="announcer", daemon=True).start()
    return loop
