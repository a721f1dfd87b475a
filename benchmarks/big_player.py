"""What the requests of a player with 3,000 games cost another table: python -m benchmarks.big_player"""

import sys
from asyncio import run
from importlib import import_module

from benchmarks import scratch
from benchmarks.servers import MANAGE, Site

MOST_SECONDS = 240


def main() -> None:
    scratch.stop_after(MOST_SECONDS)
    scratch.set_up()
    load = import_module("benchmarks.big_player_load")
    cast = load.fill()
    site = Site(*MANAGE, "serve")
    try:
        run(load.measure(site.start(), cast))
    finally:
        site.kill()
        print(site.output().partition("Ctrl-C to stop.\n")[2], end="", file=sys.stderr)


if __name__ == "__main__":
    main()
