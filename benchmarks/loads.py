"""The loads that bin/bench puts on a server. Each is bounded in count and in time."""

import asyncio
import gzip
import re
import sys
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from statistics import mean, median, quantiles
from time import perf_counter
from urllib.parse import urljoin
from urllib.request import Request

import psutil

from benchmarks.screens import LiveTable, Seating
from benchmarks.servers import ROOT, Site, fetch
from benchmarks.tables import family_tables

Figures = dict[str, float]


@asynccontextmanager
async def seated(site: Site, seatings: list[Seating]) -> AsyncIterator[list[LiveTable]]:
    tables, door = [LiveTable(seating) for seating in seatings], asyncio.Semaphore(10)

    async def sit(table: LiveTable) -> None:
        async with door:
            await table.open(site.port)

    await asyncio.gather(*map(sit, tables))
    try:
        yield tables
    finally:
        for table in tables:
            for screen in table.screens:
                screen.socket.transport.abort()
        await asyncio.gather(*(task for table in tables for task in table.listening), return_exceptions=True)


@asynccontextmanager
async def crowd(site: Site, count: int) -> AsyncIterator[list[LiveTable]]:
    """Fifty tables at a time, so that nobody is taken to be away before their socket has opened."""
    async with AsyncExitStack() as stack:
        batches = [await stack.enter_async_context(seated(site, await make(50))) for _ in range(count // 50)]
        yield [table for batch in batches for table in batch]


async def make(count: int, cards: int = 52) -> list[Seating]:
    return await asyncio.to_thread(family_tables, count, cards=cards)


def memory_kb(site: Site) -> float:
    return psutil.Process(site.process.pid).memory_info().rss / 1024


async def speed(site: Site) -> Figures:
    figures = await _long_games(site)
    async with seated(site, await make(40)) as tables:
        figures["moves_per_s"] = await _flat_out(tables, 10)
        figures["lost"] += sum(table.lost for table in tables)
    before = memory_kb(site)
    async with crowd(site, 200) as tables:
        figures["socket_kb"] = (memory_kb(site) - before) / 1000
        paced = await asyncio.gather(*(_every_two_seconds(table, turn / 100) for turn, table in enumerate(tables)))
        times = [time for one_table in paced for time in one_table]
        figures |= {"loaded_p50_ms": median(times), "loaded_p99_ms": quantiles(times, n=100)[-1]}
        figures["lost"] += sum(table.lost for table in tables)
    figures["bare_moves_per_s"] = await bare_moves_per_s(int(figures["mean_update_bytes"]))
    return figures | {"first_page_kb": first_page_bytes(site, (await make(1))[0]) / 1000}


async def bare_moves_per_s(frame_bytes: int) -> float:
    bare = Site(sys.executable, "-m", "benchmarks.bare", PYTHONPATH=ROOT, FRAME_BYTES=frame_bytes)
    try:
        async with seated(bare.start(), [Seating(f"bare{number}", ["none"] * 4) for number in range(40)]) as tables:
            return await _flat_out(tables, 5)
    finally:
        bare.kill()


async def idle(site: Site) -> Figures:
    before = memory_kb(site)
    async with crowd(site, 2000) as tables:
        await asyncio.sleep(5)
        server = psutil.Process(site.process.pid)
        server.cpu_percent()
        await asyncio.sleep(10)
        figures = {"idle_cpu_percent": server.cpu_percent(), "idle_socket_kb": (memory_kb(site) - before) / 10_000}
        times = [await table.move() for table in tables[:300]]
        lost = sum(table.lost for table in tables)
    return figures | {"idle_p50_ms": median(times), "idle_p99_ms": quantiles(times, n=100)[-1], "lost": lost}


async def memory(site: Site) -> Figures:
    """Short games of two plays, ten at a time."""

    async def play(table: LiveTable) -> None:
        await table.open(site.port)
        while not table.over and not table.lost:
            await table.move(calling=False)
        await table.close()

    figures = {"lost": 0.0}
    for finished in range(10, 5001, 10):
        tables = [LiveTable(seating) for seating in await make(10, cards=5)]
        await asyncio.gather(*map(play, tables))
        figures["lost"] += sum(table.lost for table in tables)
        if finished % 1000 == 0:
            figures[f"memory_mb_after_{finished}"] = memory_kb(site) / 1024
            print(f"{finished} games: {memory_kb(site) / 1024:.0f} MB", file=sys.stderr)
    return figures


async def _long_games(site: Site) -> Figures:
    """One table at a time. Moves 5 to 16 stand for move 5, and 497 to 508 for move 500: the same mix of kinds."""
    games: list[list[float]] = []
    sizes, lost = [], 0
    for seating in await make(4):
        async with seated(site, [seating]) as [table]:
            games.append([await table.move() for _ in range(508)])
            sizes += [size for screen in table.screens for size in screen.sizes]
            lost += table.lost
    return {
        "one_table_p50_ms": median(time for game in games for time in game),
        "move_500_over_5": median(time for game in games[1:] for time in game[496:])
        / median(time for game in games[1:] for time in game[4:16]),
        "update_bytes": median(sizes),
        "mean_update_bytes": mean(sizes),
        "lost": lost,
    }


async def _every_two_seconds(table: LiveTable, offset: float) -> list[float]:
    start, times = perf_counter() + offset, []
    for turn in range(12):
        await asyncio.sleep(start + 2 * turn - perf_counter())
        times.append(await table.move())
    return times


async def _flat_out(tables: list[LiveTable], seconds: float) -> float:
    start = perf_counter()

    async def play(table: LiveTable) -> None:
        while perf_counter() - start < seconds and not table.over:
            await table.move()

    await asyncio.gather(*map(play, tables))
    return sum(table.moves for table in tables) / (perf_counter() - start)


def first_page_bytes(site: Site, seating: Seating) -> int:
    """The page and all that it links to, with headers. The style sheets hold their own pictures."""
    waiting, total = [f"{site.url}/table/{seating.table_id}/"], 0
    for url in waiting:
        headers = {"Accept-Encoding": "gzip", "Cookie": f"cheat_table={seating.sessions[0]}"}
        with fetch(Request(url, headers=headers)) as response:
            body = response.read()
        total += len(body) + len(str(response.headers))
        text = (gzip.decompress(body) if response.headers["Content-Encoding"] else body).decode(errors="ignore")
        links = {urljoin(url, link) for link in re.findall(r'"(/static/[^"#]+)', text)}
        waiting += links.difference(waiting)
    return total
