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
from benchmarks.delay import Delay
from benchmarks.new_site import first_daily_s
from benchmarks.servers import MANAGE, Postgres, Process, Redis, Site, find

P = TypeVar("P", bound=Process)

MOST_SECONDS = {"speed": 175, "memory": 900}
USUAL_MOST_SECONDS = 420

# Each is a function of that name, in that module.
LOADS = {
    "speed": ("loads", "family tables"),
    "solo": ("solo", "people alone against bots"),
    "distance": ("distance", "a database on another machine"),
    "visit": ("visit", "a first visit on a slow phone"),
    "chores": ("chores", "the review, Skip, Try again, a finished game's size and a new site's first Daily Deal"),
    "idle": ("loads", "2,000 tables left open"),
    "memory": ("loads", "5,000 finished games"),
}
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
    loads = "; ".join(f"{name}: {about}" for name, (_module, about) in LOADS.items())
    parser.add_argument("--load", choices=LOADS, default="speed", help=loads)
    return parser.parse_args()


def measure(stack: ExitStack, hosted: bool, load: str) -> dict[str, float]:
    def started(process: P) -> P:
        stack.callback(process.kill)
        return process.start()

    figures: dict[str, float] = {}
    far_away, delay = {}, None
    if hosted:
        if not (find("postgres") and find("redis-server")):
            sys.exit("This needs PostgreSQL and Redis. On Debian: sudo apt install postgresql redis-server")
        postgres = started(Postgres())
        scratch.set_up(DATABASE_URL=postgres.url, REDIS_URL=started(Redis()).url)
    else:
        scratch.set_up()
    module = import_module(f"benchmarks.{LOADS[load][0]}")
    if load == "distance":
        delay, figures["statements_a_play"] = Delay(postgres.port), module.statements_a_play()
        far_away = {"DATABASE_URL": postgres.url.replace(str(postgres.port), str(delay.port))}
    site = started(Site(*MANAGE, "web" if hosted else "serve", **far_away))
    if hosted:
        started(Process(*MANAGE, "worker", **far_away))
        started(Process(*MANAGE, "beat", **far_away))
    if load == "chores":
        figures["first_daily_s"] = first_daily_s()
    found = getattr(module, load)(site, *([delay] if delay else []))
    figures |= asyncio.run(found) if asyncio.iscoroutine(found) else found
    print(site.output().partition("Ctrl-C to stop.\n")[2], end="", file=sys.stderr)
    return figures


def main() -> None:
    chosen = arguments()
    hosted = (
        chosen.hosted
        or chosen.load == "distance"
        or bool(os.environ.get("DATABASE_URL") and os.environ.get("REDIS_URL"))
    )
    hard = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(hard, 12_000), hard))
    scratch.stop_after(MOST_SECONDS.get(chosen.load, USUAL_MOST_SECONDS))
    with ExitStack() as stack:
        figures = {name: round(value, 2) for name, value in measure(stack, hosted, chosen.load).items()}
    if chosen.json:
        print(json.dumps(figures))
    else:
        for name, value in figures.items():
            print(f"{LABELS.get(name, name.replace('_', ' ')):48}{value:10g}")


main()
