"""The sockets in this process that follow each room or solo table, and how a change reaches them.

A change made here is handed straight over. One made in another process comes by the channel layer, which is listened to
in the background, so that no socket ever waits for Redis.
"""

import asyncio
import logging
import secrets
from collections.abc import Coroutine
from contextlib import suppress
from functools import lru_cache
from typing import Any, Protocol

import msgspec
from channels.layers import get_channel_layer
from django.conf import settings
from redis import RedisError

from games.live.sign_ins import SignIn
from games.room.scene import Scene

logger = logging.getLogger(__name__)

THIS_PROCESS = secrets.token_hex(8)
REDIS_SECONDS = 2


class Socket(Protocol):
    address: str
    shown: Scene | None
    lease: str
    sign_in: SignIn | None

    async def follow(self, changed: Scene | None) -> None: ...


sockets: set[Socket] = set()
_audiences: dict[str, set[Socket]] = {}
_listeners: dict[str, asyncio.Task[None]] = {}
_unpublished: dict[tuple[str, str], Scene] = {}  # by group and address
_publishing: asyncio.Task[None] | None = None
_running: set[asyncio.Task[None]] = set()  # the loop keeps only weak references


def join(group: str, socket: Socket) -> None:
    """`group` is a room's id, whichever of its games the socket shows, or else a solo table's."""
    sockets.add(socket)
    _audiences.setdefault(group, set()).add(socket)
    if group not in _listeners and (layer := get_channel_layer()):
        _listeners[group] = in_background(_listen(layer, group))


def leave(group: str, socket: Socket) -> None:
    sockets.discard(socket)
    audience = _audiences.get(group, set())
    audience.discard(socket)
    if not audience:
        _audiences.pop(group, None)
        if listener := _listeners.pop(group, None):
            listener.cancel()


def tell(group: str, changed: Scene) -> None:
    """Tells the group's sockets in every process. Call it on the event loop."""
    global _publishing
    if group in _audiences:
        in_background(_show(group, changed))
    if settings.CHANNEL_LAYERS and (layer := get_channel_layer()):  # it is slow to find that there is none
        earlier = _unpublished.get((group, changed.address))
        _unpublished[group, changed.address] = earlier.merged(changed) if earlier else changed
        if _publishing is None or _publishing.done() or _publishing.get_loop() is not asyncio.get_running_loop():
            _publishing = in_background(_publish(layer))


def in_background(work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
    task = asyncio.create_task(work)
    _running.add(task)
    task.add_done_callback(_running.discard)
    return task


def shared(now: Scene) -> Scene:
    """The copy that the table's other sockets hold, if they have just loaded the same."""
    return _unpack(msgspec.json.encode(now))


@lru_cache(maxsize=64)
def _unpack(packed: bytes) -> Scene:
    return msgspec.json.decode(packed, type=Scene)


async def _show(group: str, changed: Scene) -> None:
    for socket in list(_audiences.get(group, ())):
        await socket.follow(changed)


async def _publish(layer: Any) -> None:
    """The layer sends one message at a time. When it falls behind, a table's changes wait as one."""
    while _unpublished:
        group, _address = oldest = next(iter(_unpublished))
        message = {"from": THIS_PROCESS, "scene": msgspec.json.encode(_unpublished.pop(oldest))}
        try:
            async with asyncio.timeout(REDIS_SECONDS):
                await layer.group_send(f"table.{group}", message)
        except (RedisError, OSError) as error:
            logger.warning("Table %s: other processes were not told (%s)", group, type(error).__name__)
            _unpublished.clear()  # each would wait as long, and `catch_up` finds them sooner


async def _listen(layer: Any, group: str) -> None:
    """Until Redis answers, `catch_up` finds every change."""
    name, channel = f"table.{group}", ""
    try:
        while True:
            with suppress(RedisError):
                channel = channel or await layer.new_channel()
                await layer.group_add(name, channel)
                break
            await asyncio.sleep(1)
        while True:
            message = await layer.receive(channel)
            if message["from"] != THIS_PROCESS:
                in_background(_show(group, _unpack(message["scene"])))
    finally:
        with suppress(RedisError):
            await layer.group_discard(name, channel)
