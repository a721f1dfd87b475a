"""What an earlier version stored must open and play on. Never regenerate a dump: add another beside it."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from websockets.sync.client import connect

from benchmarks.screens import Screen
from benchmarks.servers import Site
from tests.visitors import Visitor

DUMP = Path(__file__).parent / "stored" / "format-1.sql"
SESSION = "annannannannannannannannannannan"


@pytest.mark.slow
@pytest.mark.server
def test_it_migrates_and_plays_on(tmp_path):
    with closing(sqlite3.connect(tmp_path / "cheat-table.sqlite3")) as database:
        database.executescript(DUMP.read_text())
    expected, ann = json.loads(DUMP.with_suffix(".json").read_text()), Visitor(SESSION)
    site = Site(DATA_DIR=tmp_path).start()
    try:
        assert json.loads(ann.get(f"{site.url}/table/{expected['finished']}/record.json")) == expected["record"]
        assert expected["daily"] in ann.get(f"{site.url}/daily/100/")
        assert "Bob" in ann.get(f"{site.url}/table/{expected['family']}/")
        assert expected["playing"] in ann.get(site.url)

        screen = Screen(expected["playing"], SESSION)
        with connect(
            f"ws://127.0.0.1:{site.port}{screen.path}", additional_headers=screen.headers, proxy=None
        ) as socket:
            screen.read(socket.recv(timeout=20))
            assert all(f'value="{card}"' in screen.hand for card in expected["hand"])
            answered = None
            while not screen.over:
                if (choice := screen.choose(honest=True)) and choice["step"] != answered:
                    answered = choice["step"]
                    socket.send(json.dumps(choice))
                screen.read(socket.recv(timeout=20))
        record = json.loads(ann.get(f"{site.url}/table/{expected['playing']}/record.json"))
        assert record["moves"][: len(expected["moves"])] == expected["moves"]
    finally:
        site.kill()
    assert "Traceback" not in site.output()
