import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest

from config import gate
from games.web import crowding


async def crowd_in():
    started, answered, release = [], [], asyncio.Event()

    async def slow_site(scope, receive, send):
        started.append(scope["path"])
        await release.wait()

    async def send(message):
        answered.append(message.get("status"))

    site = gate.Gate(slow_site)
    paths = ["/account/data.json"] * 30 + ["/"] * 30 + ["/table/x/poll/"] * 30 + ["/healthz"]
    requests = asyncio.gather(*(site({"path": path}, None, send) for path in paths))
    await asyncio.sleep(0)
    at_first = [started.count(path) for path in dict.fromkeys(paths)]
    release.set()
    await requests
    return at_first, started.count("/"), started.count("/table/x/poll/"), answered.count(204)


@pytest.mark.parametrize(("moves_are_slow", "polls"), [(False, 22), (True, 2)])
def test_a_crowd_of_requests_waits_its_turn_and_spare_polls_are_told_that_nothing_is_new(
    monkeypatch, moves_are_slow, polls
):
    monkeypatch.setattr(crowding, "moves_are_slow", lambda: moves_are_slow)
    monkeypatch.setattr(gate, "HOLD_SECONDS", 0)
    with ThreadPoolExecutor() as apart:  # Playwright may have a loop running in this thread
        at_first, pages_in_the_end, polls_served, polls_put_off = apart.submit(asyncio.run, crowd_in()).result()
    assert at_first == [gate.MOST_ACCOUNT_REQUESTS, gate.MOST_REQUESTS, gate.MOST_POLLS, 1]
    assert (pages_in_the_end, polls_served, polls_put_off) == (30, polls, 30 - polls)
