import asyncio
import gc
import sys
import weakref
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from benchmarks.servers import ROOT
from server import garbage
from server.gate import Gate
from tests.visitors import Visitor

NEVER_COLLECTING = "from server import cli, garbage; garbage.EVERY_SECONDS = 3600; cli.main()"


class Knot:
    """Only a collection can free it."""

    def __init__(self):
        self.itself = self


@pytest.fixture
def collector(monkeypatch):
    monkeypatch.setattr(sys, "getallocatedblocks", lambda: 1000)
    gc.disable()
    yield garbage.Collector()
    gc.enable()


def test_new_garbage_goes_at_once_and_old_garbage_once_memory_has_grown(collector, monkeypatch):
    kept = Knot()
    old, new = weakref.ref(kept), weakref.ref(Knot())
    collector.collect()
    assert new() is None
    del kept
    collector.collect()
    assert old() is not None
    monkeypatch.setattr(sys, "getallocatedblocks", lambda: 2100)
    collector.collect()
    assert old() is None
    assert collector.blocks == 2100


def test_old_garbage_goes_after_big_downloads(collector, monkeypatch):
    async def download(scope, receive, send):
        await send({"type": "http.response.body", "body": bytes(garbage.MOST_DOWNLOADED + 1)})

    async def send(message):
        pass

    monkeypatch.setattr(garbage, "collector", collector)
    kept = Knot()
    old = weakref.ref(kept)
    collector.collect()
    del kept
    with ThreadPoolExecutor() as apart:  # Playwright may have a loop running in this thread
        apart.submit(asyncio.run, Gate(download)({"path": "/account/data.json"}, None, send)).result()
    collector.collect()
    assert (old(), collector.downloaded) == (None, 0)


def test_a_request_closes_its_database_without_waiting_for_a_collection(start_site):
    site, ann = start_site(sys.executable, "-c", NEVER_COLLECTING, PYTHONPATH=ROOT), Visitor()
    ann.open_solo(site)
    server = psutil.Process(site.process.pid)
    before = server.num_fds()
    for _ in range(40):
        ann.get(f"{site.url}/games/")
    assert server.num_fds() < before + 40
