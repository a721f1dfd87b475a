import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest

from games.web import crowding
from server import gate


async def crowd_in():
    started, answered, release = [], [], asyncio.Event()

    async def slow_site(scope, receive, send):
        started.append(scope["path"])
        await release.wait()

    async def send(message):
        answered.append(message.get("status"))

    site = gate.Gate(slow_site)
    paths = ["/account/data.json"] * 30 + ["/table/stuck/act/"] * 30 + ["/"] * 30 + ["/healthz"]
    paths += ["/table/x/poll/", "/table/y/poll/", "/table/z/poll/"] * 10
    requests = asyncio.gather(*(site({"path": path}, None, send) for path in paths))
    await asyncio.sleep(0)
    at_first = [started.count(path) for path in dict.fromkeys(paths)]
    release.set()
    await requests
    return at_first, started.count("/"), sum(path.endswith("/poll/") for path in started), answered.count(204)


@pytest.mark.parametrize(("moves_are_slow", "polls"), [(False, 22), (True, 2)])
def test_a_crowd_of_requests_waits_its_turn_and_spare_polls_are_told_that_nothing_is_new(
    monkeypatch, moves_are_slow, polls
):
    monkeypatch.setattr(crowding, "moves_are_slow", lambda: moves_are_slow)
    monkeypatch.setattr(gate, "HOLD_SECONDS", 0)
    with ThreadPoolExecutor() as apart:  # Playwright may have a loop running in this thread
        at_first, pages_in_the_end, polls_served, polls_put_off = apart.submit(asyncio.run, crowd_in()).result()
    assert at_first == [gate.MOST_ACCOUNT_REQUESTS, 1, gate.MOST_REQUESTS - 1, 1, 1, 1, 0]
    assert (pages_in_the_end, polls_served, polls_put_off) == (30, polls, 30 - polls)
