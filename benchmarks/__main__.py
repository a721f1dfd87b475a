"""bin/bench: starts a server of its own on loopback, loads it, prints the figures and stops."""

import argparse
import asyncio
import json
import os
import resource
import sys
from contextlib import ExitStack
from importlib import import_module
from typing import TypeVar

from benchmarks import scratch
from benchmarks.servers import MANAGE, Postgres, Process, Redis, Site, find

P = TypeVar("P", bound=Process)

MOST_SECONDS = 175
MOST_SECONDS_LONG = 420  # for the solo load, and for opening 10,000 idle sockets

LABELS = {
    "one_table_p50_ms": "Move to five screens at one table, p50 (ms)",
    "loaded_p50_ms": "200 tables, a move every 2 s, p50 (ms)",
    "loaded_p99_ms": "200 tables, a move every 2 s, p99 (ms)",
    "moves_per_s": "Flat out (moves a second)",
    "bare_moves_per_s": "Bare consumer, flat out (moves a second)",
    "move_500_over_5": "Move 500 over move 5",
    "socket_kb": "Memory for a socket (KB)",
    "first_page_kb": "First table page on the wire (KB)",
    "update_bytes": "Update, median (bytes)",
    "mean_update_bytes": "Update, mean (bytes)",
    "solo_players": "Solo players carried",
    "solo_late_p99_ms": "Their bots' answers late, p99 (ms)",
    "solo_moves_per_s": "Their moves a second",
    "overload_share": "Moves a second at twice as many, over the best",
    "overload_late_p99_ms": "Bots' answers late at twice as many, p99 (ms)",
    "lost": "Moves that some screen never showed",
}


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="bin/bench", description=__doc__)
    parser.add_argument("--json", action="store_true")
    parser.add_argument("--hosted", action="store_true", help="start PostgreSQL, Redis, a daphne, a worker and beat")
    parser.add_argument(
        "--load",
        choices=["speed", "solo", "idle", "memory"],
        default="speed",
        help="solo: people alone against bots; idle: 2,000 tables left open; memory: 1,000 finished games",
    )
    return parser.parse_args()


def measure(stack: ExitStack, hosted: bool, load: str) -> dict[str, float]:
    def started(process: P) -> P:
        stack.callback(process.kill)
        return process.start()

    if hosted:
        if not (find("postgres") and find("redis-server")):
            sys.exit("--hosted needs PostgreSQL and Redis. On Debian: sudo apt install postgresql redis-server")
        scratch.set_up(DATABASE_URL=started(Postgres()).url, REDIS_URL=started(Redis()).url)
    else:
        scratch.set_up()
    site = started(Site(*MANAGE, "web" if hosted else "serve"))
    if hosted:
        started(Process(*MANAGE, "worker"))
        started(Process(*MANAGE, "beat"))
    loads = import_module("benchmarks.solo" if load == "solo" else "benchmarks.loads")
    figures: dict[str, float] = asyncio.run(getattr(loads, load)(site))
    print(site.output().partition("Ctrl-C to stop.\n")[2], end="", file=sys.stderr)
    return figures


def main() -> None:
    chosen = arguments()
    hosted = chosen.hosted or bool(os.environ.get("DATABASE_URL") and os.environ.get("REDIS_URL"))
    hard = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(hard, 12_000), hard))
    scratch.stop_after(MOST_SECONDS_LONG if chosen.load in ("solo", "idle") else MOST_SECONDS)
    with ExitStack() as stack:
        figures = {name: round(value, 2) for name, value in measure(stack, hosted, chosen.load).items()}
    if chosen.json:
        print(json.dumps(figures))
    else:
        for name, value in figures.items():
            print(f"{LABELS.get(name, name.replace('_', ' ')):48}{value:10g}")


main()
