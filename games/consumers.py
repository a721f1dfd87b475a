"""The live table: moves in, each seat's own HTML out."""

import logging
from typing import Any
from urllib.parse import urlsplit
from uuid import UUID

from channels.consumer import get_handler_name
from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncWebsocketConsumer
from django.db import Error

from games import announce, choices, lookout, parts, players, screen, snapshot
from games.play import submit_move
from games.rules import Refused
from games.snapshot import Snapshot

logger = logging.getLogger(__name__)

GONE = 4404  # the page reloads, and is told why
TOO_BIG = 4413


class TableConsumer(AsyncWebsocketConsumer):
    table_id = ""
    version = -1
    player: UUID | None = None

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            await super().__call__(scope, receive, send)
        finally:
            # `disconnect` is not called after an error.
            lookout.forget(self)
            if self.table_id:
                await self.channel_layer.group_discard(announce.group(self.table_id), self.channel_name)

    async def dispatch(self, message: dict[str, Any]) -> None:
        # Channels would visit the database thread before every message, even one that only draws.
        await getattr(self, get_handler_name(message))(message)

    async def connect(self) -> None:
        if not self._same_origin():
            await self.close()
            return
        self.table_id = self.scope["url_route"]["kwargs"]["table_id"]
        self.shown: parts.Parts = {}
        # Join before reading, so that no change can fall between the two.
        await self.channel_layer.group_add(announce.group(self.table_id), self.channel_name)
        table = await database_sync_to_async(self._sit_down)()
        if table is None or not table.admits(self.player):
            await self.close()
            return
        await self.accept()
        lookout.watch(self)
        await self.show(table)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if text_data == "ping":
            await self.send("pong")
            return
        if len(bytes_data or (text_data or "").encode()) > choices.MOST_BYTES:
            await self.close(TOO_BIG)
            return
        try:
            await database_sync_to_async(submit_move)(self.table_id, choices.from_frame(text_data or ""), self.player)
        except Refused as refusal:
            await self.send(parts.note(str(refusal)))
        except Error as error:
            logger.warning("Table %s: a move was not saved (%s)", self.table_id, type(error).__name__)
            await self.send(parts.note("That could not be saved just now. Please try again."))

    async def table_changed(self, message: dict[str, Any]) -> None:
        if self.version >= 0:
            await self.show(announce.unpack(message["snapshot"]))

    async def show(self, table: Snapshot | None) -> None:
        if table is None or not table.admits(self.player):
            await self.close(GONE)
        elif table.version > self.version:
            before, self.shown, self.version = self.shown, screen.draw(table, self.player), table.version
            await self.send(parts.frame(self.shown, before))

    def _sit_down(self) -> Snapshot | None:
        self.player = players.player_id(self.scope["session"])
        return snapshot.load(self.table_id)

    def _same_origin(self) -> bool:
        """Browsers always send Origin, so a socket without one is not riding on someone's cookie."""
        headers = {name: value.decode("latin-1").lower() for name, value in self.scope["headers"]}
        try:
            return b"origin" not in headers or urlsplit(headers[b"origin"]).netloc == headers.get(b"host")
        except ValueError:
            return False


class NoSuchSocket(AsyncWebsocketConsumer):
    async def connect(self) -> None:
        await self.close()
