"""The real load: more and more people playing alone against the venues' characters, until the bots answer late."""

import asyncio
import gc
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from random import Random
from statistics import quantiles
from time import perf_counter
from typing import NamedTuple

import aiohttp
import psutil
from django.db.models import Max

from benchmarks import loads
from benchmarks.pages import SoloPlayer, Tally
from benchmarks.servers import Site
from benchmarks.tables import solo_tables
from games.models import SavedMove, Table

CROWDS = (50, 300, 400, 450, 500, 550, 650, 800)
MOST_LATE_MS = 250
SETTLE_SECONDS, MEASURE_SECONDS = 4, 16
ARRIVALS_A_SECOND = 50


class Step(NamedTuple):
    players: int
    late_p99_ms: float
    moves_per_s: float


class Crowd:
    def __init__(
        self, site: Site, web: aiohttp.ClientSession, playing: asyncio.TaskGroup, signed_in: bool = False
    ) -> None:
        self.signed_in = signed_in
        self.server, self.web, self.playing = psutil.Process(site.process.pid), web, playing
        self.players: list[SoloPlayer] = []
        self.tasks: list[asyncio.Task[None]] = []
        self.tally = Tally()

    async def grow_to(self, size: int, measure_for: float = MEASURE_SECONDS) -> Step:
        while len(self.players) < size:
            [seating], _ = await asyncio.gather(
                asyncio.to_thread(solo_tables, 1, self.signed_in), asyncio.sleep(1 / ARRIVALS_A_SECOND)
            )
            self.players.append(SoloPlayer(self.web, seating, self.tally, Random(len(self.players))))
            self.tasks.append(self.playing.create_task(self.players[-1].play()))
        gc.collect()
        gc.disable()  # a pause in this process would be counted as the server's lateness
        await asyncio.sleep(SETTLE_SECONDS)
        self.tally.lateness.clear()
        self.server.cpu_percent()
        moves, start = await _moves_saved(), perf_counter()
        await asyncio.sleep(measure_for)
        rate = (await _moves_saved() - moves) / (perf_counter() - start)
        gc.enable()
        overdue = [player.waiting_ms for player in self.players if player.waiting_ms > 0]
        step = Step(size, quantiles([*self.tally.lateness, *overdue], n=100, method="inclusive")[-1], rate)
        print(
            f"{size:4} players: late p99 {step.late_p99_ms:5.0f} ms, {rate:4.0f} moves a second, "
            f"daphne at {self.server.cpu_percent():3.0f}% of a core; so far {self.tally.redials} redials "
            f"and {self.tally.turned_away} new games refused",
            file=sys.stderr,
        )
        return step

    async def disperse(self) -> int:
        """Returns how many screens never showed a move that was saved, or showed one that was not."""
        for player in self.players:
            player.is_done = True
        await asyncio.sleep(10)  # for the bots to finish, and every page to catch up
        ids = [player.table_id for player in self.players]
        saved = dict(await asyncio.to_thread(list, Table.objects.filter(id__in=ids).values_list("id", "version")))
        for task in self.tasks:
            task.cancel()
        return sum(player.screen.version != saved[player.table_id] for player in self.players)


async def _moves_saved() -> int:
    return int((await asyncio.to_thread(SavedMove.objects.aggregate, Max("id")))["id__max"])


@asynccontextmanager
async def gathered(site: Site, signed_in: bool = False) -> AsyncIterator[Crowd]:
    connector = aiohttp.TCPConnector(limit=0)
    async with (
        aiohttp.ClientSession(site.url, connector=connector, cookie_jar=aiohttp.DummyCookieJar()) as web,
        asyncio.TaskGroup() as playing,
    ):
        yield Crowd(site, web, playing, signed_in)


async def solo(site: Site) -> loads.Figures:
    steps: list[Step] = []
    async with gathered(site) as crowd:
        carried = Step(0, 0, 0)
        for size in CROWDS:
            steps.append(await crowd.grow_to(size))
            if steps[-1].late_p99_ms > MOST_LATE_MS:
                break
            carried = steps[-1]
        steps.append(await crowd.grow_to(2 * carried.players))
        lost = await crowd.disperse()
    return {
        "solo_players": carried.players,
        "solo_late_p99_ms": carried.late_p99_ms,
        "solo_moves_per_s": carried.moves_per_s,
        "overload_share": steps[-1].moves_per_s / max(step.moves_per_s for step in steps),
        "overload_late_p99_ms": steps[-1].late_p99_ms,
        "bare_moves_per_s": await loads.bare_moves_per_s(frame_bytes=1000),
        "lost": lost,
    }
