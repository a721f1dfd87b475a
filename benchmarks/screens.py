"""Screens on real sockets, which read their frames and ping as a page does."""

import asyncio
import json
import re
from dataclasses import dataclass
from time import perf_counter
from typing import Any

from websockets.asyncio.client import ClientConnection, connect

LOST_AFTER = 5
PART = re.compile(r'<div id="([\w-]+)" hx-swap-oob[^>]*>')


@dataclass
class Seating:
    """What it takes to sit at a table: its id, and each person's session."""

    table_id: str
    sessions: list[str]


class Screen:
    socket: ClientConnection
    ping_seconds = 4

    def __init__(self, table_id: str, session: str | None) -> None:
        self.path = f"/table/{table_id}/{'' if session else 'tv/'}socket/"
        self.headers = {"Cookie": f"cheat_table={session}"} if session else {}
        self.version, self.controls, self.hand, self.over = -1, "", "", False
        self.sizes: list[int] = []
        self.changed = asyncio.Event()

    async def open(self, port: int) -> None:
        url = f"ws://127.0.0.1:{port}{self.path}"
        self.socket = await connect(
            url, additional_headers=self.headers, proxy=None, ping_interval=None, compression=None, open_timeout=30
        )
        self.read(str(await self.socket.recv()))

    async def listen(self) -> None:
        pinging = asyncio.create_task(self._ping())
        try:
            async for frame in self.socket:
                if str(frame).startswith("pong"):
                    self.ping_seconds = int(frame[5:])
                else:
                    self.sizes.append(len(frame))
                    self.read(str(frame))
        finally:
            pinging.cancel()

    def read(self, frame: str) -> None:
        pieces = PART.split(frame)
        parts = {name: html.removesuffix("</div>") for name, html in zip(pieces[1::2], pieces[2::2], strict=True)}
        self.version = int(parts.get("version", self.version))
        self.controls, self.hand = parts.get("controls", self.controls), parts.get("hand", self.hand)
        self.over = self.over or bool(parts.get("result"))
        self.changed.set()

    @property
    def step(self) -> int | None:
        found = re.search(r'name="step" value="(\d+)"', self.controls)
        return int(found[1]) if found else None

    def choose(self, call: bool = False, honest: bool = False) -> dict[str, Any] | None:
        """A move, if this screen is being asked for one."""
        if 'name="move"' not in self.controls:
            return None
        fields = dict(re.findall(r'name="(step|claim|move)" value="(\w+)"', self.controls))
        if fields["move"] != "play":
            return {"step": int(fields["step"]), "move": "call" if call else "let_go"}
        cards = sorted(re.findall(r'value="(\w\w)"', self.hand), key=lambda card: card[0] == fields["claim"])[:1]
        if honest:
            cards = re.findall(rf'value="({fields["claim"]}\w)"', self.hand) or cards
        return {"step": int(fields["step"]), "move": "play", "cards": cards, "claim": fields["claim"]}

    async def reach(self, version: int) -> None:
        while self.version < version:
            self.changed.clear()
            await self.changed.wait()

    async def _ping(self) -> None:
        while True:
            await asyncio.sleep(self.ping_seconds)
            await self.socket.send("ping")


class LiveTable:
    """Four phones and a TV."""

    def __init__(self, seating: Seating) -> None:
        self.screens = [Screen(seating.table_id, session) for session in (*seating.sessions, None)]
        self.moves = self.lost = 0

    @property
    def over(self) -> bool:
        return self.screens[-1].over

    async def open(self, port: int) -> None:
        self.listening = []
        for screen in self.screens:
            await screen.open(port)
            self.listening.append(asyncio.create_task(screen.listen()))
        await self._settle(max(screen.version for screen in self.screens))

    async def close(self) -> None:
        await asyncio.gather(*(screen.socket.close() for screen in self.screens))
        await asyncio.gather(*self.listening, return_exceptions=True)

    async def move(self, calling: bool = True) -> float:
        """Milliseconds from sending a move until all five screens show it.

        Every play is a lie and every third is called, so the game never ends.
        """
        call = calling and self.moves % 12 == 11
        mover, choice = next((screen, choice) for screen in self.screens if (choice := screen.choose(call)))
        version, sent = mover.version + 1, perf_counter()
        await mover.socket.send(json.dumps(choice))
        await self._settle(version)
        self.moves += 1
        return 1000 * (perf_counter() - sent)

    async def _settle(self, version: int) -> None:
        try:
            async with asyncio.timeout(LOST_AFTER):
                # A change to the room raises the version too, so a screen may have gone further than was asked.
                while behind := [screen for screen in self.screens if screen.version < version]:
                    await behind[0].reach(version)
                    version = max(screen.version for screen in self.screens)
        except TimeoutError:
            self.lost += 1
