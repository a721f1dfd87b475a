import re
import time
from contextlib import contextmanager

import msgspec
import psutil
import pytest
from celery import Celery

from benchmarks.servers import MANAGE, Process, Site, eventually
from games import rules
from games.rules.record import Record
from games.text import words
from tests.positions import position
from tests.production.crowd import Crowd, Game

GAMES = 20
RECOVERY_SECONDS = 10


@pytest.fixture
def hosted(run, postgres, redis, tmp_path):
    settings = {"DATABASE_URL": postgres.url, "REDIS_URL": redis.url, "TABLE_PACE": 0.3}
    # Apart, as on separate machines: each daphne makes a secret key of its own.
    sites = [run(Site(*MANAGE, "web", DATA_DIR=tmp_path / name, **settings)) for name in "ab"]
    helpers = [
        run(Process(*MANAGE, role, DATA_DIR=tmp_path / "c", **settings)) for role in ("worker", "worker", "beat")
    ]
    crowd = Crowd(sites)
    yield crowd, sites, helpers
    crowd.dismissed.set()
    crowd.pool.shutdown()


def every_table_moves_on(crowd, seconds=RECOVERY_SECONDS):
    """By two steps on both phones, which no frame from before the fault could account for, and on the TV."""
    marks = {game: (max(game.step(), 0) + 2, game.screens[2].version) for game in crowd.running()}

    def moved(game):
        step, tv_version = marks[game]
        return game not in crowd.running() or (game.step() >= step and game.screens[2].version > tv_version)

    eventually(lambda: time.sleep(0.2) or all(map(moved, marks)), seconds)


@contextmanager
def frozen(service):
    """It hangs with its connections open, which is harder to notice than a crash."""
    parent = psutil.Process(service.process.pid)
    parent.suspend()
    children = parent.children()
    try:
        for child in children:
            child.suspend()
        yield
    finally:
        for process in (*children, parent):
            process.resume()


def check_record(game):
    record = msgspec.json.decode(game.record(), type=Record)
    state, claims = position(*map(" ".join, record.deal.hands)), set()
    for move in record.moves:
        state, _ = rules.apply(state, move)  # a move applied twice would be refused here
        if move.kind == "play":
            claims.add((state.step, words.number(len(move.cards))))
    assert rules.result(state) == record.result
    assert game.claims_shown <= claims
    assert len(game.claims_shown) > len(claims) / 2


def test_games_outlive_every_fault(hosted, postgres, redis):
    crowd, sites, (worker, _, beat) = hosted
    crowd.top_up(GAMES)
    every_table_moves_on(crowd, 60)

    for victims, down_for in [((worker, beat), 2), ((sites[0],), 2), ((redis,), 13), ((postgres,), 8)]:
        crowd.top_up(GAMES)
        for victim in victims:
            victim.kill()
        time.sleep(down_for)
        for victim in victims:
            victim.start()
        every_table_moves_on(crowd)

    crowd.top_up(GAMES)
    with frozen(redis):
        people_only = crowd.add(Game(sites, seats=2))  # while the others keep making bots due
        eventually(lambda: time.sleep(0.2) or people_only.step() >= 6, 40)
    every_table_moves_on(crowd)
    for victim in (worker, postgres):
        with frozen(victim):
            time.sleep(5)
        every_table_moves_on(crowd)

    crowd.thinking = 0.02
    with Celery(broker=redis.url, set_as_current=False, fixups=[]) as echo:
        for _ in range(20):
            for game in crowd.running() * 2:
                echo.send_task("bots.tasks.take_turns", [game.id])
            time.sleep(0.2)
    eventually(lambda: time.sleep(0.2) or not crowd.running(), 300)
    for game in crowd.games:
        check_record(game)

    logs = "".join(process.output() for process in (*sites, worker, beat))
    assert re.search(r"Table [0-9a-f]{24}", logs)
    assert not re.search(r"""["'][2-9TJQKA][SHDC]["']""", logs)
    assert not any(game.ann.cookie() in logs for game in crowd.games)
