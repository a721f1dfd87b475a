"""The ceiling: a consumer that only fans a frame out to its table's sockets, on the same server."""

import asyncio
import os
import sys
import time
from contextlib import suppress
from typing import Any

import django
from channels.generic.websocket import AsyncWebsocketConsumer
from channels.layers import InMemoryChannelLayer
from django.conf import settings


class QuickLayer(InMemoryChannelLayer):
    """The stock layer, less the work that would make this ceiling too easy to reach."""

    _cleaned_at = 0.0

    async def group_send(self, group: str, message: dict[str, Any]) -> None:
        # The stock layer makes a task and a deep copy for every member.
        for channel in self.groups.get(group, ()):
            queue = self.channels.get(channel) or self.channels.setdefault(channel, asyncio.Queue(self.capacity))
            with suppress(asyncio.QueueFull):
                queue.put_nowait((time.time() + self.expiry, message))

    def _clean_expired(self) -> None:
        # The stock layer scans every channel on every call.
        if time.monotonic() - self._cleaned_at > 30:
            self._cleaned_at = time.monotonic()
            super()._clean_expired()  # type: ignore[misc]


class Bare(AsyncWebsocketConsumer):
    padding = "x" * int(os.environ.get("FRAME_BYTES", "0"))

    async def connect(self) -> None:
        self.group, self.version = self.scope["path"].split("/")[2], 0
        await self.channel_layer.group_add(self.group, self.channel_name)
        await self.accept()
        ask = '<input name="step" value="0"><button name="move" value="let_go">'
        await self.send(f'<div id="version" hx-swap-oob>0</div><div id="controls" hx-swap-oob>{ask}</div>')

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if text_data != "ping":
            await self.channel_layer.group_send(self.group, {"type": "moved"})

    async def moved(self, message: dict[str, Any]) -> None:
        self.version += 1
        await self.send(
            f'<div id="version" hx-swap-oob>{self.version}</div><div id="x" hx-swap-oob>{self.padding}</div>'
        )


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    django.setup()
    settings.CHANNEL_LAYERS = settings.CHANNEL_LAYERS or {"default": {"BACKEND": "__main__.QuickLayer"}}

    from channels.routing import ProtocolTypeRouter

    from config import asgi
    from server import runner

    routes = ProtocolTypeRouter({"http": asgi.pages, "websocket": Bare.as_asgi()})
    runner.serve("127.0.0.1", int(sys.argv[-1]), lambda: None, routes)
