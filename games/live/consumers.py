"""The live table: moves in, each screen's own HTML out."""

import asyncio
import logging
from io import BytesIO
from typing import Any
from urllib.parse import urlsplit
from uuid import UUID

from asgiref.sync import sync_to_async
from channels.consumer import get_handler_name
from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.core.handlers.asgi import ASGIRequest
from django.db import Error
from django.utils import translation
from django.utils.translation import gettext as _

from games.live import audiences, catch_up, move_queue, sign_ins
from games.live.sign_ins import SignedOut, SignIn
from games.room import presence, scene, tv_pass
from games.room.scene import Scene
from games.room.snapshot import MemberSnapshot
from games.rules import Refused
from games.screens import parts, phone, tv
from games.table import move_input, transactions
from games.text import caching, words
from games.web import addresses, crowding, languages, limits, outages, players

logger = logging.getLogger(__name__)

GONE = 4404  # the page reloads, and is told why
TOO_BIG = 4413
TOO_MANY = 4429
TRY_LATER = 4503

HOLD_ON_SECONDS = 1


class TableConsumer(AsyncWebsocketConsumer):
    channel_layer_alias = ""  # none: `audiences` listens to the layer, once for all of a room's sockets
    address = group = lease = links_begin = ""
    shown: Scene | None = None  # none until the first frame, and after being turned away
    sign_in: SignIn | None = None
    player: UUID | None = None
    people: tuple[MemberSnapshot, ...] = ()  # on this device. In a room, it matters who is here.

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        self.address = scope["url_route"]["kwargs"]["table_id"]
        self.language = languages.of(ASGIRequest(scope | {"method": "GET"}, BytesIO()))
        translation.activate(self.language)  # for this task, and the threads that work for it
        try:
            await super().__call__(scope, receive, send)
        except Exception as error:
            await self.give_up(error)
        finally:
            await self.tidy_up()  # `disconnect` is not called after an error

    async def give_up(self, error: Exception) -> None:
        if isinstance(error, Error):
            outages.log(f"Table {self.address}", error)
        else:
            logger.error("Table %s: a socket failed", self.address, exc_info=error)
        self.stop_following()
        await self.close(TRY_LATER)

    def stop_following(self) -> None:
        self.shown = None
        audiences.leave(self.group, self)

    async def tidy_up(self) -> None:
        self.stop_following()
        catch_up.heard_from(self.people, still_there=False)
        if self.lease:
            await sync_to_async(limits.end_lease, thread_sensitive=False)(self.lease)

    async def dispatch(self, message: dict[str, Any]) -> None:
        # Channels would visit the database thread before every message, even a ping.
        await getattr(self, get_handler_name(message))(message)

    async def connect(self) -> None:
        headers = {name: value.decode("latin-1").lower() for name, value in self.scope["headers"]}
        if not same_origin(headers.get(b"origin"), headers.get(b"host", "")):
            await self.close()
            return
        scheme = "https" if headers.get(b"origin", "").startswith("https:") else "http"
        self.reached_at = scheme, headers.get(b"host", "")
        self.parts: parts.Parts = {}
        # Use a thread of its own, not the one where moves queue, as a page polls until its socket answers.
        now = await move_queue.when_free(database_sync_to_async(self.arrive, thread_sensitive=False))
        if now is None or not self.admits(now):
            await self.close()
            return
        await self.accept()
        try:
            # Keep this off the database's one thread, which must never wait for Redis.
            take_a_place = sync_to_async(limits.lease_socket, thread_sensitive=False)
            self.lease = await take_a_place(str(self.player or self.address))
        except limits.TooMany as refusal:
            await self.turn_away(str(refusal))
            return
        self.allowance = limits.FrameAllowance()
        # A change that came between reading and joining is found by `catch_up`.
        self.group = now.room.id if now.room else self.address
        audiences.join(self.group, self)
        catch_up.start()
        await self.show(audiences.shared(now))
        catch_up.heard_from(self.people)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if self.shown is None:
            return
        if not self.allowance.spend():
            await self.turn_away(_("Too many messages at once."))
            return
        if len(bytes_data or (text_data or "").encode()) > move_input.MOST_BYTES:
            await self.close(TOO_BIG)
            return
        try:
            if any(member.away for member in self.people):
                await move_queue.when_free(database_sync_to_async(self.arrive))
            else:
                catch_up.heard_from(self.people)
            if text_data == "ping":
                await self.pong()
            else:
                await self.move(move_input.from_frame(text_data or ""))
                self.allowance.it_was_a_move()
        except SignedOut:
            await self.show(None)
        except Refused as refusal:
            await self.send(parts.note(words.refusal(refusal)))
        except Error as error:
            outages.log(f"Table {self.address}", error)
            await self.send(parts.note(outages.explain(error)))

    async def pong(self) -> None:
        await self.send(f"pong {catch_up.ping_seconds()}")

    async def move(self, wanted: move_input.MoveInput) -> None:
        self.reminder = asyncio.get_running_loop().call_later(HOLD_ON_SECONDS, self.ask_to_hold_on)
        try:
            await move_queue.submit(self.address, wanted, self.player, self.sign_in)
        finally:
            self.reminder.cancel()

    def ask_to_hold_on(self) -> None:
        """Sends a pong while a move waits. A page that heard nothing would reconnect and poll, adding to the load."""
        crowding.note_a_slow_move(self.address)
        audiences.in_background(self.pong())
        self.reminder = asyncio.get_running_loop().call_later(HOLD_ON_SECONDS, self.ask_to_hold_on)

    async def turn_away(self, reason: str) -> None:
        self.stop_following()
        await self.send(parts.note(reason))
        await self.close(TOO_MANY)

    async def follow(self, changed: Scene | None) -> None:
        """One socket that fails does not keep a change from the rest."""
        try:
            if self.shown:
                await self.show(changed)
        except Exception as error:
            await self.give_up(error)

    async def show(self, changed: Scene | None) -> None:
        now = self.shown.merged(changed) if self.shown and changed else changed
        if now and now is self.shown:
            return
        gone = False
        # Signing out touches the player's tables, so any change but a move is a reason to look.
        if self.sign_in and self.shown and changed and now and not now.follows_a_move_from(self.shown):
            gone = bool(await database_sync_to_async(sign_ins.ended)([self.sign_in]))
            now = self.shown and self.shown.merged(changed)  # a later change may have been shown during that wait
        if gone or now is None or not self.admits(now):
            self.stop_following()
            await self.close(GONE)
            return
        self.people = now.room.on_device(self.player) if now.room else ()
        with caching.drawing_in(self.language):  # one task brings a change to all of a room's sockets
            before, self.parts, self.shown = self.parts, self.draw(now), now
            frame = parts.frame(self.parts, before)
        await self.send(frame)

    def admits(self, now: Scene) -> bool:
        return now.admits(self.player)

    def draw(self, now: Scene) -> parts.Parts:
        return phone.draw(now, now.viewer(self.player), self.origin(now))

    def origin(self, now: Scene) -> str:
        """For invitations. It is worked out again only when the room changes, as it does when an address is chosen."""
        if now.room and not (self.shown and self.shown.room is now.room):
            self.links_begin = addresses.for_phones(*self.reached_at)
        return self.links_begin

    def player_now(self) -> UUID | None:
        session = self.scope["session"]
        players.end_if_revoked(session)
        return players.player_id(session)

    def arrive(self) -> Scene | None:
        self.player = self.player or self.player_now()
        self.sign_in = self.sign_in or sign_ins.of(self.scope["session"])
        now = scene.load(self.address)
        with transactions.without_waiting():
            return now and presence.arrive(now, self.player, will_ping=True)


class TvConsumer(TableConsumer):
    """It has no `player`, so it has no hand to show and cannot move."""

    browser: UUID | None = None  # the player whose cookie it has, so that someone who was removed is kept out

    def admits(self, now: Scene) -> bool:
        if self.shown and self.shown.room and now.room:
            return now.room.tv_pass == self.shown.room.tv_pass and not now.room.bars(self.browser)
        return tv_pass.admits(now.room, self.scope["cookies"], self.browser, now.invites)

    def draw(self, now: Scene) -> parts.Parts:
        return tv.draw(now, self.origin(now))

    def arrive(self) -> Scene | None:
        self.browser = self.player_now()
        return scene.load(self.address)


class NoSuchSocket(AsyncWebsocketConsumer):
    channel_layer_alias = ""

    async def connect(self) -> None:
        await self.close()


def same_origin(origin: str | None, host: str) -> bool:
    """Browsers always send Origin, so a socket without one is not riding on someone's cookie."""
    if origin is None or settings.SITE_URL:
        return origin in (None, settings.SITE_URL)
    try:
        return urlsplit(origin).netloc == host
    except ValueError:
        return False
