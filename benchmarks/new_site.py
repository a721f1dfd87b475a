"""The first visit to the Daily Deal on a new site: `python -m benchmarks.new_site`."""

import statistics
import time
from tempfile import TemporaryDirectory

from benchmarks.servers import Site, fetch

RUNS = 3


def first_daily_s() -> float:
    """How long /daily/ takes, if it is asked for as soon as an empty site answers."""
    return _start_and_visit()[1]


def _start_and_visit() -> tuple[float, float]:
    """The start is timed too, so that a wait cannot be hidden by moving it there."""
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        # Blank settings count as unset, so the site cannot reach anyone's real database.
        site = Site(DATA_DIR=folder, DATABASE_URL="", REDIS_URL="", SITE_URL="", DEBUG="")
        try:
            launched = time.perf_counter()
            site.start()
            answered = time.perf_counter()
            page = fetch(f"{site.url}/daily/", timeout=120).read().decode()
            shown = time.perf_counter()
        finally:
            site.kill()
    assert "Par is" in page, "the page came without its deal"
    return answered - launched, shown - answered


if __name__ == "__main__":
    starts, visits = zip(*(_start_and_visit() for _ in range(RUNS)), strict=True)
    for label, seconds in (("Until a new site answers", starts), ("Then the first visit to /daily/", visits)):
        print(f"{label}: {statistics.median(seconds):.2f} s ({min(seconds):.2f} to {max(seconds):.2f})")
