"""Keeps requests from crowding out the tables. Each request has a thread, and all threads share one interpreter."""

import asyncio
from contextlib import AbstractAsyncContextManager, nullcontext
from typing import Any
from weakref import WeakValueDictionary

from games.web import crowding
from server import garbage

MOST_REQUESTS = 12  # at once; the rest wait their turn
# A download or a merge can take many seconds, so these queue apart from the rest.
MOST_ACCOUNT_REQUESTS = 6  # at once
MOST_POLLS = 2  # at once
# Pages poll at a steady beat, so if none could wait, the same page would lose its turn every time.
MOST_WAITING_POLLS = 20  # any other is told that there is nothing new, and its page soon asks again
# While moves are being kept waiting, no poll waits its turn, and polls are slowed.
REST_SECONDS = 0.2  # the pause after each poll that is served
HOLD_SECONDS = 2  # the pause before answering each poll that is turned away


class Gate:
    def __init__(self, application: Any) -> None:
        self.application = application
        self.requests, self.polls = asyncio.Semaphore(MOST_REQUESTS), asyncio.Semaphore(MOST_POLLS)
        self.account_requests = asyncio.Semaphore(MOST_ACCOUNT_REQUESTS)
        self.open_polls = 0  # being served, or waiting to be
        self.paths: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        path = scope["path"]
        if path.startswith(("/static/", "/healthz")):  # these are quick, whatever the database is doing
            await self.application(scope, receive, send)
        elif path.endswith("/poll/") and not self.has_room_for_a_poll():
            if crowding.moves_are_slow():
                await asyncio.sleep(HOLD_SECONDS)
            await send({"type": "http.response.start", "status": 204, "headers": [(b"cache-control", b"no-store")]})
            await send({"type": "http.response.body"})
        elif path.endswith("/poll/"):
            await self.poll(scope, receive, send)
        elif path.startswith("/account/"):
            await self.account(scope, receive, send)
        else:
            async with self.one_at_a_time(path), self.requests:
                await self.application(scope, receive, send)

    def one_at_a_time(self, path: str) -> AbstractAsyncContextManager[None]:
        """Otherwise, taps at a table that is stuck could take every thread and every database connection."""
        return self.paths.setdefault(path, asyncio.Lock()) if path.startswith("/table/") else nullcontext()

    async def account(self, scope: Any, receive: Any, send: Any) -> None:
        async def send_and_count(message: dict[str, Any]) -> None:
            garbage.collector.downloaded += len(message.get("body", b""))
            await send(message)

        async with self.account_requests:
            await self.application(scope, receive, send_and_count)

    def has_room_for_a_poll(self) -> bool:
        return self.open_polls < MOST_POLLS + (0 if crowding.moves_are_slow() else MOST_WAITING_POLLS)

    async def poll(self, scope: Any, receive: Any, send: Any) -> None:
        self.open_polls += 1
        try:
            async with self.one_at_a_time(scope["path"]), self.polls:
                await self.application(scope, receive, send)
                if crowding.moves_are_slow():
                    await asyncio.sleep(REST_SECONDS)
        finally:
            self.open_polls -= 1
