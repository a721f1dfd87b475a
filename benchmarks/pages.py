"""Someone playing alone against bots, through a client that behaves as the page does: see static/js/socket.js."""

import asyncio
import json
import re
from contextlib import suppress
from dataclasses import dataclass, field
from random import Random
from time import perf_counter
from typing import Any

import aiohttp

from benchmarks.screens import Screen, Seating
from games.table import pacing

REPLY_TIMEOUT, CONNECT_TIMEOUT, POLL_INTERVAL = 2.5, 10, 0.7
TO_PLAY, TO_ANSWER, TO_PLAY_AGAIN = (2, 4), (1, 2), (3, 6)  # seconds
CALLS = 0.15
TOKEN = "0" * 32  # any form token will do, if the cookie has the same

FAILURES = (aiohttp.ClientError, TimeoutError)


@dataclass
class Tally:
    lateness: list[float] = field(default_factory=list)  # milliseconds, of the bots' answers to a person's play
    redials: int = 0
    turned_away: int = 0


class SoloPlayer:
    def __init__(self, web: aiohttp.ClientSession, seating: Seating, tally: Tally, rng: Random) -> None:
        self.web, self.tally, self.rng = web, tally, rng
        self.table_id, self.session = seating.table_id, seating.sessions[0]
        self.headers = {"Cookie": f"cheat_table={self.session}; csrftoken={TOKEN}", "X-CSRFToken": TOKEN}
        self.socket: aiohttp.ClientWebSocketResponse | None = None
        self.deadline: asyncio.Timeout | None = None
        self.played_at: float | None = None
        self.is_done = False  # so it only watches
        self.screen = Screen(self.table_id, self.session)

    @property
    def waiting_ms(self) -> float:
        """How late the answers that it is still waiting for are."""
        return 1000 * (perf_counter() - self.played_at - pacing.SUSPENSE) if self.played_at else 0

    async def play(self) -> None:
        """Game after game, until it is cancelled."""
        while True:
            async with asyncio.TaskGroup() as page:
                scripts = [page.create_task(self._keep_a_socket()), page.create_task(self._poll())]
                await self._play_one_game()
                for script in scripts:
                    script.cancel()
            await self._play_again()

    async def _play_one_game(self) -> None:
        screen = self.screen
        while not screen.over:
            if self.is_done or not (choice := screen.choose(call=self.rng.random() < CALLS, honest=True)):
                await screen.reach(screen.version + 1)
                continue
            await asyncio.sleep(self.rng.uniform(*(TO_PLAY if choice["move"] == "play" else TO_ANSWER)))
            if self.is_done:
                continue
            self.played_at = perf_counter() if choice["move"] == "play" else None
            await self._send(choice)
            with suppress(TimeoutError):  # after which a person would tap again
                async with asyncio.timeout(8):
                    while not screen.over and screen.step == choice["step"] and screen.choose():
                        await screen.reach(screen.version + 1)
            if choice["move"] == "play" and screen.step != choice["step"]:
                while not screen.over and screen.step == choice["step"] + 1:
                    await screen.reach(screen.version + 1)
                self.tally.lateness.append(self.waiting_ms)
            self.played_at = None

    async def _play_again(self) -> None:
        while True:
            await asyncio.sleep(self.rng.uniform(*TO_PLAY_AGAIN))
            if self.is_done:
                continue
            with suppress(*FAILURES):
                async with self.web.post(f"/table/{self.table_id}/again/", headers=self.headers) as answer:
                    await answer.read()
                if answer.ok:
                    self.table_id = re.findall("[0-9a-f]{24}", answer.url.path)[0]
                    self.screen = Screen(self.table_id, self.session)
                    return
                self.tally.turned_away += 1

    async def _send(self, move: dict[str, Any]) -> None:
        with suppress(*FAILURES):
            if self.socket:
                await self._say(json.dumps(move))
            else:
                headers = self.headers | {"HX-Request": "true"}
                async with self.web.post(f"/table/{self.table_id}/move/", data=move, headers=headers):
                    pass

    async def _say(self, text: str) -> None:
        if self.socket and self.deadline:
            if self.deadline.when() is None:
                self.deadline.reschedule(asyncio.get_running_loop().time() + REPLY_TIMEOUT)
            if text == "ping" or self.ping_seconds == 4:
                self.ping_at = perf_counter() + self.ping_seconds
            await self.socket.send_str(text)

    async def _keep_a_socket(self) -> None:
        failures = 0
        while True:
            try:
                async with asyncio.timeout(CONNECT_TIMEOUT) as self.deadline, self._dial() as socket:
                    async for message in socket:
                        failures = 0
                        self._hear(socket, message.data)
            except FAILURES:
                pass
            finally:
                self.socket = self.deadline = None
            failures += 1
            self.tally.redials += 1
            await asyncio.sleep(min(0.4 * failures, 4) * self.rng.uniform(0.5, 1.5))

    def _dial(self) -> Any:
        return self.web.ws_connect(self.screen.path, headers=self.headers)

    def _hear(self, socket: aiohttp.ClientWebSocketResponse, frame: str) -> None:
        assert self.deadline
        if not self.deadline.expired():
            self.deadline.reschedule(None)
        is_pong = frame.startswith("pong")
        if is_pong or not self.socket:
            self.ping_seconds = int(frame[5:]) if is_pong else 4
            self.ping_at = perf_counter() + self.ping_seconds
        self.socket = socket
        if not is_pong:
            self.screen.read(frame)

    async def _poll(self) -> None:
        """And ping, whichever is called for."""
        while True:
            await asyncio.sleep(POLL_INTERVAL)
            with suppress(*FAILURES):
                if not self.socket:
                    url = f"/table/{self.table_id}/poll/?seen={self.screen.version}"
                    async with self.web.get(url, headers=self.headers | {"HX-Request": "true"}) as answer:
                        frame = await answer.text()
                    if answer.status == 200 and not self.socket:
                        self.screen.read(frame)
                elif perf_counter() > self.ping_at:
                    await self._say("ping")
