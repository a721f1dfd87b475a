"""One table's row is held in an open transaction. Everything goes through PgBouncer, the stricter way to connect."""

import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from urllib.error import HTTPError

import psycopg
import pytest

from benchmarks.servers import MANAGE, Process, Site, environment, eventually
from tests.production.crowd import Crowd
from tests.production.test_faults import every_table_moves_on

FREEZE_MID_MOVE = """
import os, signal
from django.conf import settings
from games.table.locking import changing_table
settings.LIMIT_TRANSACTIONS = True
with changing_table("{table}"):
    print("locked", flush=True)
    os.kill(os.getpid(), signal.SIGSTOP)
"""


@pytest.fixture
def hosted(run, pgbouncer, redis, tmp_path):
    settings = {"DATABASE_URL": pgbouncer.url, "REDIS_URL": redis.url, "TABLE_PACE": 0.3, "DATA_DIR": tmp_path}
    site = run(Site(*MANAGE, "web", **settings))
    _, beat = (run(Process(*MANAGE, role, **settings)) for role in ("worker", "beat"))
    crowd = Crowd([site, site])
    try:
        crowd.top_up(4)
        every_table_moves_on(crowd, 60)
        yield crowd, beat, settings
    finally:
        crowd.dismissed.set()
        crowd.pool.shutdown()


def test_other_tables_play_on_however_long_a_row_is_held_and_an_abandoned_one_is_freed(hosted, postgres):
    crowd, _, _ = hosted
    stuck, *others = crowd.games

    def tap(_):
        with suppress(HTTPError):
            stuck.ann.post(crowd.sites[0], f"/table/{stuck.id}/act/", do="lock")

    with ThreadPoolExecutor(15) as taps, closing(psycopg.connect(postgres.url)) as holder:
        holder.execute("SELECT 1 FROM games_table WHERE id = %s FOR UPDATE", [stuck.id])
        taps.map(tap, range(15))
        marks = {game: game.step() + 8 for game in others}

        def others_have_played():
            holder.execute("SELECT 1")  # so it is not abandoned yet
            time.sleep(0.2)
            return all(game.step() >= mark for game, mark in marks.items())

        eventually(others_have_played, 40)
        step = stuck.step()
        eventually(lambda: stuck.step() > step, 15)


def test_a_process_that_freezes_mid_move_loses_its_lock_even_with_no_sweep(hosted):
    crowd, beat, settings = hosted
    stuck = crowd.games[0]
    beat.kill()
    command = [*MANAGE, "shell", "-v", "0", "-c", FREEZE_MID_MOVE.format(table=stuck.id)]
    with subprocess.Popen(command, env=environment(**settings), stdout=subprocess.PIPE) as frozen:
        try:
            assert frozen.stdout.readline() == b"locked\n"
            step = stuck.step()
            eventually(lambda: stuck.step() > step + 1, 15)
        finally:
            frozen.kill()
