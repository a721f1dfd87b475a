"""What each release stored loses nothing by being packed, nor then on its way to PostgreSQL and back."""

import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from benchmarks.servers import ROOT, environment

PACK_AND_COMPARE = """
import sys
import django
django.setup()
from server import prepare
prepare.database()
from games.models import PackedMoves, SavedMove, Table
from games.table import history, packing
ids = sorted(Table.objects.values_list("id", flat=True))
before = history.saved_at(ids)
packing.SETTLED_AFTER *= -10**6  # whenever the dump was made
while packing.pack_next():
    pass
assert PackedMoves.objects.exists() and not SavedMove.objects.exclude(table__phase="playing").exists()
assert history.saved_at(ids) == before
print(before, file=open(sys.argv[1], "w"))
"""


@pytest.mark.parametrize("dump", ["format-1.sql", "format-2.sql"])
def test_every_move_comes_back(dump, postgres, tmp_path):
    def run(*command, **settings):
        variables = environment(DJANGO_SETTINGS_MODULE="config.settings", DATA_DIR=tmp_path, **settings)
        subprocess.run([sys.executable, *command], env=variables, cwd=ROOT, check=True)

    def moves(**settings):
        run("-c", PACK_AND_COMPARE, tmp_path / "moves", **settings)
        return (tmp_path / "moves").read_text()

    with closing(sqlite3.connect(tmp_path / "cheat-table.sqlite3")) as database:
        database.executescript((ROOT / "tests/stored" / dump).read_text())
    stored, hosted, backup = moves(), {"DATABASE_URL": postgres.url}, tmp_path / "moving.backup"
    for source, target in (({}, hosted), (hosted, {})):
        run("manage.py", "backup", backup, **source)
        run("manage.py", "restore", backup, "--noinput", **target)
        assert moves(**target) == stored
